// What shooting leaves behind: marks on what was hit, and casings on the floor.
#pragma once

#include "draw/placing.hpp"
#include "view/effect_log.hpp"

namespace pawl::render {

/// As mark.vert reads it. Points are measured from the middle of the item's bounds, along its own axes.
struct Mark {
  glm::vec3 item_offset;
  float radius;
  glm::vec4 item_rotation;
  glm::vec3 point;
  float chance;
  glm::vec3 normal;
  float opacity;
  /// The mark is cut off here, so that it does not overhang an edge.
  glm::vec3 extent;
  float is_brittle;
};

/// Those in view whose items still exist.
std::vector<Mark> marks_of(Props props, std::span<const AgedEffect> effects, const Viewpoint& view);

/// Each flies out to the gun's right, bounces on the scenery below, and lies there for a moment.
void add_casings(Props props, std::span<const AgedEffect> effects, std::vector<Trimming>& trimmings);

}  // namespace pawl::render
