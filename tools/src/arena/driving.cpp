#include "arena/driving.hpp"

#include <algorithm>

#include "arena/space.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/joint.hpp"

namespace pawl::arena {
namespace {

std::vector<JointId> wheels_of(const World& world, BodyId chassis) {
  std::vector<JointId> wheels = joints_of(world, chassis);
  std::erase_if(wheels, [&](JointId joint) {
    const JointState state = joint_state(world, joint);
    return state.kind != JointKind::wheel || state.a != chassis;
  });
  return wheels;
}

bool is_vehicle(const World& world, BodyId body) {
  return std::ranges::any_of(wheels_of(world, body), [&](JointId wheel) { return motor_of(world, wheel).has_value(); });
}

Vector3 deck_of(const World& world, BodyId chassis) {
  return transform(world.pose(chassis), up * bounds_of(world.shape(chassis)).max.y);
}

/// The way that a positive speed rolls the wheel when it is not steered.
Vector3 rolling_way(const JointState& wheel, const Vector3& top) {
  return normalized(cross(rotate(Quaternion::from_axis_angle(top, -wheel.steering), wheel.axis), top));
}

void steer(World& world, BodyId chassis, const Vector3& wished_velocity) {
  const std::vector<JointId> wheels = wheels_of(world, chassis);
  if (wheels.empty()) {
    return;
  }
  const Vector3 top = rotate(world.pose(chassis).rotation, up);
  const Vector3 forward = rolling_way(joint_state(world, wheels.front()), top);
  const Fixed ahead = dot(wished_velocity, forward);
  const Fixed left = dot(wished_velocity, cross(top, forward));
  const Fixed pace = length(wished_velocity) * driving_pace;
  const Fixed speed = abs(atan2(left, ahead)) > reversing_angle ? -pace : pace;
  const Fixed steering = std::clamp(atan2(left, speed < 0 ? -ahead : ahead), -steering_lock, steering_lock);
  for (const JointId joint : wheels) {
    const JointState wheel = joint_state(world, joint);
    const Bounds bounds = bounds_of(world.shape(wheel.b));
    const Fixed radius = std::max({bounds.max.x, bounds.max.y, bounds.max.z});
    set_motor_speed(world, joint, (dot(rolling_way(wheel, top), forward) < 0 ? -speed : speed) / radius);
    if (dot(wheel.anchor - world.centre_of_mass(chassis), forward) > 0) {
      set_steering(world, joint, steering);
    }
  }
}

}  // namespace

bool board(World& world, const Battle& battle, Fighter& fighter) {
  for (const BodyId body :
       loose_bodies_near(world, point_of(world, fighter, hip_height), boarding_range, fighter.body)) {
    if (is_vehicle(world, body) && !battle.is_taken(body)) {
      fighter.vehicle = body;
      world.set_pose(fighter.body, {in_world(deck_of(world, body)), world.pose(fighter.body).rotation});
      world.set_velocity(fighter.body, world.velocity(body));
      return true;
    }
  }
  return false;
}

bool is_driving(const World& world, const Fighter& fighter) {
  return world.contains(fighter.vehicle) &&
         length(deck_of(world, fighter.vehicle) - point_of(world, fighter)) <= boarding_range;
}

void drive(World& world, const Fighter& fighter, const Vector3& wished_velocity) {
  steer(world, fighter.vehicle, wished_velocity);
  const Vector3 slip = level(deck_of(world, fighter.vehicle) - point_of(world, fighter));
  set_walk(world, fighter.body, length(slip) > fighter_radius ? slip * footing_rate : Vector3{});
}

void alight(World& world, Fighter& fighter) {
  if (world.contains(fighter.vehicle)) {
    steer(world, fighter.vehicle, {});
  }
  fighter.vehicle = {};
}

}  // namespace pawl::arena
