// The public functions on joints that exist.
#include <algorithm>

#include "dynamics/participant.hpp"
#include "joints/joint_table.hpp"
#include "joints/joint_tuning.hpp"
#include "world/access.hpp"

namespace pawl {
namespace {

std::uint32_t checked_index(const World& world, JointId joint) {
  if (!contains(world, joint)) {
    throw InputError("no joint has the id " + std::to_string(static_cast<std::uint64_t>(joint)));
  }
  return index_of(joint);
}

const JointTraits& traits_of(const World& world, JointId joint) {
  return state_of(world).joint_slots[checked_index(world, joint)].properties->traits;
}

template <class Member>
void change(World& world, JointId joint, Member JointTraits::* member, const Member& value) {
  JointTraits traits = traits_of(world, joint);
  traits.*member = value;
  change_joint(state_of(world), index_of(joint), std::move(traits));
}

}  // namespace

bool contains(const World& world, JointId joint) {
  const WorldState& state = state_of(world);
  const std::uint32_t index = index_of(joint);
  return index < state.joint_slots.size() && state.joint_slots[index].properties && joint_id(state, index) == joint;
}

std::vector<JointId> joints(const World& world) {
  const WorldState& state = state_of(world);
  std::vector<JointId> all;
  for (std::uint32_t index = 0; index < state.joint_slots.size(); ++index) {
    if (state.joint_slots[index].properties) {
      all.push_back(joint_id(state, index));
    }
  }
  return all;
}

std::optional<JointId> find_joint(const World& world, std::string_view name) {
  const std::vector<JointId> all = joints(world);
  const auto found = std::ranges::find_if(all, [&](JointId joint) { return traits_of(world, joint).name == name; });
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::vector<JointId> joints_of(const World& world, BodyId body) {
  const WorldState& state = state_of(world);
  std::vector<JointId> found;
  std::ranges::transform(joints_holding(state, index_of(state, body)), std::back_inserter(found),
                         [&](std::uint32_t index) { return joint_id(state, index); });
  return found;
}

std::vector<BodyId> joined_bodies(const World& world, BodyId body) {
  const WorldState& state = state_of(world);
  const auto& island = state.slots[index_of(state, body)].island;
  std::vector<Link> ties;
  for (const Joint& joint : island ? island->joints : state.joints) {
    if (joint.a != no_body && state.properties_of(joint.a).is_dynamic() && state.properties_of(joint.b).is_dynamic()) {
      ties.insert(ties.end(), {{joint.a, joint.b}, {joint.b, joint.a}});
    }
  }
  std::ranges::sort(ties);
  std::vector<bool> followed(ties.size());
  std::vector<BodyId> found{body};
  for (std::size_t next = 0; next < found.size(); ++next) {
    auto tie = std::ranges::lower_bound(ties, found[next].index, {}, &Link::first);
    for (; tie != ties.end() && tie->first == found[next].index; ++tie) {
      const auto position = static_cast<std::size_t>(tie - ties.begin());
      if (followed[position]) {
        break;
      }
      followed[position] = true;
      found.push_back(state.id_of(tie->second));
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::span<const BrokenJoint> broken_joints(const World& world) { return state_of(world).broken_joints; }

void remove_joint(World& world, JointId joint) { erase_joint(state_of(world), checked_index(world, joint)); }

JointState joint_state(const World& world, JointId joint) {
  return describe(state_of(world), joint_at(state_of(world), checked_index(world, joint)));
}

std::optional<Motor> motor_of(const World& world, JointId joint) { return traits_of(world, joint).motor; }

void set_limits(World& world, JointId joint, const std::optional<JointLimits>& limits) {
  change(world, joint, &JointTraits::limits, limits);
}

void set_motor(World& world, JointId joint, const std::optional<Motor>& motor) {
  change(world, joint, &JointTraits::motor, motor);
}

void set_spring(World& world, JointId joint, const std::optional<Spring>& spring) {
  change(world, joint, &JointTraits::spring, spring);
}

void set_motor_speed(World& world, JointId joint, Fixed speed) {
  if (const std::optional<Motor> motor = motor_of(world, joint)) {
    set_motor(world, joint, Motor{std::clamp(speed, -limits::motor_speed, limits::motor_speed), motor->max_force});
  }
}

void set_steering(World& world, JointId joint, Fixed angle) { change(world, joint, &JointTraits::steering, angle); }

}  // namespace pawl
