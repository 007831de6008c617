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

bool Step::is_overrun(const Participant& a, const Participant& b) const {
  return a.dynamic != b.dynamic && overruns(world_, (a.dynamic ? b : a).index, (a.dynamic ? a : b).index);
}

void Step::link_joints() {
  work_.joint_links.clear();
  work_.joined.clear();
  const Fixed fastest = tuning::fastest_jointed_turn * (state_.definition.tick_rate * tuning::substeps);
  const Fixed most_steering = tuning::steering_speed * seconds_;
  for (Joint& joint : state_.joints) {
    const JointProperties& properties = *state_.joint_slots[joint.index].properties;
    const JointDigest& digest = properties.digest;
    const std::uint32_t second = enlist(joint.b);
    const std::uint32_t first = joint.a == no_body ? second : enlist(joint.a);
    const Bond bond{
        {first, second}, first != second && work_.participants[first].dynamic, work_.participants[second].dynamic};
    work_.joint_links.push_back({bond, digest.kind, digest.breaks, &properties});
    if (!digest.collides) {
      work_.joined.push_back(joint.key());
    }
    const bool driven = digest.drives || joint.steering != digest.steering;
    joint.steering += std::clamp(digest.steering - joint.steering, -most_steering, most_steering);
    for (const std::uint32_t position : {first, second}) {
      Participant& body = work_.participants[position];
      if (body.dynamic && length_bound(body.spin) > fastest) {
        body.spin = limited(body.spin, fastest);
      }
      if (driven) {
        body.stirred = true;
      }
    }
  }
  team_.each(state_.joints.size(), grains::joints, [this](std::size_t position) {
    JointLink& link = work_.joint_links[position];
    link.range_bits =
        static_cast<std::int16_t>(JointSolver::range_bits(state_.joints[position], link, work_.participants));
  });
}

void Step::settle_joints() {
  work_.broken_collector.collect(team_, state_.joints.size(), grains::joints, state_.broken_joints,
                                 [this](Portion portion, auto& broken) {
                                   for (std::size_t position = portion.begin; position < portion.end; ++position) {
                                     settle_joint(position, broken);
                                   }
                                 });
  std::ranges::sort(state_.broken_joints, {}, &BrokenJoint::joint);
}

/// Counts the turns of a hinge or wheel, and notes a joint that carried too much.
void Step::settle_joint(std::size_t position, std::vector<BrokenJoint>& broken) {
  Joint& joint = state_.joints[position];
  const JointLink& link = work_.joint_links[position];
  const JointTraits& traits = link.properties->traits;
  if (link.kind == JointKind::hinge || link.kind == JointKind::wheel) {
    const auto turn_of = [&](std::uint32_t body, std::size_t end) {
      const Quaternion& frame = link.properties->ends[end].rotation;
      return dot(work_.participants[body].turn, rotate(frame, {1, 0, 0}));
    };
    const Fixed turned = turn_of(link.second, 1) - (link.to_world() ? 0 : turn_of(link.first, 0));
    joint.angle = stance_of(state_, joint).twist(joint.angle + turned);
  }
  if (link.breaks) {
    const JointState now = describe(state_, joint);
    if (exceeds(now.force, traits.breaking_force) || exceeds(now.torque, traits.breaking_torque)) {
      broken.push_back({joint_id(state_, joint.index), now.a, now.b, now.anchor});
    }
  }
}

void Step::break_joints() {
  for (const BrokenJoint& broken : state_.broken_joints) {
    erase_joint(state_, index_of(broken.joint));
  }
}

}  // namespace pawl
