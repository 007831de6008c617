// The colours of things.
#pragma once

#include "view/viewpoint.hpp"

namespace pawl::render {

struct Paint {
  /// Linear.
  glm::vec3 colour{1};
  /// From 0 for matt to 1 for polished.
  float gloss = 0;
  /// The side of the squares on a floor, in metres, or 0.
  float tile = 0;
};

Paint paint_of(const Item& item);

}  // namespace pawl::render
