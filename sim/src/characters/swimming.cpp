// Swimming, and climbing out. Buoyancy and drag are the water's work.
#include <algorithm>

#include "characters/characters_tuning.hpp"
#include "characters/displacement.hpp"
#include "characters/gaits.hpp"
#include "characters/obstacles.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::walking {
namespace {

/// What it swims against and could hold on to. It shoves what is lighter than itself.
bool is_in_reach(const Walker& walker, const Surface& surface) {
  const bool is_stepped_on = surface.step_top && walker.stride.ground;
  return !surface.walkable && !is_stepped_on && surface.gap <= tuning::character_climb_reach &&
         surface.weight.value_or(1) >= 1 && !is_character(walker.world, surface.body) &&
         surface.normal.y > -tuning::character_climb_cosine &&
         dot(normalized(level(walker.character.walk)), towards(surface)) >= tuning::character_climb_cosine;
}

}  // namespace

Immersion immersion_of(const Walker& walker) {
  // The soles may have sagged through the bottom of the water's region.
  const auto water = water_at(walker.world, walker.feet + upwards(tuning::character_touch));
  if (!water) {
    return {};
  }
  const Fixed depth = std::max<Fixed>(water->surface - walker.feet.y, 0);
  const Scaled displaced = displacement(walker.world, walker.body).volume * water->density *
                           displaced_share(walker.world, walker.body.index);
  return {depth, water->flow, (displaced / walker.mass).to_fixed()};
}

bool swims(const Walker& walker, const Immersion& immersion, bool has_ground) {
  return immersion.depth >
         walker.build.height * (has_ground ? tuning::character_wading_depth : tuning::character_plunge_depth);
}

void swim(Walker& walker, std::span<const Surface> surfaces, const Immersion& immersion) {
  const Build& build = walker.build;
  const Character& character = walker.character;
  if (character.jumps && walker.velocity.y < immersion.flow.y + build.swim_speed) {
    walker.set_velocity(level(walker.velocity) + upwards(immersion.flow.y + build.swim_speed));
  }
  Obstacles obstacles(walker, surfaces, immersion.flow);
  obstacles.brake();
  Vector3 stroke = limited(character.walk, build.swim_speed);
  // It cannot swim higher than it floats.
  const Fixed too_deep = std::max<Fixed>(immersion.depth - build.height * tuning::character_draft, 0);
  stroke = obstacles.glide(level(stroke)) + upwards(std::min(stroke.y, too_deep * tuning::character_surfacing_rate));
  Vector3 change = immersion.flow + stroke - walker.velocity;
  change.y = stroke.y != 0 ? change.y : 0;
  Stride& stride = walker.stride;
  stride.heading = normalized(stroke);
  change += stride.heading * (character.resistance * walker.seconds);
  const Vector3 drive = obstacles.bound(change, {}, tuning::character_swim_acceleration);
  stride.effort = dot(drive, stride.heading);
  walker.accelerate(drive);
}

bool climb_out(Walker& walker, const Terrain& terrain, std::span<const Surface> surfaces, const Immersion& immersion) {
  const Build& build = walker.build;
  Character& character = walker.character;
  const bool has_begun = character.footing == Footing::climbing && walker.feet.y < character.climb_limit;
  const bool may_begin = immersion.depth > build.step_height && immersion.depth < build.height && character.walk.y >= 0;
  if (!has_begun && !may_begin) {
    return false;
  }
  const Fixed limit =
      has_begun ? character.climb_limit : walker.feet.y + immersion.depth + build.height * tuning::character_bank_share;
  const auto bank = std::ranges::find_if(surfaces, [&](const Surface& surface) {
    return is_in_reach(walker, surface) && (has_begun || terrain.is_bank(surface, limit));
  });
  // Whatever threw it upwards faster than it climbs has its way.
  if (bank == surfaces.end() || walker.velocity.y - bank->velocity.y > 2 * tuning::character_climb_speed) {
    return false;
  }
  character.climb_limit = limit;
  // Up the face and round the edge, until that is level enough to walk on.
  const Vector3 pull = bank->normal * (std::max<Fixed>(bank->gap, 0) * -tuning::character_grip_rate);
  const Vector3 wanted = normalized(across(upwards(1), bank->normal)) * tuning::character_climb_speed + pull;
  const Vector3 change = limited(bank->velocity + wanted - walker.velocity, build.acceleration * walker.seconds) -
                         walker.gravity * (walker.seconds * (1 - immersion.borne));
  walker.accelerate(change);
  walker.push_back(*bank, change, 1);
  return true;
}

}  // namespace pawl::walking
