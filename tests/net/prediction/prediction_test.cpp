#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "net/prediction/rig.hpp"

namespace pawl::net {
namespace {

TEST(Prediction, TheLocalPlayerAnswersWithinAFrameAt150Milliseconds) {
  for (const Duration frame : {16'667us, 6'944us, 17'100us, 33'333us}) {
    for (const std::uint32_t tick_rate : {60U, 240U}) {
      // The link's safety margin and its jitter come on top of the round trip.
      Rig rig({.round_trip = 150ms + 40ms, .jitter = 40ms, .frame = frame, .tick_rate = tick_rate});
      rig.other = [](TickNumber tick) { return tick % 3 == 0 ? walk() : Intent{}; };
      rig.run(3s);
      const TickNumber pressed = rig.next_input;
      rig.own = during(pressed, 9999, walk());
      while (rig.next_input == pressed) {
        rig.frame();
      }
      const Time given = rig.now;
      while (rig.x(own_seat) == 0) {
        rig.frame();
      }
      EXPECT_LE(rig.now - given, frame) << frame.count() << " us frames, " << tick_rate << " Hz";
      EXPECT_EQ(rig.prediction.input_delay(), 0U);
    }
  }
}

TEST(Prediction, RightGuessesAreNotSimulatedAgain) {
  Rig rig;
  rig.own = [](TickNumber tick) { return tick % 7 == 0 ? shoot() : walk(); };
  rig.other = during(0, 9999, walk());
  rig.run(1s);
  const int before = rig.meter.steps;
  rig.run(1s);
  EXPECT_EQ(rig.meter.steps - before, 60 + 60);  // Once predicted, and once confirmed.
}

TEST(Prediction, RepeatsOthersInputsAndNeverTheirCommands) {
  Rig rig;
  rig.other = [](TickNumber tick) { return Intent{.input = {1}, .commands = at(30, teleport())(tick).commands}; };
  while (rig.confirmed.tick() < 31) {
    rig.frame();
  }
  Frame frame;
  rig.prediction.predicted(rig.now, rig.confirmed).present(frame);
  EXPECT_EQ(frame.tick, rig.next_input);
  EXPECT_GT(frame.tick, 31U + 5U);
  EXPECT_EQ(frame.find(item_of(other_seat))->pose.position.x, stride * (frame.tick - 1) + leap);
}

TEST(Prediction, CostsNothingUnlessItIsWatched) {
  Rig rig;
  rig.other = [](TickNumber tick) { return tick % 2 == 0 ? walk() : Intent{}; };
  rig.run(1s);
  rig.watching = false;
  const int uncounted = rig.meter.steps - static_cast<int>(rig.confirmed.tick());
  rig.run(3s);
  EXPECT_EQ(rig.meter.steps - static_cast<int>(rig.confirmed.tick()), uncounted);
  rig.watching = true;
  rig.run(100ms);
  EXPECT_GE(rig.view.current->tick + 1, rig.next_input);
}

TEST(Prediction, ACorrectionIsSpreadOverFramesAndEndsAtTheTruth) {
  Rig rig;
  rig.other = during(60, 80, walk());  // Each end is learnt nine strides late.
  rig.run(500ms);
  Pose last = rig.seen(other_seat);
  rig.run(2500ms, [&] {
    const Pose pose = rig.seen(other_seat);
    EXPECT_LT(abs(pose.position.x - last.position.x), 3 * stride);
    EXPECT_LT(abs((pose.rotation * inverse(last.rotation)).y), sin(3 * stride / 2));
    last = pose;
  });
  EXPECT_EQ(last, (Pose{{20 * stride, 0, 0}, Quaternion::from_axis_angle({0, 1, 0}, 20 * stride)}));
}

TEST(Prediction, ATeleportIsNeverSmeared) {
  Rig rig({.frame = 7ms});
  rig.own = at(50, teleport());
  rig.other = at(70, teleport());
  std::set<Fixed> places;
  rig.run(2s, [&] { places.insert({rig.x(own_seat), rig.x(other_seat)}); });
  EXPECT_EQ(places, (std::set<Fixed>{0, leap}));
}

TEST(Prediction, ALongLinkAddsOnlyTheDelayThatItMust) {
  Rig rig({.round_trip = 500ms});
  rig.run(4s);
  EXPECT_NEAR(rig.prediction.input_delay(), (0.5 - 0.3) * 60, 1);
  EXPECT_LE(rig.prediction.rollback_depth(), 18U);
  rig.link.round_trip = 100ms;
  rig.run(5s);
  EXPECT_EQ(rig.prediction.input_delay(), 0U);
}

TEST(Prediction, DearStepsAddDelayUntilARollbackFitsInAFrame) {
  Rig rig;
  rig.other = [](TickNumber tick) { return tick % 2 == 0 ? walk() : Intent{}; };
  rig.meter.step_cost = 2ms;
  rig.run(2s);
  rig.run(2s, [&] { EXPECT_LE(rig.view_cost, 8ms); });
  rig.watching = false;
  rig.frame();
  EXPECT_EQ(rig.prediction.rollback_depth(), 4U);
  EXPECT_NEAR(rig.prediction.input_delay(), 9 - 4, 1);
}

TEST(Prediction, ACostNearTheLimitDoesNotMakeTheDelaySwing) {
  Rig rig;
  rig.other = [](TickNumber tick) { return tick % 2 == 0 ? walk() : Intent{}; };
  rig.meter.step_cost = 1700us;
  rig.run(3s);
  const std::uint32_t settled = rig.prediction.input_delay();
  for (const Duration cost : {1500us, 1700us, 1400us, 1700us}) {
    rig.meter.step_cost = cost;
    rig.run(2s, [&] { EXPECT_EQ(rig.prediction.input_delay(), settled); });
  }
}

TEST(Prediction, StopsWhenOneStepIsTooDearAndComesBackWhenItIsNot) {
  Rig rig;
  rig.meter.step_cost = 10ms;
  rig.run(3s);
  const int before = rig.meter.steps;
  rig.run(1s, [&] { EXPECT_LE(rig.view.current->tick, rig.confirmed.tick()); });
  EXPECT_LE(rig.meter.steps - before, 60 + 4);
  rig.meter.step_cost = 100us;
  rig.run(6s);
  EXPECT_EQ(rig.prediction.input_delay(), 0U);
}

TEST(Prediction, ThePictureStopsInAnOutageAndNeverGoesBack) {
  Rig rig;
  rig.own = during(0, 9999, walk());
  rig.run(1s);
  rig.link.round_trip = 2s;
  rig.frame();
  rig.link.round_trip = 150ms;
  Fixed last = 0;
  rig.run(7s, [&] {
    EXPECT_LE(rig.prediction.rollback_depth(), 27U);
    EXPECT_GE(rig.x(own_seat), last);
    last = rig.x(own_seat);
  });
  EXPECT_EQ(rig.prediction.input_delay(), 0U);
}

TEST(Prediction, ABreakInTheInputsLeavesNoDelayBehind) {
  Rig rig;
  rig.run(1s);
  rig.link.playing = false;
  rig.run(2s);
  rig.link.playing = true;
  rig.run(50ms);
  EXPECT_EQ(rig.view.current->tick, rig.next_input);
}

TEST(Prediction, ASpectatorSeesConfirmedTicksAtAnEvenPace) {
  Rig rig({.jitter = 60ms, .playing = false});
  rig.other = during(0, 9999, walk());
  rig.run(3s);
  Fixed last = rig.x(other_seat);
  int uneven = 0;
  rig.run(5s, [&] {
    uneven += abs(rig.x(other_seat) - last - stride) > stride / 8 ? 1 : 0;
    last = rig.x(other_seat);
    EXPECT_LE(rig.confirmed.tick() - rig.view.current->tick, 5U);
  });
  EXPECT_LE(uneven, 300 / 50);
  EXPECT_EQ(rig.meter.steps, static_cast<int>(rig.confirmed.tick()));
}

TEST(Prediction, ARepairIsSmoothedLikeARollback) {
  Rig rig;
  rig.run(1s);
  Simulation repaired(World(), Walkers(rig.meter));
  repaired.step({.changes = {{.seat = own_seat}, {.seat = other_seat}}});
  while (repaired.tick() < rig.confirmed.tick()) {
    repaired.step({.intents = {{own_seat, during(1, 9, walk())(repaired.tick())}}});
  }
  rig.confirmed = repaired;
  rig.prediction.replace(rig.confirmed);
  rig.frame();
  EXPECT_LT(rig.x(own_seat), 2 * stride);
  rig.run(1s);
  EXPECT_EQ(rig.x(own_seat), 8 * stride);
}

}  // namespace
}  // namespace pawl::net
