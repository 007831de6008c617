// The noises of feet, doors and cans. Weapons make their own.
#pragma once

#include "arena/battle.hpp"
#include "pawl/sim/character.hpp"

namespace pawl::arena {

/// Advances the stride of a fighter who is on the ground.
void take_steps(const World& world, Battle& battle, Fighter& fighter, const CharacterStatus& status);
/// Notes the doors, cans and blasts of the last step.
void listen_to_the_level(const World& world, Battle& battle);

}  // namespace pawl::arena
