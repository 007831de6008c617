// The colours of things.
#pragma once

#include "view/figures.hpp"

namespace pawl::render {

/// The materials, and more. The numbers are repeated in surface.glsl.
enum class Substance : std::uint8_t { plain, metal, marble, glass, brick, wood, styrofoam, concrete, turf, bulb };

struct Paint {
  /// Linear.
  glm::vec3 colour{1};
  /// From 0 for matt to 1 for polished.
  float gloss = 0;
  /// The side of the squares on a floor, in metres, or 0.
  float tile = 0;
  Substance substance = Substance::plain;
};

/// Squaring stands in for the sRGB curve, here and in the shaders.
glm::vec3 linear(Colour colour);

/// The finaliser of Steele, Lea and Flood's SplitMix64.
std::uint64_t scramble(std::uint64_t bits);

/// From 0 to 1, and the same for the same bits.
inline float chance_from(std::uint64_t bits) { return static_cast<float>(scramble(bits) >> 48U) / 65536; }

/// Whether the picture has pixels, and as many as its size says.
bool is_sound(const Picture& picture);

/// `figure` is the item's own, or that of one of its parts. A diagram has true colours and no tiles.
Paint paint_of(const Item& item, const Figure& figure, bool in_diagram);

/// For the item that has the id of a light.
Paint paint_of(const Light& light, const Item& bulb);

}  // namespace pawl::render
