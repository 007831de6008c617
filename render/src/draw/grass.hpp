// Tufts of grass about the camera, pressed down by what stands in them.
#pragma once

#include "draw/placing.hpp"
#include "view/effect_log.hpp"

namespace pawl::render {

/// As grass.vert reads it.
struct Tuft {
  glm::vec3 offset;
  float height;
  /// The way that it is pressed, in x and z. It is 1 long where the grass lies flat.
  glm::vec2 bend;
  float blade_width;
  /// A whole number that makes each tuft different.
  float number;
};

/// Tufts thin out with their distance, from `reach` heights of the grass. Footsteps leave it flat for a while.
std::vector<Tuft> tufts_of(const Frame& frame, Props props, std::span<const AgedEffect> effects, float reach,
                           const Viewpoint& view);

/// A green sheet under each lawn, which is all that shows of it from afar.
void add_turf(const Frame& frame, std::vector<Trimming>& trimmings);

}  // namespace pawl::render
