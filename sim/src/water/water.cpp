// What users do to water, and its part of a step after the bodies have moved.
#include "pawl/sim/water.hpp"

#include <utility>

#include "geometry/describe.hpp"
#include "systems/phases.hpp"
#include "water/ice.hpp"
#include "water/water_system.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

std::span<const Pool> pools_of(const World& world) {
  const WaterSystem* system = water_of(world);
  return system != nullptr ? system->pools() : std::span<const Pool>();
}

std::vector<Pool> copy_of_pools(const World& world) { return {pools_of(world).begin(), pools_of(world).end()}; }

std::size_t place_of(const World& world, WaterId water) {
  const auto pools = pools_of(world);
  const auto found = std::ranges::find(pools, water, &Pool::id);
  if (found == pools.end()) {
    throw InputError("no water has the id " + std::to_string(static_cast<std::uint32_t>(water)));
  }
  return static_cast<std::size_t>(found - pools.begin());
}

std::string text_of(const Vector3& v) { return "[" + brief(v.x) + ", " + brief(v.y) + ", " + brief(v.z) + "]"; }

/// As the definition of the pool `own`, among the others.
void check_in_world(const World& world, const WaterDef& definition, WaterId own) {
  check(definition);
  for (const Pool& other : pools_of(world)) {
    if (other.id != own && share_volume(other.region(), {definition.min, definition.max})) {
      throw DefinitionError("min", "and max overlap the water from " + text_of(other.definition.min) + " to " +
                                       text_of(other.definition.max) + "; pools may only touch");
    }
  }
}

void wake_bodies_in(World& world, const Bounds& region) {
  for (const BodyId body : world.bodies_in(region)) {
    if (world.type(body) == BodyType::dynamic) {
      world.wake(body);
    }
  }
}

void wake_bodies_in(World& world, const Pool& pool) {
  wake_bodies_in(world, Surface(pool, {}, world, Surface::Moment::now).bounds());
}

void end_rings(WaterSystem& system, WaterId water) {
  std::erase_if(system.rings, [water](const Ring& ring) { return ring.water == water; });
}

/// Gives one of `pools` a checked definition.
void change(World& world, std::span<Pool> pools, Pool& pool, const WaterDef& definition) {
  WaterDef only_warmed = pool.definition;
  only_warmed.temperature = definition.temperature;
  const bool same_phase = pool.is_frozen() == (definition.temperature < 0);
  if (same_phase && only_warmed == definition) {
    pool.definition = definition;
    return;
  }
  const bool same_ice = same_phase && pool.region() == Bounds{definition.min, definition.max};
  wake_bodies_in(world, pool);
  if (!same_ice) {
    thaw(world, pool, pools);
  }
  pool.definition = definition;
  pool.derive(world.definition());
  if (pool.is_frozen() && !same_ice) {
    end_rings(systems_of(world).use<WaterSystem>(), pool.id);
    freeze(world, pool);
  }
  wake_bodies_in(world, pool);
}

}  // namespace

WaterId add_water(World& world, const WaterDef& definition) {
  check_in_world(world, definition, {});
  WaterSystem& system = systems_of(world).use<WaterSystem>();
  if (system.pools().size() >= limits::pools || system.last_id == UINT32_MAX) {
    throw DefinitionError("water", "is one too many: a world holds " + std::to_string(limits::pools) + " pools");
  }
  std::vector<Pool> pools = copy_of_pools(world);
  Pool& pool = pools.emplace_back(Pool{.id = WaterId{++system.last_id}, .definition = definition});
  pool.derive(world.definition());
  if (pool.is_frozen()) {
    freeze(world, pool);
  }
  wake_bodies_in(world, pool);
  system.set_pools(std::move(pools));
  return WaterId{system.last_id};
}

void redefine_water(World& world, WaterId water, const WaterDef& definition) {
  const std::size_t place = place_of(world, water);
  check_in_world(world, definition, water);
  std::vector<Pool> pools = copy_of_pools(world);
  change(world, pools, pools[place], definition);
  systems_of(world).use<WaterSystem>().set_pools(std::move(pools));
}

void remove_water(World& world, WaterId water) {
  std::vector<Pool> pools = copy_of_pools(world);
  const auto pool = pools.begin() + static_cast<std::ptrdiff_t>(place_of(world, water));
  thaw(world, *pool, pools);
  wake_bodies_in(world, *pool);
  pools.erase(pool);
  WaterSystem& system = systems_of(world).use<WaterSystem>();
  end_rings(system, water);
  system.set_pools(std::move(pools));
}

bool contains(const World& world, WaterId water) {
  return std::ranges::find(pools_of(world), water, &Pool::id) != pools_of(world).end();
}

std::vector<WaterId> waters(const World& world) {
  std::vector<WaterId> ids(pools_of(world).size());
  std::ranges::transform(pools_of(world), ids.begin(), &Pool::id);
  return ids;
}

WaterDef water_definition(const World& world, WaterId water) {
  return pools_of(world)[place_of(world, water)].definition;
}

void set_temperature(World& world, Fixed celsius) {
  std::vector<Pool> pools = copy_of_pools(world);
  if (pools.empty()) {
    return;
  }
  for (Pool& pool : pools) {
    WaterDef definition = pool.definition;
    definition.temperature = celsius;
    // No other pool stays frozen to take over what this one held.
    change(world, {}, pool, definition);
  }
  systems_of(world).use<WaterSystem>().set_pools(std::move(pools));
}

void raise_wave(World& world, const Vector3& point, Fixed height) {
  for (const Pool& pool : pools_of(world)) {
    const Bounds& liquid = pool.liquid;
    const Fixed highest = std::min(limits::ring_height, half(liquid.max.y - liquid.min.y));
    const Ring ring{.water = pool.id, .x = point.x, .z = point.z, .height = std::clamp(height, -highest, highest)};
    if (height == 0 || pool.is_frozen() || !overlap(swept(liquid, {0, ring.width(), 0}), {point, point})) {
      continue;
    }
    std::vector<Ring>& rings = systems_of(world).use<WaterSystem>().rings;
    if (rings.size() >= limits::rings) {
      rings.erase(std::ranges::min_element(
          rings, {}, [](const Ring& each) { return abs(each.height) * (1 - each.radius / each.reach()); }));
    }
    rings.push_back(ring);
    const Fixed reach = ring.reach() + ring.width();
    const Vector3 centre{point.x, liquid.max.y, point.z};
    wake_bodies_in(world, {each_max(centre - Vector3{reach, ring.width(), reach}, liquid.min),
                           each_min(centre + splat(reach), liquid.max + Vector3{0, abs(ring.height), 0})});
    return;
  }
}

void update_water(World& world) {
  WaterSystem* system = systems_of(world).find<WaterSystem>();
  if (system == nullptr) {
    return;
  }
  for (Ring& ring : system->rings) {
    ring.radius += ring.speed(world.definition()) / world.definition().tick_rate;
  }
  std::erase_if(system->rings, [](const Ring& ring) { return ring.radius >= ring.reach(); });
  system->events.clear();
  report_wetness(world, *system);
  track_lulls(world, *system);
}

}  // namespace pawl
