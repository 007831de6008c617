#pragma once

#include "pawl/sim/frame.hpp"
#include "world/state.hpp"

namespace pawl {

/// Adds a line for each distance joint, which has nothing else to show for itself, and an effect for each break.
void present_joints(const WorldState& state, Frame& frame);

}  // namespace pawl
