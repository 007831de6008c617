// The colours of things.
#pragma once

#include "view/figures.hpp"

namespace pawl::render {

struct Paint {
  /// Linear.
  glm::vec3 colour{1};
  /// From 0 for matt to 1 for polished.
  float gloss = 0;
  /// The side of the squares on a floor, in metres, or 0.
  float tile = 0;
};

/// `figure` is the item's own, or that of one of its parts.
Paint paint_of(const Item& item, const Figure& figure);

}  // namespace pawl::render
