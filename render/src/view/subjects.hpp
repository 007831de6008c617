// Decides what the overview is a picture of.
#pragma once

#include <vector>

#include "view/figures.hpp"

namespace pawl::render {

/// The bounding box of an item or of water.
struct Subject {
  Vector3 centre;
  glm::quat rotation;
  glm::vec3 half_size;
  bool is_player = false;
  bool is_bodiless = false;
  bool is_water = false;

  [[nodiscard]] float radius() const { return length(half_size); }
};

struct Cast {
  /// What should not be hidden. It is empty only if there is nothing to see.
  std::vector<Subject> actors;
  /// Scenery, water and specks that are near enough to belong in the picture.
  std::vector<Subject> setting{};
  Vector3 middle{};
};

Cast cast_of(const Frame& frame, Props props);

}  // namespace pawl::render
