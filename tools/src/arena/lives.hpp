// Fighters come, die and come back.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

void seat_player(World& world, Battle& battle, Seat seat);
void unseat_player(World& world, Battle& battle, Seat seat);
/// Adds a guard or a boss, who appears at its post now, some time after each death, and in each new round.
/// Gives nobody once there are `max_guards`.
FighterId enlist(World& world, Battle& battle, Role role, const Vector3& post);

/// Gives the fighter a new body and a whole life, whether it was dead or not.
void respawn(World& world, Battle& battle, Fighter& fighter);
/// Turns those with no life left into ragdolls, and credits their killers.
void bury_the_dead(World& world, Battle& battle);
/// Brings back those whose time has come, and takes old corpses away.
void raise_the_dead(World& world, Battle& battle);
/// For a new round: restores the level, and gives everyone a new life and no score.
void start_afresh(World& world, Battle& battle);

}  // namespace pawl::arena
