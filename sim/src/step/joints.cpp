// Joints enter a step, and leave it.
#include "joints/joint_table.hpp"
#include "joints/joint_tuning.hpp"
#include "platforms/crushing.hpp"
#include "step/step.hpp"

namespace pawl {
namespace {

bool exceeds(const ScaledVector3& load, const std::optional<Scaled>& limit) {
  return limit && load.x * load.x + load.y * load.y + load.z * load.z > *limit * *limit;
}

}  // namespace

/// A kinematic body is in no island, so what sleeps on a joint to it must be told when it moves off.
void Step::wake_towed_islands() {
  if (!state_.moorings) {
    return;
  }
  work_.to_wake.clear();
  for (const AwakeBody& body : state_.awake) {
    if (!state_.properties_of(body.index).is_dynamic() &&
        (body.motion.velocity != Vector3{} || body.motion.angular_velocity != Vector3{})) {
      work_.to_wake.push_back(body.index);
    }
  }
  for (const std::uint32_t index : work_.to_wake) {
    wake_moored(state_, index);
  }
}

bool Step::may_touch(const Participant& a, const Participant& b) const {
  if (a.dynamic != b.dynamic && overruns(world_, (a.dynamic ? b : a).index, (a.dynamic ? a : b).index)) {
    return false;
  }
  return can_collide(a, b) && (state_.joints.empty() || !are_joined(state_, pair_of(a.index, b.index)));
}

void Step::link_joints() {
  work_.joint_links.clear();
  const Fixed fastest = tuning::fastest_jointed_turn * (state_.definition.tick_rate * tuning::substeps);
  const Fixed most_steering = tuning::steering_speed * seconds_;
  for (Joint& joint : state_.joints) {
    const JointProperties& properties = *state_.joint_slots[joint.index].properties;
    const JointTraits& traits = properties.traits;
    const std::uint32_t second = enlist(joint.b);
    const std::uint32_t first = joint.a == no_body ? second : enlist(joint.a);
    work_.joint_links.push_back({{first, second}, &properties});
    const bool driven =
        joint.steering != traits.steering || (traits.motor && traits.motor->speed != 0 && traits.motor->max_force > 0);
    joint.steering += std::clamp(traits.steering - joint.steering, -most_steering, most_steering);
    for (const std::uint32_t position : {first, second}) {
      Participant& body = work_.participants[position];
      body.spin = body.dynamic ? limited(body.spin, fastest) : body.spin;
      body.stirred = body.stirred || driven;
    }
  }
}

/// Counts the turns of hinges and wheels, and notes which joints carried too much.
void Step::settle_joints() {
  state_.broken_joints.clear();
  for (std::size_t position = 0; position < state_.joints.size(); ++position) {
    Joint& joint = state_.joints[position];
    const JointLink& link = work_.joint_links[position];
    const JointTraits& traits = link.properties->traits;
    if (traits.kind == JointKind::hinge || traits.kind == JointKind::wheel) {
      const auto turn_of = [&](std::uint32_t body, std::size_t end) {
        const Quaternion& frame = link.properties->ends[end].rotation;
        return dot(work_.participants[body].turn, rotate(frame, {1, 0, 0}));
      };
      const Fixed turned = turn_of(link.second, 1) - (link.to_world() ? 0 : turn_of(link.first, 0));
      joint.angle = stance_of(state_, joint).twist(joint.angle + turned);
    }
    if (traits.breaking_force || traits.breaking_torque) {
      const JointState now = describe(state_, joint);
      if (exceeds(now.force, traits.breaking_force) || exceeds(now.torque, traits.breaking_torque)) {
        state_.broken_joints.push_back({joint_id(state_, joint.index), now.a, now.b, now.anchor});
      }
    }
  }
  std::ranges::sort(state_.broken_joints, {}, &BrokenJoint::joint);
}

void Step::break_joints() {
  for (const BrokenJoint& broken : state_.broken_joints) {
    erase_joint(state_, index_of(broken.joint));
  }
}

}  // namespace pawl
