// The public functions.
#include "characters/characters_tuning.hpp"
#include "characters/roster.hpp"
#include "geometry/describe.hpp"
#include "numbers/algebra.hpp"

namespace pawl {
namespace {

using walking::Character;

const Character& character_of(const World& world, BodyId body) {
  if (!is_character(world, body)) {
    throw InputError("no character has index " + std::to_string(body.index) + " and generation " +
                     std::to_string(body.generation));
  }
  return *systems_of(world).find<walking::Roster>()->find(body);
}

}  // namespace

BodyId add_character(World& world, const CharacterDef& definition) {
  const walking::Build build{.height = definition.height,
                             .radius = definition.radius,
                             .step_height = definition.step_height,
                             .max_slope = definition.max_slope,
                             .push_force = definition.push_force,
                             .acceleration = definition.acceleration,
                             .air_acceleration = definition.air_acceleration,
                             .jump_speed = definition.jump_speed,
                             .swim_speed = definition.swim_speed,
                             .colour = definition.colour};
  build.check();
  check_between("mass", definition.mass, limits::character_least_mass, limits::character_mass);
  if (length(definition.walk) > limits::character_speed) {
    throw DefinitionError("walk", "must be at most " + brief(limits::character_speed) + " m/s");
  }
  if (definition.facing && walking::level(*definition.facing) == Vector3{}) {
    throw DefinitionError("facing", "must have an x or a z that is not 0");
  }
  // With friction it would cling to walls. Its legs do the gripping.
  const BodyId body = world.add({.name = definition.name,
                                 .shape = Compound{{Part{.shape = Capsule{build.radius, build.height},
                                                         .position = walking::upwards(half(build.height))}}},
                                 .position = definition.position,
                                 .rotation = walking::turned_to(definition.facing.value_or(definition.walk)),
                                 .velocity = definition.velocity,
                                 .mass = Scaled(definition.mass),
                                 .friction = 0,
                                 .lock_rotation = all_axes,
                                 .layers = definition.layers,
                                 .mask = definition.mask,
                                 .user_id = definition.user_id});
  systems_of(world).use<walking::Roster>().set({.body = body, .build = build, .walk = definition.walk});
  return body;
}

bool is_character(const World& world, BodyId body) {
  const auto* roster = systems_of(world).find<walking::Roster>();
  return roster != nullptr && world.contains(body) && roster->find(body) != nullptr;
}

std::vector<BodyId> characters(const World& world) {
  const auto* roster = systems_of(world).find<walking::Roster>();
  return roster != nullptr ? roster->living(world) : std::vector<BodyId>();
}

void set_walk(World& world, BodyId character, const Vector3& velocity) {
  Character changed = character_of(world, character);
  // A game gives its orders every tick, and that must not keep an idle character awake.
  if (const Vector3 wanted = limited(velocity, limits::character_speed); wanted != changed.walk) {
    changed.walk = wanted;
    systems_of(world).use<walking::Roster>().set(changed);
    world.wake(character);
  }
}

void jump(World& world, BodyId character) {
  Character changed = character_of(world, character);
  changed.jumps = true;
  systems_of(world).use<walking::Roster>().set(changed);
  world.wake(character);
}

void set_facing(World& world, BodyId character, const std::optional<Vector3>& direction) {
  Character changed = character_of(world, character);
  if (changed.holds_facing != direction.has_value()) {
    changed.holds_facing = direction.has_value();
    systems_of(world).use<walking::Roster>().set(changed);
  }
  if (direction && walking::level(*direction) != Vector3{}) {
    const Pose pose = world.pose(character);
    if (length(walking::facing_of(pose.rotation) - normalized(walking::level(*direction))) >
        tuning::character_least_turn) {
      world.set_pose(character, {pose.position, walking::turned_to(*direction)});
    }
  }
}

CharacterStatus character_status(const World& world, BodyId character) {
  const Character& found = character_of(world, character);
  return {.footing = found.footing,
          .ground = found.ground,
          .ground_normal = found.ground_normal,
          .ground_velocity = found.ground_velocity,
          .walk = found.walk,
          .facing = walking::facing_of(world.pose(character).rotation)};
}

std::span<const LandingEvent> landing_events(const World& world) {
  const auto* roster = systems_of(world).find<walking::Roster>();
  return roster != nullptr ? roster->landings : std::span<const LandingEvent>();
}

}  // namespace pawl
