#include "draw/surroundings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace pawl::render {
namespace {

/// Murk is this much over the water's depth, so that a glass of it looks as wet as a pool.
constexpr float murk_per_depth = 0.7F;
/// In metres. Deeper water is no clearer.
constexpr float clearest_depth = 3.5F;
/// Every pixel of a water's surface pays for each of its waves.
constexpr std::size_t max_slots_per_pool = 160;
/// In metres: how closely a solid must match frozen water to be its ice.
constexpr Fixed ice_tolerance = 0.01_fx;

/// The offset of a region's nearest point.
glm::vec3 nearest_in(const Bounds& region, const Viewpoint& view) {
  return clamp(glm::vec3(0), view.offset_of(region.min), view.offset_of(region.max));
}

/// Whether it is a static box with the region's top, x and z.
bool covers(const Prop& prop, const Bounds& region) {
  const Box* box = std::get_if<Box>(&prop.item->look.shape);
  if (box == nullptr || !prop.item->scenery || prop.item->pose.rotation != Quaternion{}) {
    return false;
  }
  const Vector3 low = prop.centre - box->size / 2 - region.min;
  const Vector3 high = prop.centre + box->size / 2 - region.max;
  return std::max({abs(low.x), abs(low.z), abs(high.x), abs(high.y), abs(high.z)}) < ice_tolerance;
}

/// Adds the waves to the block from slot `first`.
SurroundingsBlock::Pool describe_pool(const SeenWater& seen, const Viewpoint& view, std::size_t first,
                                      SurroundingsBlock& block) {
  const Water& water = *seen.water;
  const std::size_t limit = water.frozen ? first : std::min(first + max_slots_per_pool, max_wave_slots);
  std::size_t slot = first;
  for (const Swell& swell : std::span(water.swells).first(std::min(water.swells.size(), limit - slot))) {
    const Fixed angle = swell.wave_x * view.origin.x + swell.wave_z * view.origin.z - swell.phase;
    block.waves[slot++] = {to_float(swell.wave_x), to_float(swell.wave_z),
                           std::remainder(to_double(angle), 2 * std::numbers::pi), to_float(swell.amplitude)};
  }
  const std::size_t ripples = slot;
  for (const Ripple& ripple : water.ripples) {
    if (slot + 2 <= limit && ripple.width > 0) {
      block.waves[slot++] = {to_float(ripple.x - view.origin.x), to_float(ripple.z - view.origin.z),
                             to_float(ripple.radius), 1 / to_float(ripple.width)};
      block.waves[slot++] = glm::vec4(to_float(ripple.amplitude));
    }
  }
  const auto& [low, high] = water.region;
  const Fixed rise = water.frozen ? Fixed{}
                                  : water.height_at(std::clamp(view.origin.x, low.x, high.x),
                                                    std::clamp(view.origin.z, low.z, high.z)) -
                                        high.y;
  return {.low = {view.offset_of(low), murk_per_depth / std::min(to_float(high.y - low.y), clearest_depth)},
          .high = {view.offset_of(high), to_float(rise)},
          .waves = {first, ripples, slot},
          .ice = seen.ice};
}

}  // namespace

std::vector<SeenWater> waters_in_view(const Frame& frame, const Viewpoint& view) {
  std::vector<SeenWater> waters;
  for (const Water& water : frame.waters) {
    const glm::vec3 size = to_float(water.region.max - water.region.min);
    // Twice the radius leaves room for waves.
    if (std::min({size.x, size.y, size.z}) > 0 && view.sees(view.offset_of(middle_of(water.region)), length(size))) {
      waters.push_back({&water, water.frozen ? size.y : 0});
    }
  }
  std::ranges::sort(waters, {}, [&](const SeenWater& seen) {
    return std::tuple(length(nearest_in(seen.water->region, view)), seen.water);
  });
  waters.resize(std::min(waters.size(), max_pools));
  std::ranges::reverse(waters);
  return waters;
}

void take_ice(const Frame& frame, std::vector<Prop>& props, std::span<SeenWater> waters) {
  for (const Water& water : frame.waters) {
    const auto sheet = water.frozen
                           ? std::ranges::find_if(props, [&](const Prop& prop) { return covers(prop, water.region); })
                           : props.end();
    if (sheet == props.end()) {
      continue;
    }
    if (const auto seen = std::ranges::find(waters, &water, &SeenWater::water); seen != waters.end()) {
      seen->ice = 2 * sheet->figure.half_size.y;
    }
    props.erase(sheet);
  }
}

bool is_submerged(const Frame& frame, const Vector3& point) {
  return std::ranges::any_of(frame.waters, [&](const Water& water) {
    const auto& [low, high] = water.region;
    return !water.frozen && point.x > low.x && point.x < high.x && point.z > low.z && point.z < high.z &&
           point.y > low.y && point.y < water.height_at(point.x, point.z);
  });
}

SurroundingsBlock describe_surroundings(std::span<const Lamp> lamps, std::span<const SeenWater> waters,
                                        const Viewpoint& view) {
  SurroundingsBlock block{};
  block.lamp_count = static_cast<std::int32_t>(lamps.size());
  std::ranges::transform(lamps, block.lamps.begin(), [](const Lamp& lamp) {
    return SurroundingsBlock::LampSlot{{lamp.offset, 1 / lamp.range},
                                       {lamp.colour, static_cast<float>(lamp.first_tile)}};
  });

  block.pool_count = static_cast<std::int32_t>(waters.size());
  std::size_t slot = 0;
  for (std::size_t index = waters.size(); index-- > 0;) {
    block.pools[index] = describe_pool(waters[index], view, slot, block);
    slot = static_cast<std::size_t>(block.pools[index].waves.z);
  }
  return block;
}

}  // namespace pawl::render
