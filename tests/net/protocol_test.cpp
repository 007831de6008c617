#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/cluster.hpp"
#include "net/garbage.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using Kind = Ending::Kind;
using testing::HasSubstr;

/// 150 ms there and back before jitter.
constexpr Faults bad_link{.delay = 75ms, .jitter = 40ms, .loss_percent = 10, .duplicate_percent = 2};
constexpr Faults good_link{.delay = 10ms};
constexpr Faults dead_link{.loss_percent = 100};

/// Stops at the first seed that fails, and names it.
void for_seeds(std::uint64_t count, const std::function<void(std::uint64_t)>& test) {
  for (std::uint64_t seed = 1; seed <= count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    test(seed);
  }
}

Duration up_to(Random& random, Duration longest) {
  return Duration(static_cast<Duration::rep>(random.below(static_cast<std::uint64_t>(longest.count()))));
}

Faults random_faults(Random& random) {
  return {up_to(random, 200ms), up_to(random, 100ms), static_cast<std::uint32_t>(random.below(26)),
          static_cast<std::uint32_t>(random.below(20))};
}

void run_to_tick(Cluster& cluster, TickNumber tick) {
  ASSERT_TRUE(cluster.run_until([&] { return cluster.own().tick() >= tick; }));
}

/// One mishap, and then things are as they were, except for who takes part.
void disturb(Cluster& cluster) {
  Random& random = cluster.random;
  Peer& peer = cluster.peers[1 + pick(random, cluster.peers.size() - 1)];
  const std::size_t mishap = pick(random, 6);
  if (mishap == 0) {
    cluster.join(random_faults(random), pick(random, 3) == 0);
  } else if (mishap == 1) {
    peer.client.leave(cluster.now() - peer.born);
  }
  peer.frozen = mishap == 2;
  cluster.host_frozen = mishap == 3;
  cluster.set_faults(peer, mishap == 4 ? dead_link : random_faults(random));
  cluster.run(up_to(random, 1500ms));
  peer.frozen = false;
  cluster.host_frozen = false;
  cluster.set_faults(peer, random_faults(random));
  cluster.run(300ms);
}

void play_through_mishaps(std::uint64_t seed, bool strict) {
  Cluster cluster(seed, {.players = 3, .strict = strict}, seed % 2 == 0);
  cluster.snapshot_padding = pick(cluster.random, 20'000);
  for (int count = 0; count < 3; ++count) {
    cluster.join(random_faults(cluster.random));
  }
  run_to_tick(cluster, 1);
  for (int count = 0; count < 5; ++count) {
    disturb(cluster);
  }
  const TickNumber healed = cluster.own().tick();
  cluster.run(5s);
  EXPECT_GE(cluster.own().tick() - healed, strict ? 150U : 295U) << "play has not resumed";
  cluster.host.stop();
  ASSERT_TRUE(cluster.finish());

  cluster.expect_agreement();
  EXPECT_THAT(cluster.losses, testing::IsEmpty());
  for (const Peer& peer : cluster.peers) {
    const Stay stay = cluster.stay(peer);
    if (peer.ending() != Kind::left) {
      EXPECT_EQ(peer.ending(), Kind::host_stopped);
      EXPECT_EQ(peer.tick(), cluster.own().tick());
      EXPECT_EQ(stay.intents.empty(), !peer.seat());
    }
    EXPECT_TRUE(!strict || stay.replaced() == 0);
  }
}

TEST(Protocol, AllAgreeThroughLossFreezesOutagesJoinsAndLeaves) {
  for_seeds(60, [](std::uint64_t seed) { play_through_mishaps(seed, false); });
}

TEST(Protocol, StrictMatchesAgreeAndNeverReplaceAnInput) {
  for_seeds(60, [](std::uint64_t seed) { play_through_mishaps(seed, true); });
}

TEST(Protocol, InputsAreOnTimeFromTheStartOnABadLinkAndAllReachTheLastTick) {
  std::size_t replaced = 0;
  for_seeds(50, [&](std::uint64_t seed) {
    Cluster cluster(seed, {.players = 3, .last_tick = 180}, true);
    cluster.join(bad_link);
    cluster.join(bad_link);
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    for (const Peer& peer : cluster.peers) {
      EXPECT_EQ(peer.ending(), Kind::last_tick);
      EXPECT_EQ(peer.tick(), 180U);
      EXPECT_EQ(cluster.stay(peer).intents.size(), 180U);
      replaced += cluster.stay(peer).replaced();
    }
    EXPECT_EQ(cluster.stay(cluster.own()).replaced(), 0U);
    EXPECT_LE(std::chrono::abs(cluster.closed_at[120] - cluster.closed_at[0] - 2s), 5ms);
    EXPECT_LT(cluster.now() - cluster.closed_at.back(), 3s);
  });
  EXPECT_LE(replaced, 50U * 2 * 180 / 500) << "more than 0.2% were late";
}

TEST(Protocol, InputIsTakenNoEarlierThanTheLinkRequires) {
  Cluster cluster(1, {});
  const Peer& peer = cluster.join(bad_link);
  run_to_tick(cluster, 600);
  ASSERT_TRUE(cluster.run_until([&, sent = peer.commands.size()] { return peer.commands.size() > sent; }));
  const TickNumber ahead = peer.commands.back()[0] + 256U * peer.commands.back()[1] - cluster.own().tick();
  EXPECT_LE(TickRate{}.duration_of(ahead), bad_link.delay + bad_link.jitter + tuning::input_safety + 20ms);
}

TEST(Protocol, PaceFollowsDriftingClocksAndAChangedLink) {
  Cluster cluster(1, {.players = 3, .last_tick = 3600});
  cluster.join(good_link).drift_percent = 1;
  cluster.join(good_link).drift_percent = -1;
  const Peer& moved = cluster.join(good_link);
  run_to_tick(cluster, 600);
  cluster.set_faults(moved, {.delay = 200ms});
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(cluster.stay(cluster.peers[1]).replaced(), 0U);
  EXPECT_EQ(cluster.stay(cluster.peers[2]).replaced(), 0U);
  EXPECT_LT(cluster.stay(moved).replaced(), 60U);
}

TEST(Protocol, EveryTickRateKeepsTime) {
  for (const std::uint32_t rate : {1U, 7U, 240U, 1000U}) {
    SCOPED_TRACE(rate);
    Cluster cluster(rate, {.rate = {rate}, .players = 2, .last_tick = 3 * rate + 1}, true);
    const Peer& peer = cluster.join(bad_link);
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    EXPECT_LE(std::chrono::abs(cluster.closed_at.back() - cluster.closed_at.front() - 3s), 5ms);
    EXPECT_LE(cluster.stay(peer).replaced(), 3 * rate / 100);
  }
}

TEST(Protocol, AFrozenPlayersInputIsRepeatedBrieflyAndThenNeutral) {
  Cluster cluster(1, {.last_tick = 400});
  Peer& peer = cluster.join(good_link);
  run_to_tick(cluster, 60);
  peer.frozen = true;
  cluster.run(3s);
  peer.frozen = false;
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();

  const std::vector<SeatIntent> intents = cluster.stay(peer).intents;
  const auto late = std::find_if(intents.begin(), intents.end(), [](const SeatIntent& one) { return one.replaced; });
  ASSERT_GT(intents.end() - late, 200);
  EXPECT_EQ(late[8].intent.input, late[-1].intent.input);
  EXPECT_EQ(late[9].intent.input, Bytes{});
  EXPECT_FALSE(late[190].replaced);
  EXPECT_LE(std::chrono::abs(cluster.closed_at[360] - cluster.closed_at[0] - 6s), 5ms);
}

TEST(Protocol, AStrictMatchWaitsAndDoesNotRaceAfterwards) {
  Cluster cluster(1, {.players = 2, .last_tick = 241, .strict = true}, true);
  Peer& peer = cluster.join(good_link);
  run_to_tick(cluster, 60);
  peer.frozen = true;
  cluster.run(1500ms);
  EXPECT_LT(cluster.own().tick(), 66U);
  peer.frozen = false;
  ASSERT_TRUE(cluster.finish());
  EXPECT_LE(std::chrono::abs(cluster.closed_at.back() - cluster.closed_at.front() - 5500ms), 100ms);
  for (std::size_t tick = 1; tick < cluster.closed_at.size(); ++tick) {
    ASSERT_GT(cluster.closed_at[tick] - cluster.closed_at[tick - 1], 10ms) << "tick " << tick;
  }
}

TEST(Protocol, AMatchSurvivesTwoSecondRoundTripsWithAQuarterLost) {
  for_seeds(20, [](std::uint64_t seed) {
    Cluster cluster(seed, {.last_tick = 900});
    const Peer& peer = cluster.join({.delay = 1s, .jitter = 50ms, .loss_percent = 25});
    ASSERT_TRUE(cluster.finish());
    EXPECT_EQ(peer.ending(), Kind::last_tick);
    EXPECT_LT(cluster.stay(peer).replaced(), 45U);
  });
}

TEST(Protocol, SixtyFourSeatsCarryTheLargestIntentsAndTheNextPlayerIsRefused) {
  Cluster cluster(1, {.players = max_seats, .last_tick = 12});
  for (std::size_t count = 0; count < max_seats; ++count) {
    cluster.join({.delay = 20ms, .loss_percent = 2}).chatty = true;
  }
  cluster.run(100ms);
  const Peer& extra = cluster.join();
  const Peer& spectator = cluster.join({}, true);
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(spectator.tick(), 12U);
  EXPECT_EQ(spectator.log.back().intents.size(), max_seats);
  EXPECT_THAT(explain(extra.client.ending().value(), test_build, {}), HasSubstr("the match is full"));
}

TEST(Protocol, EightPlayersNeedLittleBandwidth) {
  Cluster cluster(1, {.players = 8, .last_tick = 600});
  for (int count = 0; count < 8; ++count) {
    cluster.join({.delay = 50ms});
  }
  ASSERT_TRUE(cluster.finish());
  EXPECT_LT(cluster.peers.back().bytes_received / 10, 24'000U) << "bytes a second, with a busy stream of commands";
}

TEST(Protocol, ALargeSnapshotIsPacedAndHoldsNobodyUp) {
  Cluster cluster(1, {.last_tick = 900});
  const Peer& first = cluster.join(good_link);
  run_to_tick(cluster, 60);
  cluster.snapshot_padding = 1'000'000;
  const Peer& late = cluster.join(bad_link);
  const Peer& near = cluster.join({}, true);
  cluster.run(500ms);
  EXPECT_LT(near.bytes_received, 600'000U);
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(cluster.stay(first).replaced(), 0U);
  EXPECT_LT(cluster.stay(late).first_tick, 60U * 9);
  EXPECT_LT(late.bytes_received, 1'200'000U) << "chunks were sent twice for nothing";
}

TEST(Protocol, TheMatchStartsOnlyWithEnoughPlayers) {
  Cluster cluster(1, {.players = 2});
  Peer& impatient = cluster.join();
  cluster.join({}, true);
  cluster.run(30s);
  EXPECT_EQ(impatient.client.status()->missing_players, 1U);
  impatient.client.leave(cluster.now());
  cluster.run(1s);
  const Peer& second = cluster.join();
  cluster.run(1s);
  EXPECT_EQ(cluster.own().tick(), 0U);
  EXPECT_EQ(second.seat(), Seat{0});
  cluster.join();
  run_to_tick(cluster, 1);
  EXPECT_EQ(cluster.own().log.front().changes.size(), 2U);
}

TEST(Protocol, AHelloThatItsGoodbyeOvertookTakesNoSeat) {
  Cluster cluster(1, {});
  Peer& hesitant = cluster.join({.delay = 200ms});
  cluster.run(50ms);
  cluster.set_faults(hesitant, {});
  hesitant.client.leave(cluster.now());
  cluster.run(1s);
  const Peer& next = cluster.join();
  run_to_tick(cluster, 1);
  EXPECT_EQ(next.seat(), Seat{0});
}

TEST(Protocol, BothSidesLearnTheFirstDifferingTickEvenIfItIsTheLast) {
  for_seeds(30, [](std::uint64_t seed) {
    const TickNumber tick = seed * 4;
    Cluster cluster(seed, {.players = 2, .last_tick = 120});
    const Peer& sound = cluster.join(bad_link);
    Peer& broken = cluster.join(bad_link);
    broken.corrupt_at = tick;
    ASSERT_TRUE(cluster.finish());
    EXPECT_EQ(sound.ending(), Kind::last_tick);
    ASSERT_EQ(broken.ending(), Kind::diverged);
    EXPECT_EQ(broken.client.ending()->tick, tick);
    ASSERT_EQ(cluster.losses.size(), 1U);
    EXPECT_EQ(cluster.losses[0].tick, tick);
    EXPECT_EQ(cluster.losses[0].seat, broken.seat());
  });
}

TEST(Protocol, AnotherBuildIsRefusedByName) {
  const auto refusal = [](const Build& build) {
    Cluster cluster(1, {});
    const Peer& peer = cluster.join(bad_link, false, build);
    cluster.run(2s);
    EXPECT_TRUE(peer.client.done());
    return explain(peer.client.ending().value(), build, {"far", 7});
  };
  EXPECT_THAT(refusal({9, 3, "test", 2}),
              HasSubstr("far:7: refused: the host has protocol version 1 and this program has 9"));
  EXPECT_THAT(refusal({1, 4, "test", 2}), HasSubstr("physics revision 3 and this program has 4"));
  EXPECT_THAT(refusal({1, 3, "su\x1bmo", 2}), HasSubstr("game \"test\" and this program plays \"su?mo\""));
  EXPECT_THAT(refusal({1, 3, "test", 5}), HasSubstr("rules version 2 and this program has 5"));
}

TEST(Protocol, ASilentPeerLosesItsSeatAndLearnsOfItIfItComesBack) {
  Cluster cluster(1, {.players = 2, .strict = true}, true);
  Peer& peer = cluster.join(good_link);
  run_to_tick(cluster, 30);
  peer.frozen = true;
  cluster.run(12s);
  ASSERT_EQ(cluster.losses.size(), 1U);
  EXPECT_EQ(cluster.losses[0].cause, Loss::Cause::silent);
  EXPECT_TRUE(cluster.stay(peer).left);
  EXPECT_GT(cluster.own().tick(), 200U);
  peer.frozen = false;
  cluster.run(1s);
  EXPECT_EQ(peer.ending(), Kind::dropped);
}

TEST(Protocol, APeerThatTalksButNeverGetsOnDoesNotKeepTheHostFromEnding) {
  Cluster cluster(1, {.players = 0, .last_tick = 60});
  const Peer& peer = cluster.join(good_link);
  cluster.tamper = [](Bytes& bytes) {
    if (std::holds_alternative<Chunk>(decode(bytes)->message)) {
      bytes.clear();
    }
  };
  ASSERT_TRUE(cluster.finish());
  EXPECT_EQ(peer.ending(), Kind::too_slow);
}

TEST(Protocol, AClientGivesUpOnASilentHostWithinTenSeconds) {
  Cluster cluster(1, {});
  const Peer& playing = cluster.join(good_link);
  run_to_tick(cluster, 30);
  cluster.host_frozen = true;
  const Peer& newcomer = cluster.join(good_link);
  cluster.run(9s);
  EXPECT_EQ(playing.ending(), Kind::lost);
  EXPECT_EQ(newcomer.ending(), Kind::no_answer);
}

TEST(Protocol, MessagesOfAnotherEpochAreIgnored) {
  Cluster cluster(1, {});
  Peer& peer = cluster.join();
  run_to_tick(cluster, 10);
  const Goodbye goodbye{Goodbye::Reason::too_slow};
  peer.client.receive(cluster.now(), encode(Epoch{1}, goodbye).front());
  EXPECT_EQ(peer.ending(), std::nullopt);
  peer.client.receive(cluster.now(), encode(Epoch{0}, goodbye).front());
  EXPECT_EQ(peer.ending(), Kind::too_slow);
}

TEST(Protocol, AnIntentBeyondTheLimitsIsTheCallersError) {
  Client client({}, true);
  EXPECT_THROW(client.submit({}, {.input = Bytes(max_input_bytes + 1)}), InputError);
}

TEST(Protocol, TheHostPlaysOnAndEverybodyEndsWhateverArrives) {
  for_seeds(150, [](std::uint64_t seed) {
    Cluster cluster(seed, {.players = 1, .last_tick = 60}, true);
    cluster.join(good_link);
    cluster.join(good_link, true);
    cluster.tamper = [&](Bytes& bytes) {
      if (pick(cluster.random, 8) == 0) {
        bytes = mutated(cluster.random, bytes);
      }
    };
    EXPECT_TRUE(cluster.finish());
    EXPECT_EQ(cluster.own().ending(), Kind::last_tick);
  });
}

}  // namespace
}  // namespace pawl::net
