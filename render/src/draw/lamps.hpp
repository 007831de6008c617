// The lights of a frame and the flashes of its effects, as the shaders know them.
#pragma once

#include <span>

#include "view/effect_log.hpp"
#include "view/viewpoint.hpp"

namespace pawl::render {

/// Repeated in surroundings.glsl.
inline constexpr std::size_t max_lamps = 32;

struct Lamp {
  /// The same from picture to picture.
  std::uint64_t key;
  Vector3 position;
  glm::vec3 offset;
  float range;
  /// Linear, times the brightness.
  glm::vec3 colour;
  /// A flash has no glow of its own.
  bool is_flash = false;
  /// Of its six in the atlas of shadows.
  std::uint32_t first_tile = 0;
};

/// The light that has the item's id, which makes the item its bulb. Null if there is none.
const Light* light_of(const Frame& frame, const Item& item);

/// The nearest `max_lamps` of those that are on and whose light may be in view. Blasts flash, and guns may.
std::vector<Lamp> lamps_of(const Frame& frame, std::span<const AgedEffect> effects, bool guns_flash,
                           const Viewpoint& view);

}  // namespace pawl::render
