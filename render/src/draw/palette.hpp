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

/// Squaring stands in for the sRGB curve, here and in the shaders.
glm::vec3 linear(Colour colour);

/// The finaliser of Steele, Lea and Flood's SplitMix64.
std::uint64_t scramble(std::uint64_t bits);

/// Whether the picture has pixels, and as many as its size says.
bool is_sound(const Picture& picture);

/// `figure` is the item's own, or that of one of its parts. A diagram has true colours and no tiles.
Paint paint_of(const Item& item, const Figure& figure, bool in_diagram);

}  // namespace pawl::render
