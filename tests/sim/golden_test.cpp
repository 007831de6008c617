// The same bits on every compiler, machine and kernel. A change that alters a hash here must raise physics_revision.
#include <gtest/gtest.h>

#include "sim/sample_worlds.hpp"
#include "sim/samples/samples.hpp"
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

TEST(Golden, Revision) { EXPECT_EQ(physics_revision, 3U); }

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

TEST(Golden, Pyramid) { expect_golden(pyramid(12), 60, step, "5e8be55d7e810aa0 9b69786350d758f9"); }

TEST(Golden, Extremes) { expect_golden(extremes(), 480, step, "b0871031c4a459db b56a8e1b07a24c63"); }

TEST(Golden, Jumble) {
  const auto advance = [](World& world, const Execution& execution) {
    meddle(world);
    world.step(execution);
  };
  expect_golden(jumble(1, 60), 300, advance, "6921b06241ab3892 deae8b1b9e96c99b");
}

TEST(Golden, Breaking) { expect_golden(breaking_sample(), 180, step, "ceb0c7f65bf2f59b 0b22a4c41d29260e"); }

TEST(Golden, Characters) { expect_golden(characters_sample(), 180, step, "aa155760e8fcc66b 74d1403e7e74f80c"); }

TEST(Golden, Joints) { expect_golden(joints_sample(), 180, step, "975f2777714c3b94 2a5560cd3189c7fd"); }

TEST(Golden, Mechanisms) { expect_golden(mechanisms_sample(), 180, step, "c7a795ee3a35ae8c b3adcc11b81e8acc"); }

TEST(Golden, Platforms) { expect_golden(platforms_sample(), 180, step, "c0a47f976291af58 334be4258410bb3e"); }

TEST(Golden, Projectiles) { expect_golden(projectiles_sample(), 180, step, "61c4ae1004bbb3d2 0f4002800f23d87b"); }

TEST(Golden, Senses) {
  const auto advance = [](World& world, const Execution& execution) {
    note_senses(world);
    world.step(execution);
  };
  expect_golden(senses_sample(), 90, advance, "2f951820fa5d1daa 3ca9d3115933e828");
}

TEST(Golden, Water) { expect_golden(water_sample(), 180, step, "14f14e693231587d b306581ca5748b22"); }

TEST(Golden, Match) {
  Simulation start(jumble(2, 10), Marbles());
  start.step({.changes = {{.seat = Seat{0}, .name = "Zo\xc3\xab"}, {.seat = Seat{2}}}});
  const auto advance = [](Simulation& simulation, const Execution& execution) {
    const Intent intent = simulation.game().make_bot(Seat{2}, simulation.tick())->play(simulation);
    // Going through a snapshot each tick tests loading on this machine too.
    simulation = Simulation::load(simulation.save(), Marbles());
    simulation.step({.intents = {{Seat{2}, intent}}}, execution);
  };
  expect_golden(start, 100, advance, "74ae15309e4da8e1 12014a5054c96adc");
}

}  // namespace
}  // namespace pawl::testing
