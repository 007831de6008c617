// Every sound that there is. None comes from a file.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "pawl/sim/body.hpp"

namespace pawl::render::sound {

// clang-format off
enum class Sound : std::uint8_t {
  knock, scrape, step, wade, rustle, gunshot, bullet, whoosh, boom, shatter, splash, door, teleport, pickup, hurt, death
};
// clang-format on

/// Each timbre comes in this many takes, since the ear is quick to notice an exact repeat.
inline constexpr std::uint8_t takes = 3;
/// A scrape's steps of speed. Each is twice the one before, from a quarter of a metre a second.
inline constexpr std::uint8_t paces = 6;
inline constexpr float slowest_pace = 0.25F;

struct Timbre {
  Sound sound = Sound::knock;
  /// Of a knock, a scrape, a step, a bullet's target or what shatters.
  Material material = Material::none;
  std::uint8_t pace = 0;
  std::uint8_t take = 0;

  friend auto operator<=>(const Timbre&, const Timbre&) = default;
};

/// One channel at `sample_rate`, with its peak at full scale.
std::vector<std::int16_t> synthesise(const Timbre& timbre);

}  // namespace pawl::render::sound
