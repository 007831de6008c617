#include <gmock/gmock.h>

#include <string>

#include "net/prediction/rig.hpp"

namespace pawl::net {
namespace {

using testing::ElementsAre;
using Mark = Match::MarkedEffect::Mark;

/// Such as "fresh predicted 31".
std::vector<std::string> story(const Rig& rig) {
  std::vector<std::string> lines;
  lines.reserve(rig.reports.size());
  for (const Match::MarkedEffect& report : rig.reports) {
    const std::array names{"predicted ", "confirmed ", "cancelled "};
    lines.push_back(std::string(report.fresh ? "fresh " : "") + names.at(static_cast<std::size_t>(report.mark)) +
                    std::to_string(report.tick));
  }
  return lines;
}

TEST(PredictedEffects, OnesOwnIsPredictedOnceThroughManyRollbacksAndThenConfirmed) {
  Rig rig;
  rig.own = at(30, shoot());
  rig.other = [](TickNumber tick) { return tick > 18 && tick < 36 && tick % 2 == 0 ? walk() : Intent{}; };
  rig.run(2s);
  std::erase_if(rig.reports, [](const auto& report) { return report.effect.source == bell; });
  EXPECT_THAT(story(rig), ElementsAre("fresh predicted 31", "confirmed 31"));
}

TEST(PredictedEffects, AnothersComesOnceAsConfirmedAndIsStillDrawn) {
  Rig rig;
  rig.other = at(30, shoot());
  rig.run(2s);
  EXPECT_THAT(story(rig), ElementsAre("fresh confirmed 31"));
  EXPECT_EQ(std::ranges::count_if(rig.drawn, [](const auto& entry) { return entry.second > 0; }), 1);
}

TEST(PredictedEffects, OneThatARollbackMovesEarlierIsNotRepeated) {
  Rig rig;
  rig.own = during(30, 50, walk());
  rig.other = during(35, 37, walk());
  rig.run(2s);
  EXPECT_THAT(story(rig), ElementsAre("fresh predicted 40", "confirmed 40"));
}

TEST(PredictedEffects, ACommandThatTheHostAppliesLateIsNotRepeated) {
  for (const TickNumber lateness : {1U, 2U, 15U}) {
    Rig rig;
    rig.own = at(30, shoot());
    rig.host_edit = [&](TickNumber number, Tick& tick) { tick.intents[0].intent = at(30 + lateness, shoot())(number); };
    rig.run(2s);
    EXPECT_THAT(story(rig), ElementsAre("fresh predicted 31", "confirmed 31")) << lateness;
  }
}

TEST(PredictedEffects, OneThatNeverHappensIsCancelled) {
  Rig rig;
  rig.other = during(30, 39, walk());  // It stops one stride short of the bell.
  rig.run(2s);
  EXPECT_THAT(story(rig), ElementsAre("fresh predicted 40", "cancelled 40"));
}

TEST(PredictedEffects, APauseDoesNotRepeatTheLastOne) {
  Rig rig;
  rig.other = at(30, shoot());
  rig.host_edit = [](TickNumber number, Tick& tick) { tick.paused = number > 30 && number < 70; };
  rig.run(2s);
  EXPECT_THAT(story(rig), ElementsAre("fresh confirmed 31"));
}

TEST(PredictedEffects, ThoseBeyondTheEndAreCancelled) {
  Rig rig;
  rig.own = at(57, shoot());
  rig.run(1s);
  rig.prediction.finish();
  rig.look();
  EXPECT_THAT(story(rig), ElementsAre("fresh predicted 58", "cancelled 58"));
  EXPECT_EQ(rig.view.current->tick, rig.confirmed.tick());
}

TEST(PredictedEffects, ASpectatorGetsEachWhenThePictureReachesIt) {
  Rig rig({.jitter = 80ms, .playing = false});
  rig.other = at(100, shoot());
  rig.run(3s, [&] { EXPECT_EQ(rig.reports.empty(), rig.view.current->tick < 101); });
  EXPECT_THAT(story(rig), ElementsAre("fresh confirmed 101"));
}

TEST(PredictedEffects, InRandomPlayEveryShotIsFreshOnceAndConfirmedOnce) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random random(seed);
    Rig rig({.round_trip = 1ms * random.below(400), .jitter = 50ms, .frame = 5ms + 1ms * random.below(40)});
    int shots = 0;
    rig.own = [&](TickNumber tick) {
      const bool shoots = tick < 200 && random.below(3) == 0;
      shots += shoots ? 1 : 0;
      return shoots ? shoot() : walk();
    };
    rig.other = rig.own;
    rig.run(5s);
    std::erase_if(rig.reports, [](const auto& report) { return report.effect.source == bell; });
    EXPECT_EQ(std::ranges::count(rig.reports, true, &Match::MarkedEffect::fresh), shots) << "seed " << seed;
    EXPECT_EQ(std::ranges::count(rig.reports, Mark::confirmed, &Match::MarkedEffect::mark), shots) << "seed " << seed;
  }
}

}  // namespace
}  // namespace pawl::net
