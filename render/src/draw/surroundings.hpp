// The lamps and the water that change how everything else looks.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "draw/lamps.hpp"
#include "view/figures.hpp"

namespace pawl::render {

// Repeated in surroundings.glsl. With the lamps they fit the 16 KiB that every device gives a block.
inline constexpr std::size_t max_pools = 32;
inline constexpr std::size_t max_wave_slots = 512;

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
  glm::vec2 lamp_texel;
  float lamp_texels;
};

/// The nearest `max_pools` of those that have a volume and may be in view, farthest first.
std::vector<SeenWater> waters_in_view(const Frame& frame, const Viewpoint& view);

/// Removes the solids that stand for frozen water, which is drawn in their place and gets their thickness.
void take_ice(const Frame& frame, std::vector<Prop>& props, std::span<SeenWater> waters);

/// Whether the point is under the surface of water that is not frozen.
bool is_submerged(const Frame& frame, const Vector3& point);

/// Where there is no room for all waves, the nearest are kept.
SurroundingsBlock describe_surroundings(std::span<const Lamp> lamps, std::span<const SeenWater> waters,
                                        const Viewpoint& view);

}  // namespace pawl::render
