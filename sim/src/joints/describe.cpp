// A joint as users see it.
#include "joints/joint_table.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Motion motion_or_world(const WorldState& state, std::uint32_t body) {
  return body == no_body ? Motion{} : state.motion_of(body);
}

Pose centre_of(const WorldState& state, std::uint32_t body) {
  if (body == no_body) {
    return {};
  }
  const Motion motion = state.motion_of(body);
  return {motion.position, state.properties_of(body).to_principal(motion.rotation)};
}

}  // namespace

Stance stance_of(const WorldState& state, const Joint& joint) {
  return {*state.joint_slots[joint.index].properties, joint, {centre_of(state, joint.a), centre_of(state, joint.b)}};
}

JointState describe(const WorldState& state, const Joint& joint) {
  const JointProperties& properties = *state.joint_slots[joint.index].properties;
  const Stance stance = stance_of(state, joint);
  const Motion a = motion_or_world(state, joint.a);
  const Motion b = state.motion_of(joint.b);
  const Vector3& anchor = stance.anchor(1);
  const Vector3 moment = joint.moment_end == 1 ? joint.moment - cross(anchor - b.position, joint.impulse)
                         : joint.a == no_body  ? Vector3{}
                                               : -joint.moment - cross(anchor - a.position, joint.impulse);
  const Scaled per_second = properties.masses.reduced * (std::int64_t{state.definition.tick_rate} * tuning::substeps);
  JointState described{.kind = properties.traits.kind,
                       .a = joint.a == no_body ? BodyId{} : state.id_of(joint.a),
                       .b = state.id_of(joint.b),
                       .anchor = anchor,
                       .axis = stance.axis(),
                       .suspension = properties.traits.kind == JointKind::wheel ? dot(stance.gap(), stance.guide()) : 0,
                       .steering = joint.steering,
                       .force = per_second * joint.impulse,
                       .torque = per_second * moment};
  const Vector3 parting = b.velocity_at(anchor) - a.velocity_at(anchor);
  if (described.kind == JointKind::slider) {
    described.position = dot(stance.gap(), stance.guide());
    described.speed = dot(parting, stance.guide());
  } else if (described.kind == JointKind::distance) {
    described.position = length(stance.gap()) - properties.traits.length;
    described.speed = dot(parting, normalized(stance.gap()));
  } else if (described.kind != JointKind::weld) {
    described.position = stance.twist(joint.angle);
    described.speed = dot(b.angular_velocity - a.angular_velocity, stance.axis());
  }
  return described;
}

}  // namespace pawl
