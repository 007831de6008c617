#include "arena/driving.hpp"

#include <algorithm>

#include "arena/space.hpp"
#include "arena/tuning.hpp"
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

bool is_free_vehicle(const World& world, BodyId body) {
  const auto is_seat = [&](JointId joint) {
    const JointState state = joint_state(world, joint);
    return state.kind == JointKind::weld && world.name(state.b).starts_with(player_name);
  };
  return std::ranges::any_of(wheels_of(world, body),
                             [&](JointId wheel) { return motor_of(world, wheel).has_value(); }) &&
         std::ranges::none_of(joints_of(world, body), is_seat);
}

/// The way that a positive speed rolls the wheel when it is not steered.
Vector3 heading_of(const JointState& wheel, const Vector3& top) {
  return normalized(cross(rotate(Quaternion::from_axis_angle(top, -wheel.steering), wheel.axis), top));
}

}  // namespace

bool board(World& world, Avatar& avatar) {
  const std::vector<BodyId> near =
      loose_bodies_near(world, world.pose(avatar.body).position, boarding_range, avatar.body);
  const auto chassis = std::ranges::find_if(near, [&](BodyId body) { return is_free_vehicle(world, body); });
  if (chassis == near.end()) {
    return false;
  }
  const Pose pose = world.pose(*chassis);
  const Vector3 place = transform(pose, up * (bounds_of(world.shape(*chassis)).max.y + player_height / 2));
  BodyDef rider = world.definition(avatar.body);
  rider.position = place;
  rider.rotation = pose.rotation;
  rider.velocity = world.velocity(*chassis);
  rider.lock_rotation = {};
  world.redefine(avatar.body, rider);
  avatar.mount = add_joint(world, {.kind = JointKind::weld, .a = *chassis, .b = avatar.body, .anchor = place});
  return true;
}

bool is_driving(const World& world, const Avatar& avatar) { return contains(world, avatar.mount); }

void drive(World& world, const Avatar& avatar, const Vector3& wished_velocity) {
  const BodyId chassis = joint_state(world, avatar.mount).a;
  const std::vector<JointId> wheels = wheels_of(world, chassis);
  if (wheels.empty()) {
    return;
  }
  const Vector3 top = rotate(world.pose(chassis).rotation, up);
  const Vector3 forward = heading_of(joint_state(world, wheels.front()), top);
  const Fixed ahead = dot(wished_velocity, forward);
  const Fixed left = dot(wished_velocity, cross(top, forward));
  const Fixed pace = length(wished_velocity) * driving_pace;
  const Fixed speed = abs(atan2(left, ahead)) > reversing_angle ? -pace : pace;
  const Fixed steering = std::clamp(atan2(left, speed < 0 ? -ahead : ahead), -steering_lock, steering_lock);
  for (const JointId joint : wheels) {
    const JointState wheel = joint_state(world, joint);
    const Bounds bounds = bounds_of(world.shape(wheel.b));
    const Fixed radius = std::max({bounds.max.x, bounds.max.y, bounds.max.z});
    set_motor_speed(world, joint, (dot(heading_of(wheel, top), forward) < 0 ? -speed : speed) / radius);
    if (dot(wheel.anchor - world.centre_of_mass(chassis), forward) > 0) {
      set_steering(world, joint, steering);
    }
  }
}

void alight(World& world, Avatar& avatar) {
  if (avatar.mount == JointId{}) {
    return;
  }
  if (is_driving(world, avatar)) {
    drive(world, avatar, {});
    remove_joint(world, avatar.mount);
  }
  avatar.mount = {};
  if (world.contains(avatar.body)) {
    BodyDef walker = world.definition(avatar.body);
    walker.rotation = {};
    walker.lock_rotation = all_axes;
    world.redefine(avatar.body, walker);
  }
}

}  // namespace pawl::arena
