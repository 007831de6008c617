#include "joints/joint_parts.hpp"

#include "geometry/describe.hpp"
#include "joints/joint_tuning.hpp"
#include "state/hashing.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

void require(bool holds, const char* key, const std::string& cause) {
  if (!holds) {
    throw DefinitionError(key, cause);
  }
}

void check_force(const char* key, Scaled force) {
  require(force >= 0 && force <= limits::joint_force, key, "must be from 0 to 1e18");
}

void check_limits(const JointLimits& range, JointKind kind) {
  require(range.low <= range.high, "limits", "must have the low one first");
  const Fixed furthest = std::max(abs(range.low), abs(range.high));
  if (kind == JointKind::ball) {
    require(furthest <= radians(180), "limits", "of a ball's twist must be within 180 degrees");
  }
  require(furthest <= limits::joint_reach, "limits", "must be within " + brief(limits::joint_reach) + " m or radians");
}

void check_drives(const JointTraits& traits) {
  if (traits.kind == JointKind::weld) {
    require(!traits.limits, "limits", "cannot be given to a weld, which has no freedom");
    require(!traits.motor, "motor", "cannot be given to a weld, which has no freedom");
    require(!traits.spring, "spring", "cannot be given to a weld; a ball with a spring bends");
  }
  if (traits.limits) {
    check_limits(*traits.limits, traits.kind);
  }
  if (traits.motor) {
    require(abs(traits.motor->speed) <= limits::motor_speed, "speed", "must be within " + brief(limits::motor_speed));
    check_force("max_force", traits.motor->max_force);
  }
  if (traits.spring) {
    check_force("stiffness", traits.spring->stiffness);
    check_force("damping", traits.spring->damping);
    require(abs(traits.spring->rest) <= limits::joint_reach, "rest",
            "must be within " + brief(limits::joint_reach) + " m or radians");
  }
  require(traits.steering == 0 || traits.kind == JointKind::wheel, "steering", "is only for a wheel");
  require(abs(traits.steering) <= radians(180), "steering", "must be within 180 degrees");
}

void check(const JointTraits& traits) {
  require(traits.kind <= JointKind::distance, "kind", "is unknown");
  require(traits.name.size() <= limits::name_bytes, "name",
          "is longer than " + std::to_string(limits::name_bytes) + " bytes");
  require(traits.ends[0].body != traits.ends[1].body, "b", "is the same body as a");
  require(is_unit(traits.ends[0].pose.rotation) && is_unit(traits.ends[1].pose.rotation) && is_unit(traits.guide),
          "axis", "is unsound");
  require(!traits.cone || traits.kind == JointKind::ball, "cone", "is only for a ball");
  require(!traits.cone || (*traits.cone >= 0 && *traits.cone <= radians(180)), "cone", "must be from 0 to 180 degrees");
  require(traits.length >= 0 && traits.length <= limits::joint_reach, "length",
          "must be from 0 to " + brief(limits::joint_reach) + " m");
  check_force("breaking_force", traits.breaking_force.value_or(0));
  check_force("breaking_torque", traits.breaking_torque.value_or(0));
  check_drives(traits);
}

Pose about_centre(const Pose& pose, const Properties* body) {
  const bool moves = body != nullptr && body->traits.type != BodyType::immovable;
  require(length(pose.position) <= (moves ? limits::joint_reach : 4 * limits::position), "anchor",
          "must be within " + brief(limits::joint_reach) + " m of each moving body");
  if (body == nullptr) {
    return pose;
  }
  const Quaternion to_principal = inverse(body->to_principal({}));
  return {rotate(to_principal, pose.position - body->centre_of_mass), to_principal * pose.rotation};
}

UsedFreedoms used_freedoms(const JointTraits& traits) {
  const bool driven = traits.motor || traits.spring;
  UsedFreedoms used;
  used[freedom::main] = driven || traits.limits || traits.kind == JointKind::distance;
  if (traits.kind == JointKind::ball) {
    used[freedom::cone] = traits.cone.has_value();
    used[freedom::swing_y] = used[freedom::swing_z] = driven;
  } else if (traits.kind == JointKind::wheel) {
    used[freedom::main] = traits.motor.has_value();
    used[freedom::suspension] = traits.spring || traits.limits;
  }
  return used;
}

JointDigest digest_of(const JointTraits& traits) {
  return {.uses = used_freedoms(traits),
          .kind = traits.kind,
          .collides = traits.collide,
          .breaks = traits.breaking_force || traits.breaking_torque,
          .drives = traits.motor && traits.motor->speed != 0 && traits.motor->max_force > 0,
          .steering = traits.steering};
}

}  // namespace

MassPair pair_masses(Scaled first, Scaled second) {
  const Scaled reduced = first > 0 && second > 0 ? first * second / (first + second) : first + second;
  return {reduced, first > 0 ? std::min<Fixed>((reduced / first).to_fixed(), 1) : 0};
}

Lever lever_of(const Vector3& anchor, const Gyroscope& gyroscope, const Vector3& inverse_gyration) {
  const Vector3 size = abs(anchor);
  const auto followed = std::ranges::count(gyroscope.follows, true);
  Lever lever{.length = length_bound(anchor)};
  for (int axis = 0; axis < 3; ++axis) {
    const bool follows = gyroscope.follows[static_cast<std::size_t>(axis)];
    const Fixed across = size.x + size.y + size.z - size[axis];
    const bool steady = followed == 3 || (followed == 2 && !follows);
    lever.leverage = std::max(lever.leverage, (steady ? across : across + size[axis]) * inverse_gyration[axis]);
    lever.swings = lever.swings || (!follows && across > tuning::on_axis);
  }
  return lever;
}

std::shared_ptr<const JointProperties> make_joint_properties(JointTraits traits, const Properties* a,
                                                             const Properties& b) {
  check(traits);
  const bool a_moves = a != nullptr && a->is_dynamic();
  require(a_moves || b.is_dynamic(), "b", "is not dynamic, and nor is a, so the joint could move nothing");
  JointProperties made{.digest = digest_of(traits),
                       .ends = {about_centre(traits.ends[0].pose, a), about_centre(traits.ends[1].pose, &b)},
                       .masses = pair_masses(a_moves ? a->mass : 0, b.mass),
                       .guide = about_centre({.rotation = traits.guide}, a).rotation,
                       .traits = std::move(traits)};
  if (a != nullptr) {
    made.levers[0] = lever_of(made.ends[0].position, a->gyroscope, a->inverse_gyration);
  }
  made.levers[1] = lever_of(made.ends[1].position, b.gyroscope, b.inverse_gyration);
  made.hash = hash_fields(made.traits);
  return std::make_shared<const JointProperties>(std::move(made));
}

std::uint64_t JointSlot::hash() const { return hash_words({properties ? properties->hash : 0, generation, next_free}); }

}  // namespace pawl
