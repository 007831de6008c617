// Any body on a motorised wheel is a vehicle. Its driver stands on top, welded to it.
#pragma once

#include "arena/avatar.hpp"

namespace pawl::arena {

/// Returns whether there was a vehicle with no driver within reach or underfoot.
bool board(World& world, Avatar& avatar);
bool is_driving(const World& world, const Avatar& avatar);
/// Steers towards the wished direction, and backs up if that is behind. With none, it brakes.
void drive(World& world, const Avatar& avatar, const Vector3& wished_velocity);
/// Leaves the brakes on, and stands the player up. It does nothing to one who is on foot.
void alight(World& world, Avatar& avatar);

}  // namespace pawl::arena
