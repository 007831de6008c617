#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/protocol/cluster.hpp"

namespace pawl::net {
namespace {

using Kind = Ending::Kind;
using Reason = Welcome::Reason;
using testing::ElementsAre;
using testing::HasSubstr;

SeatChange joined(std::uint8_t seat, const char* name) { return {SeatChange::Kind::joined, Seat{seat}, name}; }
SeatChange left(std::uint8_t seat) { return {SeatChange::Kind::left, Seat{seat}}; }

TEST(Joining, ALargeSnapshotIsPacedShowsProgressAndHoldsNobodyUp) {
  Cluster cluster(1, {.last_tick = 900});
  const Peer& first = cluster.join(good_link);
  cluster.run_to_tick(60);
  cluster.snapshot_padding = 1'000'000;
  const Peer& late = cluster.join(bad_link);
  const Peer& near = cluster.watch();
  cluster.run(500ms);
  EXPECT_THAT(near.client.downloaded_bytes(), testing::AllOf(testing::Gt(400'000U), testing::Lt(600'000U)));
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(cluster.stay(first).replaced(), 0U);
  EXPECT_LT(cluster.stay(late).first_tick, 60U * 9);
  EXPECT_LT(late.bytes_received, 1'250'000U) << "chunks were sent twice for nothing";
}

TEST(Joining, TakesAsLongInAnOldMatchAsInAYoungOne) {
  Cluster cluster(1, {.players = 0});
  for (const Duration age : {1s, 30s}) {
    cluster.run(age);
    const Peer& peer = cluster.watch({.delay = 50ms});
    EXPECT_TRUE(cluster.run_until([&] { return peer.client.ready(); }, 400ms));
    EXPECT_LT(peer.bytes_received, 3000U);
  }
}

TEST(Joining, AnotherBuildIsRefusedByName) {
  const auto refusal = [](const Build& build) {
    Cluster cluster(1, {});
    const Peer& peer = cluster.join(bad_link, {.build = build});
    cluster.run(2s);
    EXPECT_TRUE(peer.client.done());
    return peer.explanation();
  };
  EXPECT_THAT(refusal({4, "test", 2}),
              HasSubstr("far:7: refused: the host has physics revision 3 and this program has 4"));
  EXPECT_THAT(refusal({3, "su\x1bmo", 2}), HasSubstr("game \"test\" and this program plays \"su?mo\""));
  EXPECT_THAT(refusal({3, "test", 5}), HasSubstr("rules version 2 and this program has 5"));
}

TEST(Joining, AHelloThatItsGoodbyeOvertookTakesNoSeat) {
  Cluster cluster(1, {});
  Peer& hesitant = cluster.join({.delay = 200ms});
  cluster.run(50ms);
  cluster.set_faults(hesitant, {});
  hesitant.client.leave(cluster.now());
  cluster.run(1s);
  const Peer& next = cluster.join();
  cluster.run_to_tick(1);
  EXPECT_EQ(next.seat(), Seat{0});
}

TEST(Joining, GuestsGetSeatsWithinThePlayerLimit) {
  Cluster cluster(1, {.players = 3, .player_limit = 4, .last_tick = 120});
  const Peer& family = cluster.join(bad_link, {.name = "a", .guests = {"b", "c"}});
  cluster.run_to_tick(1);
  const Peer& pair = cluster.join({}, {.guests = {"d"}});
  const Peer& single = cluster.join();
  ASSERT_TRUE(cluster.finish());
  EXPECT_THAT(cluster.own().log.at(0).changes, ElementsAre(joined(0, "a"), joined(1, "b"), joined(2, "c")));
  cluster.expect_every_command_applied(family);
  EXPECT_THAT(pair.explanation(), HasSubstr("the match is full"));
  EXPECT_EQ(single.seat(), Seat{3});
}

TEST(Joining, OnePeerMayFillEverySeatWithTheLargestIntents) {
  Cluster cluster(1, {.players = max_seats, .last_tick = 20, .strict = true});
  Peer& crowd = cluster.join({.delay = 20ms, .loss_percent = 5}, {.guests = {max_seats - 1, "guest"}});
  crowd.chatty = true;
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  EXPECT_EQ(cluster.stay(Seat{63}).last_played_by(crowd), 20U);
}

TEST(Joining, ACrashedPeerRegainsItsSeatByKeyAndNotByName) {
  for (const Duration downtime : {200ms, 10'000ms}) {
    Cluster cluster(1, {.last_tick = 900});
    Peer& crashed = cluster.join(bad_link, {.name = "ann"});
    cluster.run_to_tick(60);
    crashed.frozen = true;
    cluster.run(downtime);
    const Peer& namesake = cluster.join({}, {.name = "ann"});
    const Peer& back = cluster.join(good_link, {.name = "ann"}, crashed.key());
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    cluster.expect_finished(back);
    EXPECT_EQ(namesake.seat(), Seat{1});
    EXPECT_EQ(back.seat(), Seat{0});
    EXPECT_THAT(cluster.stay(back).changes, ElementsAre(joined(0, "ann")));
    EXPECT_GT(cluster.stay(back).last_played_by(back), 200U);
  }
}

TEST(Joining, OfTwoProgramsWithOneKeyTheNewerStays) {
  Cluster cluster(1, {.last_tick = 240});
  const Peer& older = cluster.join(bad_link);
  cluster.run_to_tick(30);
  const Peer& newer = cluster.join(bad_link, {}, older.key());
  const Peer& twin = cluster.join({}, {}, cluster.own().key());
  ASSERT_TRUE(cluster.finish());
  cluster.expect_finished(newer);
  EXPECT_THAT(older.explanation(), HasSubstr("another program has joined with the same key"));
  EXPECT_THAT(twin.explanation(), HasSubstr("the host's own key"));
}

TEST(Joining, ADroppedClientComesBackByItselfAndNeedsASnapshotOnlyAfterLong) {
  for (const Duration absence : {10s, 20s}) {
    Cluster cluster(1, {.players = 2, .last_tick = 1500}, true);
    Peer& peer = cluster.join(bad_link);
    cluster.run_to_tick(30);
    peer.frozen = true;
    cluster.set_faults(peer, dead_link);
    cluster.run(absence);
    ASSERT_EQ(cluster.losses.size(), 1U);
    EXPECT_EQ(cluster.host().roster().find(peer.key())->presence, Presence::away);
    peer.frozen = false;
    cluster.set_faults(peer, good_link);
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    cluster.expect_finished(peer);
    EXPECT_EQ(peer.snapshots.size(), absence < tuning::host_log_tail ? 1U : 2U);
    EXPECT_GT(cluster.stay(peer).last_played_by(peer), 200U);
  }
}

TEST(Joining, APeerThatCannotHearKeepsItsSeat) {
  Cluster cluster(1, {.last_tick = 900});
  Peer& deaf = cluster.join(good_link);
  cluster.run_to_tick(30);
  cluster.network.block(cluster.own().transport->port(), deaf.transport->port());
  for (int second = 0; second < 12; ++second) {
    deaf.client.hold();
    cluster.run(1s);
  }
  cluster.network.heal();
  ASSERT_TRUE(cluster.finish());
  cluster.expect_finished(deaf);
  EXPECT_EQ(cluster.stay(deaf).changes.size(), 1U);
}

TEST(Joining, AStrictMatchGoesOnWithoutASilentPeer) {
  Cluster cluster(1, {.players = 2, .strict = true}, true);
  Peer& peer = cluster.join(good_link);
  cluster.run_to_tick(30);
  peer.frozen = true;
  cluster.run(12s);
  EXPECT_GT(cluster.own().tick, 200U);
  EXPECT_EQ(cluster.stay(peer).replaced(), 0U);
}

TEST(Joining, ASeatIsHeldForTwoMinutesAndThenGivenOutLast) {
  Cluster cluster(1, {.tick_rate = 5, .player_limit = 2});
  Peer& gone = cluster.join();
  cluster.run_to_tick(1);
  gone.frozen = true;
  cluster.run(tuning::seat_hold);
  const Peer& early = cluster.join({}, {.guests = {"guest"}});
  cluster.run(10s);
  EXPECT_THAT(early.explanation(), HasSubstr("the match is full"));
  const Peer& first = cluster.join();
  cluster.run(1s);
  cluster.join({}, {.name = "second"});
  cluster.run(1s);
  EXPECT_EQ(first.seat(), Seat{1});
  EXPECT_THAT(cluster.stay(Seat{0}).changes, ElementsAre(joined(0, "peer 1"), left(0), joined(0, "second")));
}

TEST(Joining, ABotPlaysAVacatedSeatUntilSomebodyTakesIt) {
  Cluster cluster(1, {.players = 2, .bots = true});
  Peer& crashed = cluster.join();
  Peer& leaver = cluster.join();
  cluster.run_to_tick(30);
  crashed.frozen = true;
  leaver.client.leave(cluster.now());
  cluster.run(10s);
  EXPECT_GT(cluster.stay(Seat{0}).last_played_by(cluster.own()), 100U);
  EXPECT_GT(cluster.stay(Seat{1}).last_played_by(cluster.own()), 550U);

  const Peer& back = cluster.join({}, {}, crashed.key());
  const Peer& newcomer = cluster.join({}, {.name = "new"});
  cluster.run(1s);
  cluster.expect_agreement();
  EXPECT_GT(cluster.stay(Seat{0}).last_played_by(back), 40U);
  EXPECT_GT(cluster.stay(Seat{1}).last_played_by(newcomer), 40U);
  EXPECT_THAT(cluster.stay(Seat{0}).changes, ElementsAre(joined(0, "peer 1")));
  EXPECT_THAT(cluster.stay(Seat{1}).changes, ElementsAre(joined(1, "peer 2"), left(1), joined(1, "new")));
}

TEST(Joining, AKickedKeyStaysOut) {
  Cluster cluster(1, {});
  const Peer& pest = cluster.join(bad_link);
  cluster.run_to_tick(30);
  EXPECT_FALSE(cluster.host().kick(cluster.now(), cluster.own().key()));
  EXPECT_TRUE(cluster.host().kick(cluster.now(), pest.key()));
  cluster.run(1s);
  const Peer& again = cluster.join({}, {.name = "other", .spectate = true}, pest.key());
  cluster.run(1s);
  EXPECT_EQ(pest.ending(), Kind::kicked);
  EXPECT_THAT(again.explanation(), HasSubstr("kicked"));
  EXPECT_THAT(cluster.stay(pest).changes, ElementsAre(joined(0, "peer 1"), left(0)));
}

TEST(Joining, APeerThatFallsFarBehindGetsASnapshotButNotForEver) {
  Cluster cluster(1, {.tick_rate = 20});
  Peer& slow = cluster.join(good_link);
  slow.speed = 2;
  cluster.run(15s);
  EXPECT_THAT(slow.snapshots, ElementsAre(Reason::join, Reason::rejoin));
  cluster.run(35s);
  EXPECT_EQ(slow.snapshots.size(), 1U + tuning::catch_up_burst);
  EXPECT_EQ(slow.ending(), Kind::too_slow);
}

TEST(HandingOver, SurvivorsGoOnWithoutASnapshotAndLoseNoCommand) {
  for_seeds(12, [](std::uint64_t seed) {
    Cluster cluster(seed, {.players = 4, .last_tick = 300, .strict = seed % 2 == 0}, true);
    const std::vector<Peer*> survivors{&cluster.join(bad_link), &cluster.join(bad_link), &cluster.join(good_link)};
    cluster.run_to_tick(60);
    cluster.set_faults(*survivors[0], dead_link);
    cluster.run(300ms);
    cluster.own().frozen = true;
    cluster.run(1s);
    cluster.hand_over(*survivors[0], survivors[2]);
    const TickNumber inherited = cluster.host().open_tick();
    EXPECT_TRUE(cluster.run_until([&] { return survivors[2]->tick > inherited; }, 1s));
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    for (const Peer* peer : survivors) {
      cluster.expect_finished(*peer);
      cluster.expect_every_command_applied(*peer);
      EXPECT_THAT(peer->snapshots, ElementsAre(Reason::join));
      EXPECT_EQ(cluster.stay(*peer).changes.size(), 1U);
      EXPECT_TRUE(seed % 2 == 1 || cluster.stay(*peer).replaced() == 0);
    }
  });
}

TEST(HandingOver, APeerWithTicksThatDidNotSurviveGetsASnapshot) {
  Cluster cluster(1, {.players = 2, .last_tick = 240});
  Peer& successor = cluster.join(good_link);
  const Peer& ahead = cluster.join(good_link);
  cluster.run_to_tick(60);
  cluster.set_faults(successor, dead_link);
  cluster.run(300ms);
  cluster.hand_over(successor);
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  cluster.expect_finished(ahead);
  EXPECT_THAT(ahead.snapshots, ElementsAre(Reason::join, Reason::rejoin));
}

TEST(HandingOver, KicksSeatsAndThePauseAreKept) {
  Cluster cluster(1, {.players = 3}, true);
  const PublicKey old_host = cluster.own().key();
  Peer& successor = cluster.join();
  const Peer& pest = cluster.join();
  cluster.run_to_tick(30);
  cluster.host().kick(cluster.now(), pest.key());
  successor.client.set_paused(true);
  cluster.run(500ms);
  cluster.hand_over(successor);
  const Peer& again = cluster.join({}, {}, pest.key());
  const Peer& newcomer = cluster.join();
  cluster.run(500ms);
  const Peer& back = cluster.join({}, {}, old_host);
  cluster.run(500ms);
  EXPECT_THAT(again.explanation(), HasSubstr("kicked"));
  EXPECT_EQ(newcomer.seat(), Seat{2});
  EXPECT_EQ(back.seat(), Seat{0});
  EXPECT_TRUE(back.log.rbegin()->second.paused);
  EXPECT_TRUE(back.client.roster().find(successor.key())->hosting);
}

}  // namespace
}  // namespace pawl::net
