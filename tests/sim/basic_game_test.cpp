#include "pawl/sim/basic_game.hpp"

#include <gtest/gtest.h>

namespace pawl::testing {
namespace {

/// Counts each seat's steps. Its bots send a number from their generators.
class StepCounter final : public BasicGame<StepCounter> {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {"step counter"}; }
  void fields(Fields& field) override { field("steps", steps); }
  void join(World& /*world*/, Seat /*seat*/) override {}
  void leave(World& /*world*/, Seat /*seat*/) override {}
  void step(World& /*world*/, std::span<const SeatIntent> seats) override {
    for (const SeatIntent& each : seats) {
      ++steps[each.seat];
    }
  }
  [[nodiscard]] Intent play_bot(const Simulation& /*match*/, Seat /*seat*/, Random& random) const override {
    return {.input = pack(Random(random.next()))};
  }

  PerSeat<std::uint32_t> steps;
};

TEST(BasicGame, CopiesAndSnapshotsKeepEachSeatsValue) {
  Simulation match{World(), StepCounter()};
  match.step({.changes = {{.seat = Seat{63}}}});
  match.step({.changes = {{.seat = Seat{0}}}});
  for (const Simulation& other : {match, Simulation::load(match.save(), StepCounter())}) {
    const auto& steps = dynamic_cast<const StepCounter&>(other.game()).steps;
    EXPECT_EQ(steps[Seat{0}], 1U);
    EXPECT_EQ(steps[Seat{63}], 2U);
    EXPECT_THROW(steps[Seat{64}], std::out_of_range);
  }
}

TEST(BasicGame, BotsWaitForTheirSeatsAndDifferBySeatAndSeed) {
  Simulation match{World(), StepCounter()};
  const auto play = [&](Seat seat, std::uint64_t seed) { return StepCounter().make_bot(seat, seed)->play(match); };
  EXPECT_EQ(play(Seat{0}, 1), Intent{});
  match.step({.changes = {{.seat = Seat{0}}, {.seat = Seat{1}}}});
  EXPECT_EQ(play(Seat{0}, 1), play(Seat{0}, 1));
  EXPECT_NE(play(Seat{0}, 1), play(Seat{1}, 1));
  EXPECT_NE(play(Seat{0}, 1), play(Seat{0}, 2));
  EXPECT_NE(play(Seat{1}, 1), play(Seat{0}, 2));
}

TEST(BasicGame, TheStickFollowsTheCameraAndIsNoFasterDiagonally) {
  constexpr Fixed error = 0.000001_fx;
  EXPECT_EQ(move_direction({.forward = 0.5_fx}), (Vector3{0, 0, -0.5_fx}));
  EXPECT_LT(length(move_direction({.forward = 1, .yaw = pi / 2, .pitch = 1}) - Vector3{-1, 0, 0}), error);
  EXPECT_LT(length(move_direction({.right = 1, .yaw = pi / 2}) - Vector3{0, 0, -1}), error);
  EXPECT_LT(abs(length(move_direction({.right = 1, .forward = 1})) - 1), error);
}

}  // namespace
}  // namespace pawl::testing
