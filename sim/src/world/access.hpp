// The rigid state of a World, for code that should not depend on a step's buffers.
#pragma once

#include "world/state.hpp"

namespace pawl {

WorldState& state_of(World& world);
const WorldState& state_of(const World& world);

}  // namespace pawl
