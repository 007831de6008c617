// The effects that are there to be heard. They follow from the state, and are no part of it.
#pragma once

#include "pawl/sim/frame.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

/// Adds the last step's impacts, slides, landings, footsteps and doors.
void present_sounds(const World& world, Frame& frame);

}  // namespace pawl
