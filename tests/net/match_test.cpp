#include "pawl/net/match.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <deque>

#include "net/push_game.hpp"
#include "pawl/net/faulty_network.hpp"
#include "pawl/replay/verify.hpp"

namespace pawl {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Reason = Match::Finished::Reason;

constexpr net::Faults bad_link{.delay = 75ms, .jitter = 40ms, .loss_percent = 10, .duplicate_percent = 2};

/// A match with all that it has said.
struct Machine {
  Match match;
  IntentSource player{};
  std::vector<Match::Event> events{};
  std::string network_error{};
  std::string check_error{};

  void poll() {
    try {
      for (Match::Event& event : match.poll(player)) {
        events.push_back(std::move(event));
      }
    } catch (const NetworkError& error) {
      network_error = error.what();
    } catch (const CheckError& error) {
      check_error = error.what();
    }
  }

  template <class Event>
  [[nodiscard]] std::vector<Event> all() const {
    std::vector<Event> found;
    for (const Match::Event& event : events) {
      if (const auto* wanted = std::get_if<Event>(&event)) {
        found.push_back(*wanted);
      }
    }
    return found;
  }

  template <class Event>
  [[nodiscard]] Event only() const {
    EXPECT_EQ(all<Event>().size(), 1U);
    return all<Event>().at(0);
  }
};

class MatchTest : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  Machine& host(const MatchDef& match, const PeerDef& peer = {.name = "host"}, const Simulation& first = push_yard()) {
    return add(Match::host(network.open(address.port), first, match, peer));
  }

  Machine& join(const PeerDef& peer, const net::Faults& faults = bad_link, const Game& game = PushGame()) {
    std::unique_ptr<net::Transport> transport = network.open();
    network.set_faults(transport->port(), faults);
    return add(Match::join(std::move(transport), address, game, peer));
  }

  Machine& add(Match match) {
    machines.push_back({std::move(match), bot_intents(machines.size())});
    return machines.back();
  }

  [[nodiscard]] bool all_done() const {
    return std::ranges::all_of(machines, [](const Machine& machine) { return machine.match.done(); });
  }

  void run(net::Duration duration) {
    for (const net::Time end = network.now() + duration; network.now() < end && !all_done(); network.advance(2ms)) {
      std::ranges::for_each(machines, &Machine::poll);
    }
  }

  void finish() {
    run(30s);
    ASSERT_TRUE(all_done());
  }

  void expect_same_end(const Machine& machine, Reason reason) {
    const auto end = machine.only<Match::Finished>();
    EXPECT_EQ(end.reason, reason);
    EXPECT_EQ(end.tick, machines.front().match.simulation()->tick());
    EXPECT_EQ(end.hash, machines.front().match.simulation()->hash());
  }

  const std::filesystem::path folder = testing::TempDir() + "pawl_match_" + std::to_string(getpid());
  const net::Address address{"yard", 4000};
  net::FaultyNetwork network{1};
  std::deque<Machine> machines;
};

TEST_F(MatchTest, PlayersAndLatecomersEndInOneStateAndTheirRecordingsVerify) {
  const Machine& first = host({.players = 2, .last_tick = 300}, {.name = "host", .record = folder / "host.replay"});
  const Machine& second = join({.name = "second"});
  run(3s);
  const Machine& late = join({.name = "late", .record = folder / "late.replay"});
  const Machine& spectator = join({.spectate = true});
  finish();

  for (const Machine& machine : machines) {
    expect_same_end(machine, Reason::last_tick);
  }
  for (const char* file : {"host.replay", "late.replay"}) {
    const Verified verified = verify(Recording(folder / file), PushGame());
    EXPECT_TRUE(verified.complete);
    EXPECT_EQ(verified.hash, first.only<Match::Finished>().hash);
  }
  EXPECT_EQ(std::get<Match::Listening>(first.events.front()).port, address.port);
  EXPECT_EQ(first.only<Match::Joined>().seat, Seat{0});
  EXPECT_EQ(first.only<Match::Waiting>().missing_players, 1U);
  EXPECT_EQ(second.only<Match::Started>().tick, 0U);
  EXPECT_EQ(late.only<Match::Joined>().seat, Seat{2});
  EXPECT_GT(late.only<Match::Joined>().tick, 60U);
  EXPECT_EQ(spectator.only<Match::Joined>().seat, std::nullopt);
  EXPECT_EQ(first.all<Match::SeatChanged>().back().change.name, "late");

  const Match::Statistics statistics = second.match.statistics();
  EXPECT_TRUE(statistics.round_trip > 150ms && statistics.round_trip < 230ms);
  EXPECT_EQ(statistics.inputs, 300U);
  EXPECT_LE(statistics.replaced_inputs, 3U);
  EXPECT_EQ(first.match.statistics().replaced_inputs, 0U);
}

TEST_F(MatchTest, InputsThatCrossABadLinkDecideTheOutcome) {
  host({.players = 1, .last_tick = 120, .strict = true}, {.spectate = true});
  const Machine& client = join({.name = "a"});
  finish();

  Simulation alone = push_yard();
  PushBot bot(1);
  alone.step({{{SeatChange::Kind::joined, Seat{0}, "a"}}, {{Seat{0}, bot.play(alone)}}});
  while (alone.tick() < 120) {
    alone.step({.intents = {{Seat{0}, bot.play(alone)}}});
  }
  EXPECT_EQ(client.only<Match::Finished>().hash, alone.hash());
  EXPECT_THAT(machines.front().all<Match::Joined>(), testing::IsEmpty());
}

TEST_F(MatchTest, AClientLeavesAtOnceAndAHostEndsTheMatchForAll) {
  Machine& first = host({.players = 3});
  Machine& leaver = join({.name = "leaver", .record = folder / "leaver.replay"});
  const Machine& stayer = join({.name = "stayer"});
  run(3s);
  leaver.match.leave();
  run(1s);
  EXPECT_TRUE(leaver.match.done());
  EXPECT_EQ(leaver.only<Match::Finished>().reason, Reason::left);
  EXPECT_TRUE(Recording(folder / "leaver.replay").info().complete);
  const SeatChange left{SeatChange::Kind::left, leaver.match.seat().value(), "leaver"};
  EXPECT_EQ(stayer.all<Match::SeatChanged>().back().change, left);

  first.match.leave();
  run(2s);
  ASSERT_TRUE(all_done());
  expect_same_end(first, Reason::host_stopped);
  expect_same_end(stayer, Reason::host_stopped);
}

TEST_F(MatchTest, AHostMayStopBeforeTheStart) {
  Machine& first = host({.players = 3});
  const Machine& client = join({});
  run(2s);
  first.match.leave();
  finish();
  expect_same_end(client, Reason::host_stopped);
  EXPECT_THAT(client.all<Match::Started>(), testing::IsEmpty());
}

TEST_F(MatchTest, TheDrillIsCaughtAtItsTickAndTheOthersPlayOn) {
  const Machine& first = host({.players = 3, .last_tick = 200});
  const Machine& sound = join({.name = "sound"});
  const Machine& broken = join({.name = "broken", .record = folder / "broken.replay", .corrupt_at = 137});
  finish();
  EXPECT_EQ(first.only<Match::Desync>().tick, 137U);
  EXPECT_EQ(first.only<Match::Desync>().name, "broken");
  EXPECT_EQ(broken.only<Match::Desync>().tick, 137U);
  EXPECT_THAT(broken.check_error, HasSubstr("tick 137"));
  EXPECT_TRUE(Recording(folder / "broken.replay").info().complete);
  expect_same_end(sound, Reason::last_tick);
}

TEST_F(MatchTest, FailuresNameTheHost) {
  const Machine& early = join({});
  run(9s);
  EXPECT_THAT(early.network_error, testing::AllOf(HasSubstr("yard:4000: no answer"), HasSubstr("firewall")));

  host({});
  const Machine& other_rules = join({}, bad_link, PushGame(2));
  const Machine& orphan = join({});
  run(2s);
  EXPECT_THAT(other_rules.network_error, HasSubstr("yard:4000: refused: the host has rules version 1"));
  network.set_faults(address.port, {.loss_percent = 100});
  run(10s);
  EXPECT_THAT(orphan.network_error, HasSubstr("yard:4000: connection lost"));
  EXPECT_EQ(machines[1].only<Match::Dropped>().cause, "it stopped answering");
}

TEST_F(MatchTest, UnusableSettingsAreRefusedBeforeAnythingStarts) {
  EXPECT_THROW(host({.players = max_seats + 1}), InputError);
  EXPECT_THROW(join({.name = std::string(max_name_bytes + 1, 'x')}), InputError);
  EXPECT_THROW(join({.record = folder}), InputError);
}

TEST_F(MatchTest, AMatchGoesOnFromASavedStateWithoutItsOldPlayers) {
  Simulation saved = push_yard();
  saved.step({.changes = {{SeatChange::Kind::joined, Seat{0}, "old"}, {SeatChange::Kind::joined, Seat{5}, "older"}}});
  while (saved.tick() < 500) {
    saved.step({});
  }
  const Machine& first = host({.players = 2, .last_tick = 560}, {.name = "new"}, saved);
  const Machine& client = join({.name = "newer"});
  run(4s);
  expect_same_end(client, Reason::last_tick);
  ASSERT_EQ(first.match.simulation()->occupants().size(), 2U);
  EXPECT_EQ(first.match.simulation()->occupants()[0].name, "new");
  EXPECT_EQ(first.match.statistics().replaced_inputs + client.match.statistics().replaced_inputs, 0U);
}

TEST_F(MatchTest, TheViewMovesEvenlyThoughTicksDoNot) {
  Machine& first = host({.players = 2});
  Machine& client = join({});
  EXPECT_FALSE(client.match.view());
  run(2s);
  const auto shown = [](Machine& machine) {
    const Match::View view = machine.match.view().value();
    EXPECT_TRUE(view.fraction >= 0 && view.fraction <= 1);
    EXPECT_LE(view.current->tick - view.previous->tick, 1U);
    return view.previous == view.current ? Fixed(view.current->tick) : Fixed(view.previous->tick) + view.fraction;
  };
  int uneven = 0;
  Fixed before = shown(client);
  for (int frame = -200; frame < 1000; ++frame) {
    run(10ms);
    const Fixed position = shown(client);
    ASSERT_GE(position, before);
    uneven += frame >= 0 && abs(position - before - 0.6_fx) > 0.2_fx ? 1 : 0;
    before = position;
    EXPECT_LT(client.match.simulation()->tick() - position, 6);
    EXPECT_LT(first.match.simulation()->tick() - shown(first), 1.5_fx);
  }
  EXPECT_LT(uneven, 30) << "of 1,000 frames";
}

TEST_F(MatchTest, AHostAndThreeClientsShareOneThreadOverEnet) {
  const net::Address local{"127.0.0.1", 0};
  std::unique_ptr<net::Transport> listener = net::open_enet(local);
  const net::Address target{local.host, listener->port()};
  Machine& first = add(Match::host(std::move(listener), push_yard(), {.players = 4, .last_tick = 30}, {}));
  for (int count = 0; count < 3; ++count) {
    add(Match::join(net::open_enet(local), target, PushGame(), {}));
  }
  for (const auto limit = std::chrono::steady_clock::now() + 60s; !all_done(); first.match.wait(2ms)) {
    ASSERT_LT(std::chrono::steady_clock::now(), limit);
    std::ranges::for_each(machines, &Machine::poll);
  }
  for (const Machine& machine : machines) {
    expect_same_end(machine, Reason::last_tick);
  }
  EXPECT_EQ(first.match.simulation()->occupants().size(), 4U);
}

}  // namespace
}  // namespace pawl
