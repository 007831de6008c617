// Takes props apart into what single meshes draw, and sorts those by how they are drawn.
#pragma once

#include "draw/draw_list.hpp"
#include "draw/palette.hpp"

namespace pawl::render {

/// An item, or a part of one, as the camera finds it.
struct Placed {
  const Prop* prop;
  /// Null unless it is a part.
  const Piece* piece;
  const Figure* figure;
  /// Of its origin.
  glm::vec3 offset;
  glm::quat rotation;
  Paint paint;
  bool casts_shadow = true;
  bool is_glass = false;
  /// If it is pictured: a place in Placing::pictures.
  std::size_t picture = 0;
  /// More than 1 for a ball that would be too small to see.
  float enlargement = 1;
  glm::vec3 centre = offset_of(figure->centre);
  float radius = length(figure->half_size);

  [[nodiscard]] glm::vec3 offset_of(glm::vec3 point) const { return offset + rotation * point; }
};

struct Placing {
  /// Nearest first, which spares the shading of what is hidden.
  std::vector<Placed> opaque;
  /// These are blended, so the farthest come first.
  std::vector<Placed> pictured;
  std::vector<Placed> glass;
  std::vector<Picture> pictures;
};

Placing place_props(Props props, const Viewpoint& view);

ShapeInstance instance_of(const Placed& placed, const Fitting& fitting);

}  // namespace pawl::render
