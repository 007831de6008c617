#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// The player with the most points. Null if two share that score, or if it is 0.
const Fighter* leader_of(const Battle& battle);

/// Ends the round once it has a winner, and starts the next after the break.
void keep_time(World& world, Battle& battle);

}  // namespace pawl::arena
