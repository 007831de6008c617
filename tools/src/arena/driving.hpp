// Any body on a motorised wheel is a vehicle. Its driver stands on top, and can be thrown off.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// Returns whether there was a vehicle with no driver within reach or underfoot.
bool board(World& world, const Battle& battle, Fighter& fighter);
bool is_driving(const World& world, const Fighter& fighter);
/// Steers towards the wished direction, and backs up if that is behind. With none, it brakes.
void drive(World& world, const Fighter& fighter, const Vector3& wished_velocity);
/// Leaves the brakes on. It does nothing to one who is on foot.
void alight(World& world, Fighter& fighter);

}  // namespace pawl::arena
