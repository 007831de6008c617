// Events come from comparing how wet each awake body is with how wet it was.
#include "water/immersion.hpp"
#include "water/water_system.hpp"
#include "water/water_tuning.hpp"
#include "world/access.hpp"

namespace pawl {
namespace {

using Kind = WaterEvent::Kind;
using Level = Wetness::Level;

struct Observation {
  Wetness wetness{};
  /// The y of the surface, if it is wet.
  Fixed surface{};
};

/// A body stays with its pool for as long as it touches it.
Observation observe(const Motion& motion, const Properties& properties, const Wetness& before,
                    std::span<const Surface> surfaces, Fixed seconds) {
  const Fixed falling_speed = -motion.velocity.y;
  // Twice the next step's fall, which leaves room for gravity.
  const Vector3 fall{0, falling_speed >= tuning::splash_speed ? -2 * falling_speed * seconds : 0, 0};
  const Bounds near =
      swept(grown({motion.position, motion.position}, properties.reach + tuning::water_leaving_gap), fall);
  Observation seen{.wetness = {.generation = before.generation}};
  for (const Surface& surface : surfaces) {
    const bool own = surface.pool().id == before.water;
    if (!overlap(near, surface.bounds()) || (seen.wetness.level != Level::dry && !own)) {
      continue;
    }
    const Bounds body = upright_bounds_of(*properties.geometry, properties.frame_at(motion.position, motion.rotation));
    Bounds liquid = surface.bounds();
    liquid.max.y = surface.height_at(motion.position);
    if (share_volume(grown(body, own ? tuning::water_leaving_gap : 0), liquid)) {
      // Ice leaves no gap to rise into, and a body may press a little way into it.
      const Fixed gap =
          surface.pool().is_frozen() ? -properties.skin : (before.level == Level::under ? 0 : properties.skin);
      const Level level = body.max.y + gap < liquid.max.y ? Level::under : Level::wet;
      seen = {{.generation = before.generation, .level = level, .water = surface.pool().id}, liquid.max.y};
    } else if (seen.wetness.level == Level::dry && fall.y < 0 && share_volume(swept(body, fall), liquid)) {
      seen.wetness.falling_speed = falling_speed;
    }
  }
  return seen;
}

void report(std::vector<WaterEvent>& events, BodyId body, const Motion& motion, const Wetness& before,
            const Observation& seen) {
  const Wetness& now = seen.wetness;
  const auto add = [&](Kind kind, WaterId water) { events.push_back({kind, water, body, motion.position}); };
  if (before.level == Level::under && now.level != Level::under) {
    add(Kind::surfaced, before.water);
  }
  if (before.level != Level::dry && now.water != before.water) {
    add(Kind::left, before.water);
  }
  if (now.level != Level::dry && now.water != before.water) {
    add(Kind::entered, now.water);
    const Fixed speed = std::max(before.falling_speed, now.level == Level::wet ? -motion.velocity.y : 0);
    if (before.level == Level::dry && speed >= tuning::splash_speed) {
      events.push_back({Kind::splash, now.water, body, {motion.position.x, seen.surface, motion.position.z}, speed});
    }
  }
  if (now.level == Level::under && before.level != Level::under) {
    add(Kind::submerged, now.water);
  }
}

}  // namespace

void report_wetness(const World& world, WaterSystem& system) {
  const WorldState& state = state_of(world);
  if (state.awake.empty()) {
    return;
  }
  const std::vector<Surface> surfaces = system.surfaces(world, Surface::Moment::now);
  const Fixed seconds = state.seconds_per_step();
  for (const AwakeBody& awake : state.awake) {
    const Slot& slot = state.slots[awake.index];
    if (!slot.properties->is_dynamic()) {
      continue;
    }
    // An entry may be left over from a body that is gone.
    const bool known = awake.index < system.wetness.size() && system.wetness[awake.index].generation == slot.generation;
    const Wetness before = known ? system.wetness[awake.index] : Wetness{.generation = slot.generation};
    const Observation seen = observe(awake.motion, *slot.properties, before, surfaces, seconds);
    if (seen.wetness != before) {
      report(system.events, {awake.index, slot.generation}, awake.motion, before, seen);
      while (system.wetness.size() <= awake.index) {
        system.wetness.push_back({});
      }
      system.wetness.set(awake.index, seen.wetness);
    }
  }
}

}  // namespace pawl
