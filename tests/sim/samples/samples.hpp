// A small world for each topic, which uses its features within 180 ticks. They are built in integers.
#pragma once

#include "pawl/sim/world.hpp"

namespace pawl::testing {

World breaking_sample();
World characters_sample();
World joints_sample();
World mechanisms_sample();
World platforms_sample();
World projectiles_sample();
World senses_sample();
World water_sample();

/// Asks what each character sees and hears, and stirs the answers into the world's generator, so that they are hashed.
void note_senses(World& world);

}  // namespace pawl::testing
