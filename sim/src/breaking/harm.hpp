// The ways in which bodies come to harm, and what follows.
#pragma once

#include "breaking/breaking_state.hpp"

namespace pawl::wrecking {

/// Takes the event's amount from its body, if that still exists and has health. At 0 it breaks, or its fuse is lit.
void hurt(World& world, Breaking& breaking, DamageEvent event);
/// Removes a body that has health, and leaves its fragments.
void destroy(World& world, Breaking& breaking, BodyId body);
/// The definition must be sound.
void blast(World& world, Breaking& breaking, const ExplosionDef& definition);

// These read what the rigid bodies did in this step.
void take_hits(World& world, Breaking& breaking);
void bear_loads(World& world, Breaking& breaking);

}  // namespace pawl::wrecking
