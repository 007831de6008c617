// The dead, as ragdolls.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// Puts a ragdoll where a living fighter is, with its momentum. The oldest corpse makes room if need be.
void leave_corpse(World& world, Battle& battle, const Fighter& fighter);
void remove_oldest_corpse(World& world, Battle& battle);

}  // namespace pawl::arena
