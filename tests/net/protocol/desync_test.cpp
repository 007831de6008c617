#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/protocol/cluster.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {
namespace {

using Reason = Welcome::Reason;
using testing::ElementsAre;
using testing::IsEmpty;

void expect_all_finished(Cluster& cluster) {
  ASSERT_TRUE(cluster.finish());
  cluster.expect_agreement();
  for (const Peer& peer : cluster.peers) {
    cluster.expect_finished(peer);
  }
}

/// Both have the verdict, and each has the other's first differing state.
void expect_hearing(const Peer& odd, const Peer& witness, TickNumber tick) {
  ASSERT_EQ(odd.verdicts.size(), 1U);
  EXPECT_THAT(witness.verdicts, ElementsAre(odd.verdicts[0]));
  EXPECT_EQ(odd.verdicts[0].tick, tick);
  EXPECT_EQ(odd.verdicts[0].odd, odd.key());
  ASSERT_EQ(odd.testimonies.size(), 1U);
  ASSERT_EQ(witness.testimonies.size(), 1U);
  EXPECT_EQ(odd.testimonies[0].from, witness.key());
  EXPECT_EQ(Reader(witness.testimonies[0].bytes).word() - Reader(odd.testimonies[0].bytes).word(), odd.flaw);
  EXPECT_THAT(odd.snapshots, ElementsAre(Reason::join, Reason::repair));
  EXPECT_THAT(witness.snapshots, ElementsAre(Reason::join));
}

TEST(Desyncs, TheOddPeerIsNamedAndRepairedAtAnyTickWhilePlayGoesOn) {
  for_seeds(21, [](std::uint64_t seed) {
    const TickNumber tick = (seed - 1) * 6;
    Cluster cluster(seed, {.players = 2, .last_tick = 120});
    const Peer& sound = cluster.join(bad_link);
    Peer& broken = cluster.join(bad_link);
    broken.corrupt_at = {tick};
    expect_all_finished(cluster);
    expect_hearing(broken, cluster.own(), tick);
    EXPECT_FALSE(broken.verdicts.at(0).tie);
    EXPECT_THAT(sound.verdicts, IsEmpty());
    EXPECT_LE(std::chrono::abs(cluster.closed_at[90] - cluster.closed_at[0] - 1500ms), 5ms);
    EXPECT_LE(cluster.stay(broken).replaced(), 2U);
    cluster.expect_every_command_applied(broken);
  });
}

TEST(Desyncs, AMajorityOutvotesTheHostAndRepairsIt) {
  for_seeds(20, [](std::uint64_t seed) {
    const TickNumber tick = seed * 6;
    Cluster cluster(seed, {.players = 3, .last_tick = 120}, true);
    const Peer& far = cluster.join(bad_link);
    const Peer& near = cluster.join(good_link);
    cluster.own().corrupt_at = {tick};
    expect_all_finished(cluster);
    expect_hearing(cluster.own(), near, tick);
    EXPECT_EQ(near.verdicts.at(0).votes_for_witness, 2U);
    EXPECT_EQ(near.verdicts.at(0).votes_against, 1U);
    EXPECT_THAT(far.snapshots, ElementsAre(Reason::join));
  });
}

TEST(Desyncs, ThoseWhoWentWrongWithTheHostAreRepairedToo) {
  Cluster cluster(1, {.players = 4, .last_tick = 240});
  Peer& follower = cluster.join(good_link);
  const Peer& witness = cluster.join(good_link);
  cluster.join(bad_link);
  cluster.join(bad_link);
  follower.corrupt_at = cluster.own().corrupt_at = {50};
  expect_all_finished(cluster);
  EXPECT_THAT(follower.snapshots, ElementsAre(Reason::join, Reason::repair));
  EXPECT_THAT(witness.snapshots, ElementsAre(Reason::join));
  ASSERT_EQ(witness.testimonies.size(), 2U);
  EXPECT_EQ(witness.testimonies[0].bytes, witness.testimonies[1].bytes);
}

TEST(Desyncs, ATieGoesToTheHostAndSpectatorsHaveNoVote) {
  Cluster cluster(1, {.last_tick = 180});
  const Peer& player = cluster.join(good_link);
  const Peer& spectator = cluster.watch(good_link);
  cluster.watch(good_link);
  cluster.own().corrupt_at = {50};
  expect_all_finished(cluster);
  ASSERT_EQ(player.verdicts.size(), 1U);
  EXPECT_TRUE(player.verdicts[0].tie);
  EXPECT_EQ(player.verdicts[0].votes_against, 1U);
  EXPECT_THAT(spectator.snapshots, ElementsAre(Reason::join, Reason::repair));
  EXPECT_THAT(cluster.own().snapshots, ElementsAre(Reason::join));
}

TEST(Desyncs, AFrozenVoterIsNotAwaitedForLong) {
  Cluster cluster(1, {.players = 3});
  const Peer& witness = cluster.join(good_link);
  cluster.join(bad_link);
  Peer& frozen = cluster.join(good_link);
  cluster.own().corrupt_at = {50};
  cluster.run_to_tick(40);
  frozen.frozen = true;
  cluster.run(2500ms);
  expect_hearing(cluster.own(), witness, 50);
}

TEST(Desyncs, ARepairDoesNotWaitForEvidence) {
  Cluster cluster(1, {});
  Peer& broken = cluster.join(good_link);
  broken.corrupt_at = {30};
  broken.mute = true;
  cluster.run_to_tick(45);
  EXPECT_THAT(broken.snapshots, ElementsAre(Reason::join, Reason::repair));
}

TEST(Desyncs, AWitnessThatGivesNoStateDoesNotStopTheMatch) {
  Cluster cluster(1, {.players = 2, .last_tick = 600});
  Peer& witness = cluster.join(good_link);
  cluster.join(bad_link);
  witness.mute = true;
  cluster.own().corrupt_at = {30};
  cluster.run(4s);
  witness.mute = false;
  witness.client.leave(cluster.now());
  ASSERT_TRUE(cluster.finish());
  cluster.expect_finished(cluster.peers[2]);
}

TEST(Desyncs, APeerThatKeepsGoingWrongIsSentAwayWithItsEvidence) {
  Cluster cluster(1, {.players = 2, .last_tick = 400});
  const Peer& sound = cluster.join(good_link);
  Peer& broken = cluster.join(good_link);
  broken.corrupt_at = {60, 120, 180, 240};
  ASSERT_TRUE(cluster.finish());
  cluster.expect_finished(sound);
  EXPECT_EQ(broken.snapshots.size(), 1U + tuning::repair_burst);
  EXPECT_EQ(broken.testimonies.size(), 4U);
  EXPECT_THAT(broken.explanation(), testing::HasSubstr("again at tick 240"));
  ASSERT_EQ(cluster.losses.size(), 1U);
  EXPECT_EQ(cluster.losses[0].cause, Loss::Cause::diverged);
}

TEST(Desyncs, AHostThatKeepsGoingWrongMakesWayForASuccessor) {
  Cluster cluster(1, {.players = 2, .last_tick = 400});
  Peer& successor = cluster.join(good_link);
  const Peer& other = cluster.join(good_link);
  cluster.own().corrupt_at = {60, 120, 180, 240};
  ASSERT_TRUE(cluster.run_until([&] { return cluster.host().done(); }));
  EXPECT_EQ(cluster.own().ending(), Ending::Kind::diverged);
  cluster.run(1s);
  cluster.hand_over(successor, &other);
  ASSERT_TRUE(cluster.finish());
  cluster.expect_finished(other);
}

}  // namespace
}  // namespace pawl::net
