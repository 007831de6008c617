#include "characters/walker.hpp"

#include "characters/roster.hpp"
#include "world/access.hpp"

namespace pawl::walking {
namespace {

/// A character holds its place on a slope with steady forces, and must still fall asleep.
void apply_quiet_force(World& world, BodyId body, const ScaledVector3& force, const std::optional<Vector3>& point) {
  WorldState& state = state_of(world);
  const std::uint32_t still_ticks =
      world.is_awake(body) ? state.awake[state.awake_position(body.index)].still_ticks : 0;
  world.apply_force(body, force, point);
  state.awake[state.awake_position(body.index)].still_ticks = still_ticks;
}

}  // namespace

Walker::Walker(World& its_world, BodyFinder& its_finder, Stride& its_stride)
    : world(its_world),
      finder(its_finder),
      stride(its_stride),
      character(stride.character),
      build(character.build),
      body(character.body),
      mass(world.mass(body)),
      rate(world.definition().tick_rate),
      seconds(1 / rate),
      gravity(world.definition().gravity * state_of(world).properties_of(body.index).traits.gravity_scale),
      up(gravity.y < 0 ? -normalized(gravity) : upwards(1)),
      feet(world.pose(body).position),
      velocity(world.velocity(body)) {}

void Walker::set_velocity(const Vector3& changed) {
  world.set_velocity(body, changed);
  velocity = world.velocity(body);
}

void Walker::raise(Fixed height) {
  if (height != 0 && is_in_range(world.centre_of_mass(body) + upwards(height))) {
    feet.y += height;
    world.set_pose(body, {feet, world.pose(body).rotation});
  }
}

void Walker::accelerate(const Vector3& change) {
  if (change != Vector3{}) {
    apply_quiet_force(world, body, (mass * rate) * change, {});
  }
}

std::optional<Fixed> Walker::weight_against(const Surface& surface, const Vector3& direction) const {
  if (!surface.weight) {
    return std::nullopt;
  }
  const Properties& properties = state_of(world).properties_of(surface.body.index);
  const Motion motion = state_of(world).motion_of(surface.body.index);
  const Vector3 moment = cross(surface.point - motion.position, normalized(direction));
  const Vector3 lever =
      each_times(rotate(inverse(properties.to_principal(motion.rotation)), moment), properties.inverse_gyration);
  return *surface.weight / (1 + dot(lever, lever));
}

void Walker::push_back(const Surface& surface, const Vector3& change, Fixed least_weight) {
  if (const std::optional<Fixed> weight = weight_against(surface, change); weight && change != Vector3{}) {
    const Fixed share = std::min<Fixed>(*weight / least_weight, 1);
    apply_quiet_force(world, surface.body, (mass * rate * share) * -change, surface.point);
  }
}

std::vector<BodyId> awake_characters(const World& world) {
  const WorldState& state = state_of(world);
  const Roster& roster = *systems_of(world).find<Roster>();
  std::vector<BodyId> bodies;
  for (const AwakeBody& awake : state.awake) {
    if (const BodyId body = state.id_of(awake.index);
        roster.find(body) != nullptr && state.properties_of(awake.index).is_dynamic()) {
      bodies.push_back(body);
    }
  }
  return bodies;
}

Vector3 velocity_at(const World& world, BodyId body, const Vector3& point) {
  return state_of(world).motion_of(body.index).velocity_at(point);
}

}  // namespace pawl::walking
