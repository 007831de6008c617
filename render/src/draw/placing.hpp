// Takes props apart into what single meshes draw, and sorts those by how they are drawn.
#pragma once

#include "draw/meshes.hpp"
#include "draw/palette.hpp"

namespace pawl::render {

/// The same for all copies of a sound picture, while any of them lives.
using PictureKey = std::pair<std::uintptr_t, std::uint32_t>;
inline PictureKey key_of(const Picture& picture) {
  return {reinterpret_cast<std::uintptr_t>(picture.pixels.begin()), picture.width};
}

/// One item or part, as instance.glsl reads it.
struct ShapeInstance {
  glm::vec3 offset;
  float marking;
  glm::vec4 rotation;
  glm::vec3 scale;
  float stretch;
  float taper;
  float tile;
  float is_scenery;
  float substance;
  glm::vec3 half_size;
  /// From 0 to 1. It makes each item's grain different.
  float chance;
  glm::vec3 colour;
  float gloss;
  /// With a picture: the planes that measure a point's share of its width and height.
  glm::vec4 across;
  glm::vec4 down;
};

/// Something that the viewer adds to a frame, such as a shell casing. It casts no shadow.
struct Trimming {
  Item item;
  Paint paint;
};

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
  /// Those of the trimmings.
  std::vector<Prop> props;
};

/// The result points into `props` and `trimmings`.
Placing place_props(const Frame& frame, Props props, std::span<const Trimming> trimmings, const Viewpoint& view);

ShapeInstance instance_of(const Placed& placed, const Fitting& fitting);

}  // namespace pawl::render
