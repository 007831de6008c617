// Grabbing, carrying, throwing and kicking.
#pragma once

#include <vector>

#include "arena/battle.hpp"

namespace pawl::arena {

/// The dynamic bodies that a living fighter's hands can get at, nearest first.
std::vector<BodyId> within_reach(const World& world, const Fighter& fighter);
bool can_lift(const World& world, BodyId body);

void grab(const World& world, const Battle& battle, Fighter& fighter);
/// Pulls the load towards its place, or drops it.
void carry(World& world, Fighter& fighter);
void throw_load(World& world, Battle& battle, Fighter& fighter);
void kick(World& world, Battle& battle, Fighter& fighter);

/// Of whatever is thrown with this aim.
Vector3 throwing_velocity(const Aim& aim);
/// Sends a dynamic body away and a little up, at `speed` unless that takes more than `impulse`, and claims it.
void knock(World& world, Battle& battle, const Fighter& fighter, BodyId body, Fixed speed, Fixed impulse);

}  // namespace pawl::arena
