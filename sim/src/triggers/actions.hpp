#pragma once

#include "pawl/sim/action.hpp"

namespace pawl {

/// Throws DefinitionError for an action that could not be performed in any world.
void check_action(const Action& action);

}  // namespace pawl
