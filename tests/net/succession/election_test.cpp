#include <gtest/gtest.h>

#include "council.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using Peers = std::vector<std::size_t>;

/// Each end adds its half: 200 ms there and back, and about 5% loss.
constexpr Faults far{.delay = 48ms, .jitter = 4ms, .loss_percent = 3};

Tick numbered_tick(std::size_t number, std::size_t seats) {
  Tick tick;
  for (std::size_t seat = 0; seat < seats; ++seat) {
    const Bytes bytes(max_input_bytes, static_cast<std::uint8_t>(number + seat));
    tick.intents.push_back({static_cast<Seat>(seat), {bytes, std::vector(number % 5, bytes)}, seat % 2 == 0});
    tick.changes.push_back({SeatChange::Kind::joined, static_cast<Seat>(seat), "name"});
  }
  return tick;
}

void fill_log(Council::Peer& peer, std::size_t ticks, std::size_t seats) {
  while (peer.log.ticks.size() < ticks) {
    peer.log.append(numbered_tick(peer.log.ticks.size(), seats));
  }
}

TEST(Succession, ThreeHostsInARowAreReplaced) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Council council(seed, 4, far);
    for (int death = 0; death < 3; ++death) {
      ASSERT_EQ(council.closers().size(), 1U) << "seed " << seed;
      const std::size_t host = council.closers()[0];
      council.crash(host);
      ASSERT_LT(council.time_to_replace(host).value_or(1h), 2700ms) << "seed " << seed << ", death " << death;
      council.run(1500ms);
    }
  }
}

TEST(Succession, TheWinnerFetchesTheLongestLogEvenFromASpectator) {
  Council council(1, 3, far);
  const std::size_t spectator = council.add(0, false);
  fill_log(council.peers[1], 3, max_seats);
  fill_log(council.peers[2], 4, max_seats);
  fill_log(council.peers[spectator], 7, max_seats);
  council.run(1s);
  council.crash(0);
  ASSERT_TRUE(council.time_to_replace(0));
  EXPECT_EQ(council.peers[council.closers()[0]].log.ticks, council.peers[spectator].log.ticks);
}

TEST(Succession, OneTooFarBehindToFetchLeavesItToOthers) {
  Council council(1, 3);
  for (const std::size_t index : Peers{2, 3}) {
    fill_log(council.peers[index], 100, 1);
    council.peers[index].log.first = 50;
  }
  council.crash(0);
  ASSERT_TRUE(council.time_to_replace(0));
  EXPECT_EQ(council.closers(), Peers{2});
}

TEST(Succession, OnlyAPeerThatCanBeDialledIsElected) {
  Council council(1, 3, far);
  council.network.set_nat(Council::port(1), Nat::symmetric);
  council.network.set_nat(Council::port(2), Nat::symmetric);
  council.run(1s);
  council.crash(0);
  EXPECT_LT(council.time_to_replace(0).value_or(1h), 2700ms);
  EXPECT_EQ(council.closers(), Peers{3});
}

TEST(Succession, AnOpenPeerComesBeforeOneThatPunchesThrough) {
  Council council(1, 3);
  council.network.set_nat(Council::port(1), Nat::filtering);
  council.peers[3].succession->note_open();
  council.crash(0);
  ASSERT_TRUE(council.time_to_replace(0));
  EXPECT_EQ(council.closers(), Peers{3});
}

TEST(Succession, AllEndWhenNoneCanBeDialled) {
  Council council(1, 2);
  council.network.set_nat(Council::port(1), Nat::symmetric);
  council.network.set_nat(Council::port(2), Nat::symmetric);
  council.crash(0);
  council.run(9s);
  EXPECT_EQ(council.peers[1].gave_up, GiveUp::Reason::nobody_reachable);
  EXPECT_EQ(council.peers[2].gave_up, GiveUp::Reason::nobody_reachable);
}

TEST(Succession, OfTwoPlayersTheHostPlaysOnAndTheOtherEndsWhateverSpectatorsSay) {
  Council council(1, 1);
  council.add(0, false);
  council.add(0, false);
  council.run(1s);
  council.cut_off({0});
  for (int second = 0; second < 9; ++second) {
    council.run(1s);
    EXPECT_EQ(council.closers(), Peers{0});
  }
  EXPECT_EQ(council.peers[1].gave_up, GiveUp::Reason::too_few_players);
  EXPECT_EQ(council.peers[2].gave_up, GiveUp::Reason::too_few_players);
}

TEST(Succession, AnEvenSplitStaysWithTheHost) {
  Council council(1, 3);
  council.cut_off({0, 1});
  council.run(9s);
  EXPECT_EQ(council.closers(), Peers{0});
  EXPECT_EQ(council.peers[0].new_matches, 0);
  EXPECT_EQ(council.peers[2].gave_up, GiveUp::Reason::no_majority);
}

TEST(Succession, APeerThatHearsTheHostGrantsNoVote) {
  Council council(1, 2);
  council.block(0, 1);
  council.run(5s);
  council.network.heal();
  council.run(1s);
  EXPECT_EQ(council.closers(), Peers{0});
  EXPECT_TRUE(council.all_follow(0));
}

TEST(Succession, APeerDoesNotTakeItsOwnFreezeForTheHosts) {
  Council council(1, 2, {.delay = 40ms});
  for (int freeze = 0; freeze < 5; ++freeze) {
    council.peers[1].frozen = true;
    council.run(4s);
    council.peers[1].frozen = false;
    for (int step = 0; step < 51; ++step) {
      council.run(20ms);
      ASSERT_FALSE(council.peers[1].succession->seeking());
    }
  }
}

TEST(Succession, AHostThatOnlyHearsOrOnlySpeaksIsReplacedAndFollows) {
  for (const bool deaf : {false, true}) {
    Council council(1, 3, far);
    for (const std::size_t player : Peers{1, 2, 3}) {
      council.block(deaf ? player : 0, deaf ? 0 : player);
    }
    council.run(3s);
    ASSERT_EQ(council.closers(), Peers{1});
    council.network.heal();
    council.run(2s);
    EXPECT_TRUE(council.all_follow(1));
  }
}

TEST(Succession, AFrozenHostAndPlayerFindASuccessorThatTheyNeverKnew) {
  Council council(1, 4);
  council.peers[0].frozen = council.peers[4].frozen = true;
  ASSERT_TRUE(council.time_to_replace(0));
  const std::size_t newcomer = council.add(1);
  council.peers[newcomer].succession->note_open();
  council.run(2s);
  council.crash(1);
  ASSERT_TRUE(council.time_to_replace(1));
  ASSERT_EQ(council.closers(), Peers{newcomer});
  council.run(20s);
  council.peers[0].frozen = council.peers[4].frozen = false;
  council.run(1s);
  EXPECT_TRUE(council.all_follow(newcomer));
}

TEST(Succession, AHostLeftInAMinorityStopsAndLaterCarriesOnAsANewMatch) {
  Council council(1, 4);
  const MatchId match = council.peers[0].succession->match();
  council.cut_off({0, 4});
  council.run(5s);
  EXPECT_EQ(council.closers(), Peers{1});
  council.run(6s);
  EXPECT_EQ(council.closers(), (Peers{0, 1}));
  EXPECT_EQ(council.peers[1].succession->match(), match);
  EXPECT_NE(council.peers[0].succession->match(), match);
  EXPECT_EQ(council.peers[4].succession->match(), council.peers[0].succession->match());
}

TEST(Succession, AHostThatIsCutOffCannotMakeUpItsHalfFromNewcomers) {
  Council council(1, 2);
  council.cut_off({0});
  for (int newcomer = 0; newcomer < 4; ++newcomer) {
    council.add(0);
  }
  council.cut_off({1, 2});
  council.run(5s);
  EXPECT_EQ(council.closers(), Peers{1});
}

TEST(Succession, ANewcomerThatDialsAFormerHostIsSentOn) {
  Council council(1, 2);
  council.peers[0].frozen = true;
  ASSERT_TRUE(council.time_to_replace(0));
  council.peers[0].frozen = false;
  council.run(1s);
  council.add(0);
  council.run(2s);
  EXPECT_TRUE(council.all_follow(1));
  EXPECT_EQ(council.peers[1].succession->electorate().voters.size(), 4U);
}

TEST(Succession, PlayersThatLeaveTogetherDoNotStopTheHost) {
  Council council(1, 5);
  for (std::size_t player = 1; player <= 5; ++player) {
    council.leave(player);
  }
  for (int tenth = 0; tenth < 30; ++tenth) {
    council.run(100ms);
    ASSERT_EQ(council.closers(), Peers{0});
  }
  EXPECT_EQ(council.peers[0].succession->electorate().voters.size(), 1U);
}

TEST(Succession, TheLeaseHoldsAtTwoSecondsAndAQuarterLostAndThenPassesOn) {
  Council council(1, 3, {.delay = 490ms, .jitter = 20ms, .loss_percent = 13});
  for (int second = 0; second < 60; ++second) {
    council.run(1s);
    ASSERT_EQ(council.closers(), Peers{0});
  }
  council.crash(0);
  EXPECT_TRUE(council.time_to_replace(0));
}

void do_harm(Council& council, Random& random) {
  const auto anybody = [&] { return static_cast<std::size_t>(random.below(council.peers.size())); };
  const std::vector<std::size_t> hosts = council.closers();
  const std::size_t victim = !hosts.empty() && random.below(3) == 0 ? hosts[0] : anybody();
  const std::size_t other = anybody();
  const std::uint64_t harm = random.below(16);
  if (harm < 4) {
    council.block(victim, other);
    council.block(other, anybody());
  } else if (harm < 7) {
    council.cut_off({victim, other});
  } else if (harm < 10) {
    council.network.heal();
  } else if (harm < 12) {
    council.peers[victim].frozen = !council.peers[victim].frozen;
  } else if (harm == 12 && council.peers[victim].alive()) {
    random.below(2) == 0 ? council.crash(victim) : council.leave(victim);
  } else if (harm == 13 && !hosts.empty() && victim != hosts.back()) {
    council.start(victim, hosts.back());
  } else if (!hosts.empty() && council.peers.size() < 9) {
    council.add(hosts.back());
  }
}

// Far more changes of voters under partitions than whole matches could afford. Council::run checks each moment.
TEST(Succession, NoMixOfPartitionsAndChangingVotersGivesTwoHosts) {
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Council council(seed, 2 + seed % 3, {.delay = 10ms * (seed % 5), .jitter = 60ms * (seed % 3), .loss_percent = 5});
    for (std::size_t index = 0; index < 9; ++index) {
      council.network.set_drift(Council::port(index), random.below(2) == 0 ? -20'000 : 20'000);
    }
    for (int harm = 0; harm < 30; ++harm) {
      do_harm(council, random);
      council.run(random.below(3) == 0 ? 1500ms : 20ms * static_cast<int>(random.below(20)));
    }
    council.network.heal();
    for (Council::Peer& peer : council.peers) {
      peer.frozen = false;
    }
    council.run(35s);
    for (const Council::Peer& peer : council.peers) {
      EXPECT_TRUE(!peer.alive() || (peer.host && std::ranges::count(council.closers(), *peer.host) == 1) ||
                  peer.succession->match() == MatchId{});
    }
  }
}

}  // namespace
}  // namespace pawl::net
