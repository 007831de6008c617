// Before the bodies move, each character finds its ground afresh, since anything may have been moved between steps.
#include <utility>

#include "characters/characters_tuning.hpp"
#include "characters/gaits.hpp"
#include "characters/roster.hpp"
#include "systems/phases.hpp"

namespace pawl {
namespace walking {
namespace {

Fixed sight_of(const Walker& walker, const Immersion& immersion) {
  const Fixed speed = length_bound(walker.velocity) + walker.build.acceleration * walker.seconds;
  const Fixed ahead = std::min(speed * walker.seconds * tuning::character_foresight, tuning::character_furthest_sight);
  const bool may_climb = immersion.depth > 0 || walker.character.footing == Footing::climbing;
  return ahead + (may_climb ? tuning::character_climb_reach : tuning::character_touch);
}

void steer(Walker& walker) {
  Stride& stride = walker.stride;
  Character& character = walker.character;
  stride.start = walker.feet;
  stride.start_velocity = walker.velocity;
  const Immersion immersion = immersion_of(walker);
  const Terrain terrain(walker, sight_of(walker, immersion), 0);
  const std::vector<Surface>& surfaces = stride.surfaces = terrain.survey(walker.feet);
  const bool wedged = character.footing == Footing::grounded && is_held_up(surfaces, walker, walker.velocity);
  stride.ground = ground_among(surfaces, walker, {.reach = tuning::character_touch, .wedged = wedged});
  const bool afloat = swims(walker, immersion, stride.ground.has_value());
  if (afloat) {
    stride.ground.reset();
  }
  if (stride.ground) {
    const Pose pose = walker.world.pose(stride.ground->body);
    stride.anchor = rotate(inverse(pose.rotation), stride.ground->point - pose.position);
    character.ground_velocity = stride.ground->carrying_velocity();
  }

  if (stride.ground && character.jumps) {
    leap(walker, *std::exchange(stride.ground, std::nullopt));
    fly(walker, surfaces);
  } else if (climb_out(walker, terrain, surfaces, immersion)) {
    stride.climbs = true;
    stride.ground.reset();
  } else if (afloat) {
    swim(walker, surfaces, immersion);
  } else if (stride.ground) {
    go_on_foot(walker, terrain, surfaces, immersion);
  } else {
    fly(walker, surfaces);
  }
  character.jumps = false;
  stride.launch_velocity = walker.velocity;
  if (level(character.walk) != Vector3{} || (afloat && character.walk.y < 0)) {
    walker.world.wake(walker.body);
  }
}

}  // namespace
}  // namespace walking

void steer_characters(World& world) {
  auto* roster = systems_of(world).find<walking::Roster>();
  if (roster == nullptr) {
    return;
  }
  roster->landings.clear();
  walking::BodyFinder finder(world);
  for (const BodyId body : walking::awake_characters(world)) {
    walking::Walker walker(world, finder,
                           roster->strides.emplace_back(walking::Stride{.character = *roster->find(body)}));
    walking::steer(walker);
    finder.note_move(body);
  }
}

}  // namespace pawl
