// Effects and the glow of lamps, as soft spots. Each follows from the effect and its age alone, so a paused or rewound
// replay shows the same.
#pragma once

#include "draw/lamps.hpp"

namespace pawl::render {

/// The numbers are repeated in sprite.glsl.
enum class Form : std::uint8_t { glow, flame, puff, ring, drop, bubble };

/// As sprite.vert reads it.
struct Sprite {
  glm::vec3 offset;
  float radius;
  /// In sRGB.
  glm::vec3 colour;
  float opacity;
  /// It is drawn out by this much, both ways.
  glm::vec3 trail;
  /// Plus a fraction that makes each cloud different.
  float form;
};

/// Appends what is left of an effect.
void add_burst(const AgedEffect& aged, const Viewpoint& view, std::vector<Sprite>& sprites);

/// Those in view, farthest first.
std::vector<Sprite> sprites_of(std::span<const Lamp> lamps, std::span<const AgedEffect> effects, const Viewpoint& view);

}  // namespace pawl::render
