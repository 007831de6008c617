// For loading. Putting each of many joints in its place would move all those after it every time.
#pragma once

#include "joints/joint_table.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

/// As add_joint, between bodies that are awake. Until `sort_joints`, joints may only be added so, or steered.
JointId add_unsorted_joint(World& world, const JointDef& definition);
JointId append_joint(WorldState& state, JointTraits traits);
/// As note_moorings, until `sort_joints`.
void append_moorings(WorldState& state, const Joint& joint);

void sort_joints(World& world);
void sort_joints(WorldState& state);

}  // namespace pawl
