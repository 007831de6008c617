// The lamps and the water that change how everything else looks.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "view/figures.hpp"

namespace pawl::render {

// Repeated in surroundings.glsl. Together they fit the 16 KiB that every device gives a uniform block.
inline constexpr std::size_t max_lamps = 32;
inline constexpr std::size_t max_pools = 32;
inline constexpr std::size_t max_wave_slots = 512;

struct Lamp {
  glm::vec3 offset;
  float range;
  /// Linear, times the brightness.
  glm::vec3 colour;
};

struct SeenWater {
  const Water* water;
  /// Its thickness in metres, or 0.
  float ice = 0;
};

/// The uniform block of surroundings.glsl, which describes the members.
struct SurroundingsBlock {
  struct LampSlot {
    glm::vec4 place, colour;
  };
  struct Pool {
    glm::vec4 low, high;
    glm::ivec3 waves;
    float ice;
  };

  std::array<LampSlot, max_lamps> lamps;
  std::array<Pool, max_pools> pools;
  std::array<glm::vec4, max_wave_slots> waves;
  std::int32_t lamp_count;
  std::int32_t pool_count;
};

/// Those that are on and whose light may be in view.
std::vector<Lamp> lamps_of(const Frame& frame, const Viewpoint& view);

/// The nearest `max_pools` of those that have a volume and may be in view, farthest first.
std::vector<SeenWater> waters_in_view(const Frame& frame, const Viewpoint& view);

/// Removes the solids that stand for frozen water, which is drawn in their place and gets their thickness.
void take_ice(std::vector<Prop>& props, std::span<SeenWater> waters);

/// Where there is no room for all lamps and waves, the nearest are kept.
SurroundingsBlock describe_surroundings(std::vector<Lamp> lamps, std::span<const SeenWater> waters,
                                        const Viewpoint& view);

}  // namespace pawl::render
