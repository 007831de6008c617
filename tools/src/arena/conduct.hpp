#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// Carries out one tick's orders: call it once a tick for each fighter. The dead do nothing.
/// It adds to the battle's noises and cues, and never adds or removes a fighter.
void obey(World& world, Battle& battle, Fighter& fighter, const Orders& orders);

}  // namespace pawl::arena
