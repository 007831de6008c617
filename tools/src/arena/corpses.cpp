// The skeleton has the living figure's six pieces. That is half of `humanoid`, and so half the cost to step and record.
#include "arena/corpses.hpp"

#include <string>

#include "arena/paint.hpp"
#include "arena/space.hpp"
#include "pawl/sim/ragdoll.hpp"

namespace pawl::arena {
namespace {

/// Backwards, in radians a second. On straight legs, a corpse might otherwise stay standing.
constexpr Fixed toppling_speed = 2.5_fx;
/// These three bring it to rest soon after it lands. The friction is in newton metres for each kilogram of a limb.
constexpr Fixed joint_friction = 0.15_fx;
constexpr Fixed bone_damping = 1;
constexpr Fixed bone_rolling_resistance = 0.3_fx;

BodyDef bone_of(std::string name, const Shape& shape, const Vector3& middle, Fixed percent, Colour colour) {
  return {.name = std::move(name),
          .shape = shape,
          .position = middle,
          .mass = fighter_mass * percent / 100,
          .angular_damping = bone_damping,
          .rolling_resistance = bone_rolling_resistance,
          .user_id = paint_of(colour)};
}

/// It hangs from the trunk, and leans up to `cone` degrees from the direction `rest`.
Bone limb_of(const BodyDef& body, const Vector3& anchor, const Vector3& rest, int cone) {
  return {body,
          0,
          {.anchor = anchor,
           .axis = body.position - anchor,
           .limits = JointLimits{-radians(30), radians(30)},
           .motor = Motor{.max_force = body.mass.value_or(0) * joint_friction},
           .cone = radians(cone),
           .cone_axis = rest}};
}

Skeleton skeleton_in(Colour shirt) {
  Skeleton bones{{bone_of("trunk", Box{{0.42_fx, 0.64_fx, 0.26_fx}}, {0, 1.12_fx, 0}, 50, shirt)},
                 limb_of(bone_of("head", Sphere{0.16_fx}, {0, 1.6_fx, 0}, 8, skin_colour), {0, 1.44_fx, 0}, up, 35)};
  for (const Fixed side : {1, -1}) {
    const std::string prefix = side > 0 ? "left_" : "right_";
    const Vector3 shoulder{side * 0.28_fx, 1.35_fx, 0};
    const Vector3 hip{side * 0.1_fx, 0.8_fx, 0};
    bones.push_back(limb_of(bone_of(prefix + "arm", Capsule{0.065_fx, 0.62_fx}, shoulder - up / 4, 5, shirt), shoulder,
                            {side, -0.6_fx, 0.4_fx}, 85));
    bones.push_back(limb_of(bone_of(prefix + "leg", Capsule{0.085_fx, 0.86_fx}, hip - up * 0.37_fx, 16, trouser_colour),
                            hip, {side / 4, -1, 0.6_fx}, 55));
  }
  return bones;
}

}  // namespace

void leave_corpse(World& world, Battle& battle, const Fighter& fighter) {
  const Pose pose = world.pose(fighter.body);
  // The bones of one who stands at the very edge of the world would be outside it.
  if (const Bounds room = around(pose.position, fighter_height);
      in_world(room.min) != room.min || in_world(room.max) != room.max) {
    return;
  }
  if (battle.corpses.size() == max_corpses) {
    remove_oldest_corpse(world, battle);
  }
  const Ragdoll ragdoll = add_ragdoll(world, {.name = world.name(fighter.body),
                                              .skeleton = skeleton_in(colour_of(fighter)),
                                              .position = pose.position,
                                              .rotation = pose.rotation,
                                              .velocity = world.velocity(fighter.body),
                                              .angular_velocity = cross(facing_of(fighter), up) * toppling_speed});
  battle.corpses.push_back({fighter.id, ragdoll.bodies, world.tick() + ticks_in(world, corpse_time)});
}

void remove_oldest_corpse(World& world, Battle& battle) {
  for (const BodyId bone : battle.corpses.front().bones) {
    if (world.contains(bone)) {
      world.remove(bone);
    }
  }
  battle.corpses.erase(battle.corpses.begin());
}

}  // namespace pawl::arena
