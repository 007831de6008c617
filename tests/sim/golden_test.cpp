// The same bits on every compiler, machine and kernel. A change that alters a hash here must raise physics_revision.
#include <gtest/gtest.h>

#include "sim/sample_worlds.hpp"
#include "state/hashing.hpp"

namespace pawl::testing {
namespace {

std::string text_of(std::uint64_t hash) { return to_string(Hash{hash}); }

/// The hash of every tick's hash, and that of the last snapshot's bytes.
template <class State, class Advance>
void expect_golden(const State& start, int ticks, const Advance& advance, const std::string& expected) {
  for (const Kernel kernel : available_kernels()) {
    State state = start;
    std::uint64_t history = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      advance(state, Execution{kernel});
      history = hash_words({history, static_cast<std::uint64_t>(state.hash())});
    }
    const Bytes snapshot = state.save();
    EXPECT_EQ(text_of(history) + " " + text_of(hash_bytes(snapshot.data(), snapshot.size())), expected)
        << to_string(kernel);
  }
}

void step(World& world, const Execution& execution) { world.step(execution); }

TEST(Golden, Revision) { EXPECT_EQ(physics_revision, 2U); }

TEST(Golden, Numbers) {
  Random random(1);
  std::uint64_t history = 0;
  const auto any = [&] {
    const auto bits = static_cast<std::int64_t>(random.next());
    return Fixed::from_raw(bits >> random.below(64));
  };
  for (int trial = 0; trial < 5'000; ++trial) {
    const Vector3 v{any(), any(), any()};
    for (const Fixed result :
         {v.x * v.y, v.x / v.y, v.x + v.y, sqrt(v.x), sin(v.x), cos(v.x), atan2(v.x, v.y), asin(v.x), exp(v.x),
          length(v), normalized(v).x, dot(v, v), (Scaled(v.x) * v.y / v.z + v.y).to_fixed()}) {
      history = hash_words({history, static_cast<std::uint64_t>(result.raw())});
    }
  }
  EXPECT_EQ(text_of(history), "ae50d3a9af43a901");
}

TEST(Golden, Pyramid) { expect_golden(pyramid(12), 60, step, "1399b07613275c11 4dba041c0e92eae5"); }

TEST(Golden, Extremes) { expect_golden(extremes(), 480, step, "c49b67b35d063742 8d156bb33886c7c3"); }

TEST(Golden, Jumble) {
  const auto advance = [](World& world, const Execution& execution) {
    meddle(world);
    world.step(execution);
  };
  expect_golden(jumble(1, 60), 300, advance, "6df3dac2bad9fb9a 747b930c6afdd60b");
}

TEST(Golden, Match) {
  Simulation start(jumble(2, 10), Marbles());
  start.step({.changes = {{.seat = Seat{0}, .name = "Zo\xc3\xab"}, {.seat = Seat{2}}}});
  const auto advance = [](Simulation& simulation, const Execution& execution) {
    const Intent intent = simulation.game().make_bot(Seat{2}, simulation.tick())->play(simulation);
    // Going through a snapshot each tick tests loading on this machine too.
    simulation = Simulation::load(simulation.save(), Marbles());
    simulation.step({.intents = {{Seat{2}, intent}}}, execution);
  };
  expect_golden(start, 100, advance, "a92a13822487239e 5d11d1cc5c48899f");
}

}  // namespace
}  // namespace pawl::testing
