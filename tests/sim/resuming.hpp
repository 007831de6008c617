#pragma once

#include <gtest/gtest.h>

#include "pawl/sim/world.hpp"

namespace pawl::testing {

/// At every tick, a loaded snapshot and a rolled-back copy step to the same state as the original. They then have the
/// same future, by induction over the ticks.
inline void expect_resumable(World world, int ticks) {
  World copy;
  for (int tick = 0; tick < ticks; ++tick) {
    World loaded = World::load(world.save());
    ASSERT_EQ(loaded.hash(), world.hash()) << "on loading tick " << tick;
    copy = world;
    world.step();
    loaded.step();
    copy.step();
    ASSERT_EQ(loaded.hash(), world.hash()) << "a step after loading tick " << tick;
    ASSERT_EQ(copy.hash(), world.hash()) << "a step after copying tick " << tick;
    copy.step();
  }
}

}  // namespace pawl::testing
