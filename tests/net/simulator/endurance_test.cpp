// Single hard cases in the simulator, with figures to meet.
#include <gmock/gmock.h>

#include <algorithm>
#include <iostream>

#include "simulator.hpp"
#include "tally_game.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using Process = Simulator::Process;

constexpr std::uint32_t usual_tick_rate = 60;
/// At both ends: 200 ms there and back between any two machines, and about 6% loss.
constexpr Faults far{.delay = 46ms, .jitter = 4ms, .loss_percent = 3};

bool all_play(const Simulator& simulator) {
  return std::ranges::all_of(simulator.processes,
                             [](const Process& one) { return !one.session || Simulator::plays(one); });
}

/// A dedicated host and its players, all in play.
void start(Simulator& simulator, const Faults& at_host, std::uint32_t players, const MachineDef& player) {
  const Process& host = simulator.host({.spectates = true, .faults = at_host}, {.players = players}, usual_tick_rate);
  for (std::uint32_t count = 0; count < players; ++count) {
    simulator.join(player, host);
  }
  ASSERT_TRUE(simulator.run_until(60s, [&] { return all_play(simulator); })) << simulator.story();
  simulator.run(1s);
}

/// Nobody has dropped out or lost a command, and all have taken the ticks of that time, give or take `slack`.
void expect_pace(Simulator& simulator, std::chrono::seconds time, Duration slack) {
  std::vector<TickNumber> before;
  before.reserve(simulator.processes.size());
  for (const Process& process : simulator.processes) {
    before.push_back(process.tick);
  }
  simulator.run(time);
  const auto ticks = static_cast<double>(time.count() * usual_tick_rate);
  EXPECT_NEAR(static_cast<double>(simulator.processes[0].tick - before[0]), ticks, 1);
  for (const Process& process : simulator.processes) {
    ASSERT_TRUE(process.running()) << simulator.story();
    EXPECT_NEAR(static_cast<double>(process.tick - before[process.number]), ticks,
                static_cast<double>(slack * usual_tick_rate / 1s));
    EXPECT_EQ(TallyGame::of(*process.session->simulation()).skipped(), 0U);
  }
}

/// From the host's death until every survivor has taken a tick that the next one closed.
Duration time_hand_over(Simulator& simulator) {
  const Time death = simulator.network.now();
  const Epoch epoch = simulator.current_host()->epoch;
  simulator.crash(*simulator.current_host());
  std::optional<TickNumber> first_new;
  const auto resumed = [&](const Process& process) {
    if (process.hosting() && !first_new) {
      first_new = process.open_tick;
    }
    return !process.session || (first_new && process.epoch > epoch && process.tick > *first_new);
  };
  EXPECT_TRUE(simulator.run_until(30s, [&] {
    return std::ranges::count_if(simulator.processes, resumed) == std::ssize(simulator.processes);
  })) << simulator.story();
  return simulator.network.now() - death;
}

TEST(Simulator, SixtyFourFarPlayersKeepTheTickRateAndOutliveTheirHost) {
  Simulator simulator(1, 8ms);
  ASSERT_NO_FATAL_FAILURE(start(simulator, far, 64, {.faults = far}));
  expect_pace(simulator, 4s, 250ms);
  for (const Process& process : simulator.processes) {
    const Match::Statistics statistics = process.session->statistics();
    EXPECT_LE(statistics.replaced_inputs, statistics.inputs / 20);
  }
  EXPECT_LT(time_hand_over(simulator), 3s);
  EXPECT_EQ(std::ranges::count_if(simulator.processes, &Process::running), 64);
}

TEST(Simulator, AMatchSurvivesTwoSecondRoundTripsWithAQuarterLost) {
  constexpr Faults dreadful{.delay = 490ms, .jitter = 20ms, .loss_percent = 14};
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Simulator simulator(seed, 10ms);
    ASSERT_NO_FATAL_FAILURE(start(simulator, dreadful, 3, {.faults = dreadful}));
    simulator.run(10s);
    expect_pace(simulator, 30s, 5s);
    time_hand_over(simulator);
    EXPECT_EQ(std::ranges::count_if(simulator.processes, &Process::running), 3) << simulator.story();
  }
}

TEST(Simulator, ThreeHostsInARowAreReplacedWithinThreeSecondsAndNoTickIsLost) {
  std::vector<Duration> times;
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Simulator simulator(seed, 4ms);
    ASSERT_NO_FATAL_FAILURE(start(simulator, far, 4, {.faults = far}));
    simulator.join({.spectates = true, .faults = far, .nat = Nat::symmetric}, simulator.processes[0]);
    for (int death = 0; death < 3 && !HasFailure(); ++death) {
      simulator.run(1500ms);
      EXPECT_LT(times.emplace_back(time_hand_over(simulator)), 3s) << simulator.story();
    }
    EXPECT_EQ(std::ranges::count_if(simulator.processes, &Process::running), 3);
    EXPECT_EQ(std::ranges::count(simulator.processes, 0, &Process::rewinds), 6) << simulator.story();
  }
  std::ranges::sort(times);
  std::cout << "hand-over: median " << times[times.size() / 2] / 1ms << " ms, longest " << times.back() / 1ms
            << " ms\n";
}

TEST(Simulator, AServerThatRestartsAtOnceDoesNotDrawThePlayersOutOfTheirMatch) {
  Simulator simulator(1, 4ms);
  ASSERT_NO_FATAL_FAILURE(start(simulator, {}, 3, {}));
  const MatchId match = simulator.processes[0].match;
  simulator.crash(simulator.processes[0]);
  const Process& server = simulator.host_again(simulator.processes[0], {.players = 3}, usual_tick_rate);
  simulator.run(5s);
  EXPECT_EQ(server.session->peers().size(), 1U);
  for (std::size_t player = 1; player <= 3; ++player) {
    const Process& process = simulator.processes[player];
    EXPECT_TRUE(Simulator::plays(process) && process.match == match && process.rewinds == 0) << simulator.story();
  }
}

TEST(Simulator, ALobbyOutlivesItsHost) {
  Simulator simulator(1, 10ms);
  Process& host = simulator.host({}, {.players = 5}, usual_tick_rate);
  simulator.join({.faults = far}, host);
  simulator.join({.faults = far}, host);
  simulator.run(2s);
  simulator.crash(host);
  simulator.run(3s);
  EXPECT_EQ(simulator.processes[1].tick, 0U);
  for (int newcomer = 0; newcomer < 3; ++newcomer) {
    simulator.join({}, simulator.processes[1]);
  }
  EXPECT_TRUE(simulator.run_until(5s, [&] { return all_play(simulator); })) << simulator.story();
  EXPECT_EQ(std::ranges::count_if(simulator.processes, &Process::running), 5);
}

TEST(Simulator, ANewcomerMayDialAnyMember) {
  Simulator simulator(1, 10ms);
  ASSERT_NO_FATAL_FAILURE(start(simulator, far, 2, {.faults = far}));
  const Process& newcomer = simulator.join({.faults = far}, simulator.processes[2]);
  EXPECT_TRUE(simulator.run_until(4s, [&] { return Simulator::plays(newcomer); })) << simulator.story();
}

TEST(Simulator, ProbesShowWhichPlayerIsOpenToNewcomers) {
  for (std::size_t open = 1; open <= 3; ++open) {
    Simulator simulator(open, 10ms);
    const Process& host = simulator.host({.spectates = true}, {.players = 3}, usual_tick_rate);
    for (std::size_t player = 1; player <= 3; ++player) {
      simulator.join({.faults = far, .nat = player == open ? Nat::none : Nat::filtering}, host);
    }
    simulator.run(4s);
    time_hand_over(simulator);
    ASSERT_TRUE(simulator.processes[open].hosting()) << simulator.story();
    const Process& newcomer = simulator.join({}, simulator.processes[open]);
    EXPECT_TRUE(simulator.run_until(3s, [&] { return Simulator::plays(newcomer); }));
  }
}

TEST(Simulator, WithoutASuccessorEverybodyIsToldWhyWithinTenSeconds) {
  for (const std::uint32_t players : {1U, 3U}) {
    Simulator simulator(1, 10ms);
    ASSERT_NO_FATAL_FAILURE(start(simulator, far, players, {.faults = far, .nat = Nat::symmetric}));
    simulator.crash(simulator.processes[0]);
    simulator.run(10s);
    for (std::size_t player = 1; player <= players; ++player) {
      EXPECT_THAT(simulator.processes[player].error, testing::HasSubstr(players == 1 ? "two other" : "firewall"));
    }
  }
}

}  // namespace
}  // namespace pawl::net
