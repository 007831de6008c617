#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/garbage.hpp"
#include "net/protocol/cluster.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using Kind = Ending::Kind;
using testing::HasSubstr;

Duration up_to(Random& random, Duration longest) {
  return Duration(static_cast<Duration::rep>(random.below(static_cast<std::uint64_t>(longest.count()))));
}

Faults random_faults(Random& random) {
  return {up_to(random, 200ms), up_to(random, 100ms), static_cast<std::uint32_t>(random.below(26)),
          static_cast<std::uint32_t>(random.below(20))};
}

/// One mishap, and then things are as they were, except for who takes part.
void disturb(Cluster& cluster) {
  Random& random = cluster.random;
  Peer& peer = cluster.peers[1 + pick(random, cluster.peers.size() - 1)];
  const std::size_t mishap = pick(random, 6);
  if (mishap == 0) {
    const Faults faults = random_faults(random);
    cluster.join(faults, {.spectate = pick(random, 3) == 0});
  } else if (mishap == 1) {
    peer.client.leave(cluster.now(peer));
  }
  peer.frozen = mishap == 2;
  cluster.own().frozen = mishap == 3;
  cluster.set_faults(peer, mishap == 4 ? dead_link : random_faults(random));
  cluster.run(up_to(random, 1500ms));
  peer.frozen = false;
  cluster.own().frozen = false;
  cluster.set_faults(peer, random_faults(random));
  cluster.run(300ms);
}

void play_through_mishaps(std::uint64_t seed, bool strict) {
  Cluster cluster(seed, {.players = 3, .strict = strict}, seed % 2 == 0);
  cluster.snapshot_padding = pick(cluster.random, 20'000);
  for (int count = 0; count < 3; ++count) {
    cluster.join(random_faults(cluster.random));
  }
  cluster.run_to_tick(1);
  for (int count = 0; count < 5; ++count) {
    disturb(cluster);
  }
  const TickNumber healed = cluster.own().tick;
  cluster.run(5s);
  EXPECT_GE(cluster.own().tick - healed, strict ? 150U : 295U) << "play has not resumed";
  cluster.host().stop();
  ASSERT_TRUE(cluster.finish());

  cluster.expect_agreement();
  EXPECT_THAT(cluster.losses, testing::IsEmpty());
  for (const Peer& peer : cluster.peers) {
    if (peer.ending() != Kind::left) {
      EXPECT_EQ(peer.ending(), Kind::host_stopped);
      EXPECT_EQ(peer.digest, cluster.own().digest);
      cluster.expect_every_command_applied(peer);
    }
    EXPECT_TRUE(!strict || !peer.seat() || cluster.stay(peer).replaced() == 0);
  }
}

TEST(Play, AllAgreeThroughLossFreezesOutagesJoinsAndLeaves) {
  for_seeds(12, [](std::uint64_t seed) { play_through_mishaps(seed, false); });
}

TEST(Play, StrictMatchesAgreeAndNeverReplaceAnInput) {
  for_seeds(12, [](std::uint64_t seed) { play_through_mishaps(seed, true); });
}

TEST(Play, InputsAreOnTimeFromTheStartOnABadLinkAndAllReachTheLastTick) {
  std::size_t replaced = 0;
  for_seeds(30, [&](std::uint64_t seed) {
    Cluster cluster(seed, {.players = 3, .last_tick = 180}, true);
    cluster.join(bad_link);
    cluster.join(bad_link);
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    for (const Peer& peer : cluster.peers) {
      EXPECT_EQ(peer.ending(), Kind::last_tick);
      EXPECT_EQ(peer.tick, 180U);
      EXPECT_EQ(cluster.stay(peer).intents.size(), 180U);
      replaced += cluster.stay(peer).replaced();
    }
    EXPECT_EQ(cluster.stay(cluster.own()).replaced(), 0U);
    EXPECT_LE(std::chrono::abs(cluster.closed_at[120] - cluster.closed_at[0] - 2s), 5ms);
    EXPECT_LT(cluster.now() - cluster.closed_at.back(), 3s);
  });
  EXPECT_LE(replaced, 30U * 2 * 180 / 500) << "more than 0.2% were late";
}

TEST(Play, InputIsTakenNoEarlierThanTheLinkRequiresUnlessTheCallerAsks) {
  Cluster cluster(1, {});
  Peer& peer = cluster.join(bad_link);
  const auto lead = [&] {
    const TickNumber tick = cluster.own().tick + 30;
    const Time taken = peer.client.input_time(tick).value();
    cluster.run_to_tick(tick + 1);
    return cluster.closed_at.at(static_cast<std::size_t>(tick)) - taken;
  };
  cluster.run_to_tick(600);
  const Duration needed = lead();
  EXPECT_LE(needed, bad_link.delay + bad_link.jitter + tuning::input_safety + 20ms);
  peer.client.set_input_delay(100ms);
  EXPECT_LE(std::chrono::abs(lead() - needed - 100ms), 10ms);
}

TEST(Play, PaceFollowsDriftingClocksAndAChangedLink) {
  Cluster cluster(1, {.players = 3, .last_tick = 3600});
  cluster.join(good_link).drift_percent = 1;
  cluster.join(good_link).drift_percent = -1;
  const Peer& moved = cluster.join(good_link);
  cluster.run_to_tick(600);
  cluster.set_faults(moved, {.delay = 200ms});
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(cluster.stay(cluster.peers[1]).replaced(), 0U);
  EXPECT_EQ(cluster.stay(cluster.peers[2]).replaced(), 0U);
  EXPECT_LT(cluster.stay(moved).replaced(), 60U);
}

TEST(Play, EveryTickRateKeepsTime) {
  for (const std::uint32_t rate : {1U, 7U, 240U, 1000U}) {
    SCOPED_TRACE(rate);
    Cluster cluster(rate, {.tick_rate = rate, .players = 2, .last_tick = 3 * rate + 1}, true);
    const Peer& peer = cluster.join(bad_link);
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    EXPECT_LE(std::chrono::abs(cluster.closed_at.back() - cluster.closed_at.front() - 3s), 5ms);
    EXPECT_LE(cluster.stay(peer).replaced(), 3 * rate / 100);
  }
}

TEST(Play, AFrozenPlayersInputIsRepeatedBrieflyAndThenNeutral) {
  Cluster cluster(1, {.last_tick = 400});
  Peer& peer = cluster.join(good_link);
  cluster.run_to_tick(60);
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

TEST(Play, AFrozenPlayerDoesNotDelayTheEnd) {
  Cluster cluster(1, {.players = 2, .last_tick = 120});
  const Peer& steady = cluster.join(good_link);
  Peer& frozen = cluster.join(good_link);
  cluster.run_to_tick(60);
  frozen.frozen = true;
  cluster.run(1300ms);
  EXPECT_EQ(steady.ending(), Kind::last_tick);
  EXPECT_EQ(cluster.own().ending(), Kind::last_tick);
  frozen.frozen = false;
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
}

TEST(Play, AStrictMatchWaitsAndDoesNotRaceAfterwards) {
  Cluster cluster(1, {.players = 2, .last_tick = 241, .strict = true}, true);
  Peer& peer = cluster.join(good_link);
  cluster.run_to_tick(60);
  peer.frozen = true;
  cluster.run(1500ms);
  EXPECT_LT(cluster.own().tick, 66U);
  peer.frozen = false;
  ASSERT_TRUE(cluster.finish());
  EXPECT_LE(std::chrono::abs(cluster.closed_at.back() - cluster.closed_at.front() - 5500ms), 100ms);
  for (std::size_t tick = 1; tick < cluster.closed_at.size(); ++tick) {
    ASSERT_GT(cluster.closed_at[tick] - cluster.closed_at[tick - 1], 10ms) << "tick " << tick;
  }
}

TEST(Play, AMatchSurvivesTwoSecondRoundTripsWithAQuarterLost) {
  for_seeds(8, [](std::uint64_t seed) {
    Cluster cluster(seed, {.last_tick = 900});
    const Peer& peer = cluster.join({.delay = 1s, .jitter = 50ms, .loss_percent = 25});
    ASSERT_TRUE(cluster.finish());
    EXPECT_EQ(peer.ending(), Kind::last_tick);
    EXPECT_LT(cluster.stay(peer).replaced(), 45U);
  });
}

TEST(Play, SixtyFourSeatsCarryTheLargestIntentsAndTheNextPlayerIsRefused) {
  Cluster cluster(1, {.players = max_seats, .last_tick = 12});
  for (std::size_t count = 0; count < max_seats; ++count) {
    cluster.join({.delay = 20ms, .loss_percent = 2}).chatty = true;
  }
  cluster.run(100ms);
  const Peer& extra = cluster.join();
  const Peer& spectator = cluster.watch();
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(spectator.tick, 12U);
  EXPECT_EQ(spectator.log.at(11).intents.size(), max_seats);
  EXPECT_THAT(extra.explanation(), HasSubstr("the match is full"));
}

TEST(Play, SixtyFourPlayersOnSlowLossyLinksKeepTheTickRate) {
  Cluster cluster(1, {.players = max_seats, .last_tick = 61});
  for (std::size_t count = 0; count < max_seats; ++count) {
    cluster.join({.delay = 100ms, .loss_percent = 5});
  }
  ASSERT_TRUE(cluster.finish());
  EXPECT_LE(std::chrono::abs(cluster.closed_at.back() - cluster.closed_at.front() - 1s), 5ms);
  std::size_t replaced = 0;
  for (std::size_t seat = 0; seat < max_seats; ++seat) {
    cluster.expect_finished(cluster.peers[seat + 1]);
    replaced += cluster.stay(static_cast<Seat>(seat)).replaced();
  }
  EXPECT_LE(replaced, max_seats * 61 / 500);
}

TEST(Play, TheLogsOfALongMatchStayShort) {
  Cluster cluster(1, {.tick_rate = 10});
  const Peer& peer = cluster.join(good_link);
  cluster.run(40s);
  EXPECT_EQ(peer.client.log().end() - peer.client.log().first(), 80U);
  EXPECT_LE(peer.states.size(), 2U);
  EXPECT_LE(cluster.own().states.size(), 2U);
}

TEST(Play, AHeldHostClosesNoTickAndKeepsItsPeers) {
  Cluster cluster(1, {.last_tick = 120});
  const Peer& peer = cluster.join(good_link);
  cluster.run_to_tick(60);
  const TickNumber held_at = cluster.host().open_tick();
  cluster.host().hold(true);
  cluster.run(10s);
  EXPECT_EQ(cluster.host().open_tick(), held_at);
  cluster.host().hold(false);
  ASSERT_TRUE(cluster.finish());
  cluster.expect_finished(peer);
  EXPECT_GE(cluster.closed_at.back() - cluster.closed_at.front(), 11900ms);
}

TEST(Play, AClientCannotPlayAnotherSeat) {
  Cluster cluster(1, {.players = 2, .last_tick = 60}, true);
  const Peer& peer = cluster.join();
  cluster.tamper = [](Bytes& bytes) {
    Envelope envelope = decode(bytes).value();
    if (auto* report = std::get_if<Report>(&envelope.message)) {
      for (Numbered<TimedPiece>& intents : report->intents) {
        Piece piece = *intents.item.piece;
        piece.part.intents.at(0).seat = Seat{0};
        intents.item.piece = SharedPiece(piece);
      }
      bytes = encode(envelope.header, envelope.message).front();
    }
  };
  ASSERT_TRUE(cluster.finish());
  EXPECT_EQ(cluster.stay(Seat{0}).last_played_by(cluster.own()), 60U);
  EXPECT_EQ(cluster.stay(peer).replaced(), 60U);
}

TEST(Play, TicksAreRepeatedLessOnALinkThatLosesNothing) {
  Cluster cluster(1, {});
  const Peer& peer = cluster.join({.delay = 50ms});
  const auto most_ticks_in_a_datagram = [&] {
    std::size_t most = 0;
    cluster.tamper = [&](const Bytes& bytes) {
      const Message message = decode(bytes).value().message;
      const auto* update = std::get_if<Update>(&message);
      most = std::max(most, update != nullptr ? update->pieces.size() : 0);
    };
    cluster.run(500ms);
    cluster.tamper = {};
    return most;
  };
  cluster.run(3s);
  EXPECT_EQ(most_ticks_in_a_datagram(), 1U + tuning::clean_tick_repeats);
  cluster.set_faults(peer, dead_link);
  cluster.run(20ms);
  cluster.set_faults(peer, {.delay = 50ms});
  cluster.run(5s);
  EXPECT_EQ(most_ticks_in_a_datagram(), 1U + tuning::tick_repeats);
  cluster.run(6s);
  EXPECT_EQ(most_ticks_in_a_datagram(), 1U + tuning::clean_tick_repeats);
}

TEST(Play, APeerThatTalksButNeverGetsOnDoesNotKeepTheHostFromEnding) {
  Cluster cluster(1, {.players = 0, .last_tick = 60});
  const Peer& peer = cluster.join(good_link);
  cluster.tamper = [](Bytes& bytes) {
    const Message message = decode(bytes).value().message;
    if (const auto* chunk = std::get_if<Chunk>(&message); chunk != nullptr && chunk->lane == LaneId::snapshot) {
      bytes.clear();
    }
  };
  ASSERT_TRUE(cluster.finish());
  EXPECT_EQ(peer.ending(), Kind::too_slow);
}

TEST(Play, AClientGivesUpOnASilentHostWithinTenSeconds) {
  Cluster cluster(1, {});
  const Peer& playing = cluster.join(good_link);
  cluster.run_to_tick(30);
  cluster.own().frozen = true;
  const Peer& newcomer = cluster.join(good_link);
  cluster.run(9s);
  EXPECT_EQ(playing.ending(), Kind::lost);
  EXPECT_EQ(newcomer.ending(), Kind::no_answer);
}

TEST(Play, MessagesOfAnotherEpochAreIgnored) {
  Cluster cluster(1, {});
  Peer& peer = cluster.join();
  cluster.run_to_tick(10);
  const Goodbye goodbye{peer.client.hello().run, Goodbye::Reason::too_slow};
  peer.client.receive(cluster.now(), encode({Epoch{1}}, goodbye).front());
  EXPECT_EQ(peer.ending(), std::nullopt);
  peer.client.receive(cluster.now(), encode({Epoch{0}}, goodbye).front());
  EXPECT_EQ(peer.ending(), Kind::too_slow);
}

TEST(Play, IntentsAndNamesBeyondTheLimitsAreTheCallersError) {
  Client client({}, {}, true);
  EXPECT_THROW(client.submit({}, {{Seat{0}, {.input = Bytes(max_input_bytes + 1)}}}), InputError);
  EXPECT_THROW(Client({}, {.guests = std::vector<std::string>(max_seats)}, true), InputError);
  EXPECT_THROW(Client({}, {.guests = {13, std::string(max_name_bytes, 'n')}}, true), InputError);
}

TEST(Play, TheHostPlaysOnAndEverybodyEndsWhateverArrives) {
  for_seeds(60, [](std::uint64_t seed) {
    Cluster cluster(seed, {.players = 1, .last_tick = 60}, true);
    cluster.join(good_link);
    cluster.watch(good_link);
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
