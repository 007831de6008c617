// Playing, the lobby and scenes.
#include <algorithm>

#include "net/match/room.hpp"

namespace pawl {
namespace {

using Play = Room;
using Lobby = Room;

TEST_F(Play, PlayersAndLatecomersEndInOneStateAndTheirRecordingsVerify) {
  const Machine& first = host({.players = 2, .last_tick = 300}, {.name = "host", .record = folder / "host.replay"});
  const Machine& second = join({.name = "second"}, bad_link);
  run(3s);
  const Machine& late = join({.name = "late", .record = folder / "late.replay"}, bad_link);
  const Machine& spectator = join({.spectate = true}, bad_link);
  finish();

  expect_same_end(Reason::last_tick);
  EXPECT_THAT(expect_recording("host.replay", first.only<Match::Finished>().hash), IsEmpty());
  EXPECT_THAT(expect_recording("late.replay", first.only<Match::Finished>().hash), IsEmpty());
  EXPECT_EQ(std::get<Match::Listening>(first.events.front()).port, address.port);
  EXPECT_EQ(first.only<Match::Joined>().seat, Seat{0});
  EXPECT_EQ(first.only<Match::Waiting>().missing_players, 1U);
  EXPECT_EQ(second.only<Match::Started>().tick, 0U);
  EXPECT_EQ(late.only<Match::Joined>().seat, Seat{2});
  EXPECT_GT(late.only<Match::Joined>().tick, 60U);
  EXPECT_EQ(spectator.only<Match::Joined>().seat, std::nullopt);
  EXPECT_EQ(first.all<Match::SeatChanged>().back().change.name, "late");

  const Match::Statistics statistics = second.match->statistics();
  EXPECT_TRUE(statistics.round_trip > 150ms && statistics.round_trip < 240ms);
  EXPECT_EQ(statistics.inputs, 300U);
  EXPECT_LE(statistics.replaced_inputs, 3U);
  EXPECT_EQ(first.match->statistics().replaced_inputs, 0U);
}

TEST_F(Play, InputsThatCrossABadLinkDecideTheOutcome) {
  host({.players = 1, .last_tick = 120, .strict = true}, {.spectate = true});
  const Machine& client = join({.name = "a"}, bad_link);
  finish();

  Simulation alone = push_yard();
  PushBot bot(1);
  alone.step({{{SeatChange::Kind::joined, Seat{0}, "a"}}, {{Seat{0}, bot.play(alone)}}});
  while (alone.tick() < 120) {
    alone.step({.intents = {{Seat{0}, bot.play(alone)}}});
  }
  EXPECT_EQ(client.only<Match::Finished>().hash, alone.hash());
  EXPECT_THAT(machines.front().all<Match::Joined>(), IsEmpty());
}

TEST_F(Play, AFrozenPlayerStallsNobodyIsNamedAndCatchesUpOverSeveralPolls) {
  const Machine& first = host({.players = 3, .last_tick = 700});
  const Machine& steady = join({.name = "steady"});
  Machine& frozen = join({.name = "frozen", .record = folder / "frozen.replay"});
  run(1s);
  const TickNumber before = steady.tick();
  frozen.frozen = true;
  run(6s);
  EXPECT_GE(steady.tick(), before + 359);
  EXPECT_NE(steady.peer("frozen").lag, Match::Lag::none);
  EXPECT_GT(steady.peer("frozen").behind, 240U);
  EXPECT_EQ(first.peer("steady").lag, Match::Lag::none);

  frozen.frozen = false;
  run(poll_gap);
  EXPECT_EQ(frozen.match->progress().stage, Match::Progress::Stage::catching_up);
  EXPECT_LT(frozen.match->progress().done, frozen.match->progress().total);
  EXPECT_LT(run_until([&] { return frozen.tick() + 2 >= steady.tick(); }), 1s);
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_THAT(frozen.all<Match::HostLost>(), IsEmpty());
  EXPECT_THAT(expect_recording("frozen.replay", first.only<Match::Finished>().hash), IsEmpty());
}

TEST_F(Play, StatisticsTellASlowLinkFromASlowMachine) {
  host({.players = 4});
  const Machine& watcher = join({.name = "quick"});
  join({.name = "far"}, {.delay = 300ms});
  const Machine& slow = join({.name = "slow"}, good_link, QuirkyGame([&](World&) { network.advance(15ms); }));
  run(8s);
  EXPECT_EQ(watcher.peer("quick").lag, Match::Lag::none);
  EXPECT_EQ(watcher.peer("far").lag, Match::Lag::network);
  EXPECT_GE(watcher.peer("far").round_trip, 600ms);
  EXPECT_EQ(watcher.peer("slow").lag, Match::Lag::cpu);
  EXPECT_TRUE(slow.match->statistics().step_time > 14ms && slow.match->statistics().step_time <= 15ms);
}

TEST_F(Play, AMatchGoesOnFromASavedStateAndPeersTakeOverItsPlayers) {
  Simulation saved = push_yard();
  saved.step({.changes = {{SeatChange::Kind::joined, Seat{0}, "old"}, {SeatChange::Kind::joined, Seat{5}, "older"}}});
  while (saved.tick() < 500) {
    saved.step({});
  }
  const Machine& first = host({.players = 2, .last_tick = 560}, {.name = "new"}, saved);
  join({.name = "newer"});
  finish();
  expect_same_end(Reason::last_tick);
  ASSERT_EQ(first.match->simulation()->occupants().size(), 2U);
  EXPECT_EQ(first.only<Match::Joined>().seat, Seat{0});
  EXPECT_EQ(first.match->simulation()->occupants()[0].name, "old");
}

TEST_F(Play, EachSeatOfOneMachineHasItsOwnInput) {
  const Machine& first = host({.players = 2, .last_tick = 60}, {.spectate = true});
  Machine& couch = join({.name = "ann", .guests = {"bob"}});
  couch.player = [](const Simulation&, Seat seat) {
    return Intent{.input = {seat == Seat{0} ? std::uint8_t{4} : std::uint8_t{0}}};
  };
  finish();
  EXPECT_THAT(couch.match->seats(), ElementsAre(Seat{0}, Seat{1}));
  const Simulation& last = *first.match->simulation();
  EXPECT_EQ(last.occupants()[1].name, "bob");
  const std::vector<BodyId> bodies = last.world().bodies();
  EXPECT_GT(last.world().pose(bodies.at(2)).position.x, 1.5_fx);
  EXPECT_LT(last.world().pose(bodies.at(3)).position.x, -1.5_fx);
}

TEST_F(Play, ABotKeepsAVacatedSeatMoving) {
  const Machine& first = host({.players = 2, .bots = true});
  Machine& leaver = join({.name = "leaver"});
  leaver.player = {};
  run(2s);
  const World& world = first.match->simulation()->world();
  const BodyId ball = world.bodies().back();
  EXPECT_EQ(world.pose(ball).position.x, 0);
  leaver.match->leave();
  run(2s);
  ASSERT_THAT(first.match->simulation()->occupants(), SizeIs(2));
  EXPECT_NE(world.pose(world.bodies().back()).position.x, 0);
}

TEST_F(Play, AHostAndThreeClientsShareOneThreadOverEnet) {
  const net::Address local{"127.0.0.1", 0};
  std::unique_ptr<net::Transport> listener = net::open_enet(local);
  const net::Address target{local.host, listener->port()};
  Machine& first = add(Match::host(std::move(listener), push_yard(), {.players = 4, .last_tick = 20}, {}), 0);
  for (const std::optional<TickNumber> drill : {std::optional<TickNumber>(), {}, {5}}) {
    add(Match::join(net::open_enet(local), target, PushGame(), {.reports = folder, .corrupt_at = drill}), 0);
  }
  for (const auto limit = std::chrono::steady_clock::now() + 60s; !all_done(); first.match->wait(2ms)) {
    ASSERT_LT(std::chrono::steady_clock::now(), limit);
    std::ranges::for_each(machines, &Machine::poll);
  }
  expect_same_end(Reason::last_tick);
  EXPECT_EQ(machines.back().only<Match::Desync>().tick, 5U);
  // With no folder given, the host's report is among the temporary files.
  const std::filesystem::path report = first.only<Match::Desync>().report;
  ASSERT_TRUE(std::filesystem::equivalent(report.parent_path().parent_path(), std::filesystem::temp_directory_path()));
  std::filesystem::remove_all(report.parent_path());
}

TEST_F(Lobby, TheMatchStartsOnceEnoughPlayersAreReady) {
  const Machine& first = host({.players = 2});
  Machine& slow = join({.name = "slow", .ready = false});
  const Machine& watcher = join({.name = "watcher", .spectate = true});
  run(2s);
  EXPECT_THAT(first.all<Match::Started>(), IsEmpty());
  EXPECT_THAT(watcher.match->peers(), SizeIs(3));
  EXPECT_TRUE(watcher.peer("host").hosting && watcher.peer("host").ready && watcher.peer("watcher").local);
  EXPECT_FALSE(watcher.peer("slow").ready);
  EXPECT_EQ(watcher.peer("slow").players.at(0).seat, Seat{1});
  EXPECT_EQ(watcher.match->definition().players, 2U);

  slow.match->set_ready(true);
  run(1s);
  EXPECT_TRUE(watcher.peer("slow").ready);
  EXPECT_EQ(watcher.only<Match::Started>().tick, 0U);
}

TEST_F(Lobby, ChatReachesEverybodyOnce) {
  host({.players = 3});
  Machine& talker = join({.name = "talker"}, bad_link);
  join({.spectate = true}, bad_link);
  run(2s);
  EXPECT_TRUE(talker.match->chat("good game"));
  EXPECT_THROW(talker.match->chat(std::string(257, 'x')), InputError);
  run(2s);
  for (const Machine& machine : machines) {
    EXPECT_EQ(machine.only<Match::Chat>().name, "talker");
    EXPECT_EQ(machine.only<Match::Chat>().text, "good game");
  }
}

TEST_F(Lobby, APlayerPausesTheWorldAndASpectatorCannot) {
  const Machine& first = host({.players = 2});
  Machine& player = join({});
  Machine& spectator = join({.spectate = true});
  run(1s);
  spectator.match->set_paused(true);
  run(500ms);
  EXPECT_THAT(first.all<Match::PauseChanged>(), IsEmpty());

  player.match->set_paused(true);
  run(500ms);
  EXPECT_TRUE(spectator.only<Match::PauseChanged>().paused);
  const Hash still = first.match->simulation()->world().hash();
  run(1s);
  EXPECT_EQ(first.match->simulation()->world().hash(), still);
  player.match->set_paused(false);
  run(1s);
  EXPECT_FALSE(spectator.all<Match::PauseChanged>().back().paused);
  EXPECT_NE(first.match->simulation()->world().hash(), still);
}

TEST_F(Lobby, ARematchNeedsNoReconnectingAndHasItsOwnRecording) {
  Machine& first = host({.players = 2, .last_tick = 60, .stay_open = true});
  Machine& client = join({.record = folder / "match.replay"}, bad_link);
  run_until([&] { return !client.all<Match::SceneEnded>().empty(); });
  run(1s);
  EXPECT_EQ(client.only<Match::SceneEnded>().tick, 60U);
  expect_recording("match.replay", first.only<Match::SceneEnded>().hash);

  EXPECT_FALSE(client.match->next_scene(push_yard(), {}));
  ASSERT_TRUE(first.match->next_scene(push_yard(), {.players = 2}));
  run_until([&] { return client.all<Match::Started>().size() == 2; });
  run(500ms);
  World faster({.tick_rate = 120});
  ASSERT_TRUE(first.match->next_scene({faster, PushGame()}, {.players = 2, .last_tick = 90}));
  finish();

  expect_same_end(Reason::last_tick);
  EXPECT_EQ(client.only<Match::Joined>().seat, Seat{1});
  EXPECT_THAT(client.all<Match::RecordingStarted>(), SizeIs(3));
  expect_recording("match-2.replay", first.all<Match::SceneEnded>().at(1).hash);
  expect_recording("match-3.replay", first.only<Match::Finished>().hash);
}

}  // namespace
}  // namespace pawl
