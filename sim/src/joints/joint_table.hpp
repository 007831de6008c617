// Joints in a world's state. Only these functions add, change and remove them.
#pragma once

#include <vector>

#include "joints/stance.hpp"
#include "world/state.hpp"

namespace pawl {

constexpr std::uint32_t index_of(JointId joint) {
  return static_cast<std::uint32_t>(static_cast<std::uint64_t>(joint) >> 32);
}
JointId joint_id(const WorldState& state, std::uint32_t index);

// These three throw DefinitionError, and then change nothing.
std::shared_ptr<const JointProperties> properties_for(const WorldState& state, JointTraits traits);
JointId insert_joint(WorldState& state, JointTraits traits);
void change_joint(WorldState& state, std::uint32_t index, JointTraits traits);
void erase_joint(WorldState& state, std::uint32_t index);

/// Enters the joint among those that a static or kinematic body holds, if one does.
void note_moorings(WorldState& state, const Joint& joint);
/// Wakes what is joined to a static or kinematic body.
void wake_moored(WorldState& state, std::uint32_t body);
/// Their indices, in order.
std::vector<std::uint32_t> joints_holding(const WorldState& state, std::uint32_t body);
/// After a body was redefined. The joints must be awake, and those that no longer make sense are removed.
void refit_joints(WorldState& state, std::span<const std::uint32_t> indices);

/// Awake or asleep.
const Joint& joint_at(const WorldState& state, std::uint32_t index);
/// Whether an awake joint keeps the two bodies from colliding.
bool are_joined(const WorldState& state, PairKey pair);

Stance stance_of(const WorldState& state, const Joint& joint);
JointState describe(const WorldState& state, const Joint& joint);

}  // namespace pawl
