// Things to walk over, and the weather, which one of them changes.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

inline bool is_there(const World& world, const Pickup& pickup) { return world.tick() >= pickup.back_at; }
/// A player leaves what is of no use, and guards leave everything.
bool has_use_for(const Fighter& fighter, Pickup::Kind kind);
void collect_pickups(World& world, Battle& battle);

/// Whether the first pool is frozen.
bool is_frosty(const World& world);
/// Freezes all water, or melts it, unless that has just been done.
void change_weather(World& world, Battle& battle);

}  // namespace pawl::arena
