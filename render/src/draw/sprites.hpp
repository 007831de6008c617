// Effects and the glow of lamps, as soft spots. Each follows from the effect and its age alone, so a paused or rewound
// replay shows the same.
#pragma once

#include "draw/surroundings.hpp"
#include "view/effect_log.hpp"

namespace pawl::render {

/// The numbers are repeated in sprite.glsl.
enum class Form : std::uint8_t { glow, puff, ring };

/// As sprite.vert reads it.
struct Sprite {
  glm::vec3 offset;
  float radius;
  /// In sRGB.
  glm::vec3 colour;
  float opacity;
  float form;
  /// An angle that makes each puff different.
  float twist;
  glm::vec2 unused{0};
};

/// Those in view, farthest first.
std::vector<Sprite> sprites_of(std::span<const Lamp> lamps, std::span<const AgedEffect> effects, const Viewpoint& view);

/// A blast lights what is around it.
void add_flashes(std::span<const AgedEffect> effects, const Viewpoint& view, std::vector<Lamp>& lamps);

}  // namespace pawl::render
