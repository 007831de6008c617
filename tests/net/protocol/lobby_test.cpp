#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "net/protocol/cluster.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using testing::ElementsAre;

TEST(Lobby, TheMatchStartsOnceEnoughPlayersAreReady) {
  Cluster cluster(1, {.players = 2});
  Peer& impatient = cluster.join();
  const Peer& spectator = cluster.watch(bad_link);
  cluster.run(10s);
  EXPECT_EQ(impatient.client.status()->missing_players, 1U);
  impatient.client.leave(cluster.now());
  cluster.run(1s);
  Peer& second = cluster.join({}, {.ready = false});
  cluster.join();
  cluster.run(2s);
  EXPECT_EQ(cluster.own().tick, 0U);
  EXPECT_EQ(second.seat(), Seat{0});
  EXPECT_EQ(spectator.client.roster(), cluster.host().roster());
  EXPECT_EQ(*spectator.client.roster().find(second.key()),
            (RosterEntry{second.key(), "peer 3", {"10.0.0.1", 1003}, 1003, {{Seat{0}, "peer 3"}}, {}, false}));
  second.client.set_ready(true);
  cluster.run_to_tick(1);
  EXPECT_EQ(cluster.own().log.at(0).changes.size(), 2U);
}

TEST(Lobby, ChatReachesEverybodyOnceInOrderAndAtALimitedRate) {
  Cluster cluster(1, {});
  Peer& talker = cluster.join(bad_link, {.name = "ann"});
  cluster.watch(bad_link);
  cluster.run(2s);
  std::vector<Chat> lines;
  for (int count = 0; count < 20; ++count) {
    if (talker.client.say(cluster.now(), std::to_string(count))) {
      lines.push_back({talker.key(), "ann", std::to_string(count)});
    }
    cluster.run(100ms);
  }
  cluster.run(3s);
  EXPECT_EQ(lines.size(), tuning::chat_burst + 1U);
  for (const Peer& peer : cluster.peers) {
    EXPECT_EQ(peer.chat, lines);
  }
  EXPECT_THROW(talker.client.say(cluster.now(), std::string(max_chat_bytes + 1, 'x')), InputError);
}

TEST(Lobby, TheHostLimitsChatWhateverAClientDoes) {
  Cluster cluster(1, {});
  Peer& talker = cluster.join();
  cluster.run(1s);
  for (int count = 0; count < 100; ++count) {
    ASSERT_TRUE(talker.client.say(cluster.now() + count * tuning::chat_gap, "spam"));
  }
  cluster.run(500ms);
  EXPECT_EQ(cluster.own().chat.size(), 2U * tuning::chat_burst);
}

TEST(Lobby, APlayerMayPauseAndNoInputIsLostOrLate) {
  for (const bool strict : {false, true}) {
    Cluster cluster(1, {.players = 2, .last_tick = 300, .strict = strict});
    Peer& near = cluster.join(good_link);
    const Peer& far = cluster.join({.delay = 100ms});
    Peer& spectator = cluster.watch();
    cluster.run_to_tick(30);
    spectator.client.set_paused(true);
    cluster.run_to_tick(60);
    near.client.set_paused(true);
    cluster.run_to_tick(180);
    near.client.set_paused(false);
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    for (const auto& [number, paused] : {std::pair{59U, false}, {65U, true}, {180U, true}, {210U, false}}) {
      EXPECT_EQ(far.log.at(number).paused, paused) << "tick " << number;
    }
    cluster.expect_every_command_applied(far);
    EXPECT_EQ(cluster.stay(far).replaced(), 0U);
  }
}

TEST(Lobby, TheNextSceneKeepsPeersAndSeats) {
  for_seeds(10, [](std::uint64_t seed) {
    const bool at_the_end = seed % 2 == 0;
    Cluster cluster(seed, {.players = 3, .last_tick = 60, .stay_open = true}, true);
    const Peer& player = cluster.join(bad_link);
    cluster.join(bad_link);
    cluster.watch(bad_link);
    cluster.run_to_tick(at_the_end ? 60 : 30);
    if (at_the_end) {
      cluster.run(10s);
      EXPECT_TRUE(player.client.scene_ended());
    }
    const std::optional<Seat> seat = player.seat();
    ASSERT_TRUE(cluster.host().next_scene(Cluster::scene({.tick_rate = 30, .players = 3, .last_tick = 45})));
    ASSERT_TRUE(cluster.finish());
    cluster.expect_agreement();
    for (const Peer& peer : cluster.peers) {
      cluster.expect_finished(peer);
      EXPECT_THAT(peer.snapshots, ElementsAre(Welcome::Reason::join, Welcome::Reason::next_scene));
    }
    EXPECT_EQ(player.seat(), seat);
    EXPECT_EQ(player.tick, 45U);
    EXPECT_EQ(cluster.stay(player).intents.size(), 45U);
    EXPECT_FALSE(cluster.host().next_scene(Cluster::scene({})));
  });
}

TEST(Lobby, StandingsSayWhoLagsAndWhy) {
  Cluster cluster(1, {.players = 5}, true);
  const Peer& sound = cluster.join({.delay = 50ms});
  Peer& slow = cluster.join(good_link);
  const Peer& far = cluster.join({.delay = 300ms});
  Peer& frozen = cluster.join(good_link);
  cluster.run_to_tick(60);
  slow.speed = 30;
  slow.client.set_step_time(33ms);
  frozen.frozen = true;
  cluster.run(3s);
  const auto standing = [&](const Peer& peer) { return sound.client.standing(peer.key()); };
  EXPECT_EQ(standing(cluster.own()).lag, Lag::none);
  EXPECT_EQ(standing(sound).lag, Lag::none);
  EXPECT_LE(std::chrono::abs(standing(sound).round_trip - 100ms), 10ms);
  EXPECT_EQ(standing(slow).lag, Lag::cpu);
  EXPECT_EQ(standing(slow).step_time, 33ms);
  EXPECT_GT(standing(slow).backlog, 50U);
  EXPECT_EQ(standing(far).lag, Lag::network);
  EXPECT_EQ(standing(frozen).lag, Lag::network);
  EXPECT_EQ(standing(frozen).late_percent, 100U);
}

}  // namespace
}  // namespace pawl::net
