// Joining, rejoining and hand-overs.
#include <algorithm>

#include "net/match/room.hpp"
#include "pawl/replay/recorder.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace pawl {
namespace {

using ComeAndGo = Room;
using Stage = Match::Progress::Stage;

/// Its snapshot is large enough for a thread, and takes many chunks.
Simulation yard_with_hills() {
  Simulation yard = push_yard();
  Random random(7);
  std::vector<Fixed> heights(40'000);
  std::ranges::generate(heights, [&] { return Fixed(random.below(1'000'000)) / 999'983; });
  yard.world().add({.type = BodyType::immovable,
                    .shape = HeightField{.heights = std::move(heights), .columns = 200},
                    .position = {500, 0, 0}});
  return yard;
}

TEST_F(ComeAndGo, AJoinerSeesItsProgressAndHoldsUpNobody) {
  const Machine& first = host({.players = 2}, {}, yard_with_hills());
  const Machine& steady = join({});
  run_until([&] { return !steady.all<Match::Started>().empty() && steady.tick() > 120; });

  const Machine& late = join({}, far_link);
  std::vector<Stage> stages;
  std::uint64_t downloaded = 0;
  const TickNumber start = first.tick();
  const net::Duration taken = run_until([&] {
    const Match::Progress progress = late.match->progress();
    if (stages.empty() || stages.back() != progress.stage) {
      stages.push_back(progress.stage);
    }
    if (progress.stage == Stage::downloading) {
      EXPECT_TRUE(downloaded <= progress.done && progress.done <= progress.total);
      downloaded = progress.done;
    }
    EXPECT_LE(first.tick() - steady.tick(), 2U);
    return progress.stage == Stage::complete;
  });
  EXPECT_EQ(stages.at(1), Stage::downloading);
  EXPECT_GT(downloaded, 50'000U);
  EXPECT_GE(first.tick() - start + 1, static_cast<TickNumber>(taken * 60 / 1s));
  EXPECT_EQ(steady.match->statistics().replaced_inputs, 0U);
}

TEST_F(ComeAndGo, OnlyTheKeyRegainsASeatAfterACrash) {
  const net::Key key = net::Key::from_seed(42);
  host({.players = 2, .last_tick = 300});
  Machine& crashing = join({.name = "ann", .key = key});
  run(1s);
  crashing.match.reset();
  const Machine& namesake = join({.name = "ann"});
  run(1s);
  const Machine& back = join({.name = "ann", .key = key});
  finish();
  EXPECT_EQ(namesake.only<Match::Joined>().seat, Seat{2});
  EXPECT_EQ(back.only<Match::Joined>().seat, crashing.only<Match::Joined>().seat);
  expect_same_end(Reason::last_tick);
}

TEST_F(ComeAndGo, ARecordingHasAGapOnlyIfItsPeerMissedTicks) {
  poll_gap = 8ms;
  const Machine& first = host({.players = 3, .last_tick = 2100});
  const Machine& brief = join({.record = folder / "brief.replay"});
  Machine& sleeper = join({.name = "sleeper", .record = folder / "sleeper.replay"});
  run(1s);
  network.set_faults(brief.port, no_link);
  run(3s);
  EXPECT_THAT(brief.all<Match::HostLost>(), SizeIs(1));
  network.set_faults(brief.port, good_link);
  run(2s);
  sleeper.frozen = true;
  run(26s);
  EXPECT_EQ(first.only<Match::Dropped>().cause, "it stopped answering");
  EXPECT_TRUE(first.peer("sleeper").away);
  sleeper.frozen = false;
  finish();

  expect_same_end(Reason::last_tick);
  EXPECT_THAT(brief.all<Match::Rejoined>(), SizeIs(1));
  EXPECT_THAT(expect_recording("brief.replay", first.only<Match::Finished>().hash), IsEmpty());
  const std::vector<Restart> restarts = expect_recording("sleeper.replay", first.only<Match::Finished>().hash);
  ASSERT_THAT(restarts, SizeIs(1));
  EXPECT_EQ(restarts[0].tick, sleeper.all<Match::Rejoined>().back().tick);
  EXPECT_EQ(sleeper.only<Match::Joined>().seat, sleeper.match->seats().at(0));
}

TEST_F(ComeAndGo, TheMatchOutlivesItsHostAndRecordingsCarryOn) {
  Machine& first = host({.players = 3, .last_tick = 300}, {.spectate = true, .password = "sesame"});
  const std::array files{"a.replay", "b.replay", "c.replay"};
  for (const char* file : files) {
    join({.name = file, .password = "sesame", .record = folder / file}, {.delay = 50ms, .loss_percent = 2});
  }
  const Machine& spectator = join({.spectate = true, .password = "sesame"});
  run(3s);
  const TickNumber last = first.tick();
  first.match.reset();
  EXPECT_LT(run_until([&] { return machines[1].tick() > last + 2; }), 3s);
  EXPECT_EQ(std::ranges::count_if(machines, [](const Machine& each) { return each.match && each.match->hosting(); }),
            1);
  finish();

  expect_same_end(Reason::last_tick);
  EXPECT_THAT(spectator.all<Match::HostLost>(), SizeIs(1));
  EXPECT_THAT(spectator.only<Match::HostChanged>().name, HasSubstr(".replay"));
  EXPECT_THAT(spectator.all<Match::Rejoined>(), IsEmpty());
  for (const char* file : files) {
    EXPECT_THAT(expect_recording(file, spectator.only<Match::Finished>().hash), IsEmpty());
  }
}

TEST_F(ComeAndGo, AHostThatWasCutOffComesBackAsAClientAndDropsItsOwnHistory) {
  const Machine& first = host({.players = 3, .last_tick = 500}, {.record = folder / "old.replay"});
  join({});
  join({});
  run(2s);
  network.set_faults(address.port, no_link);
  run(4s);
  network.set_faults(address.port, {});
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_FALSE(first.only<Match::HostChanged>().local);
  EXPECT_THAT(expect_recording("old.replay", first.only<Match::Finished>().hash), SizeIs(1));
}

TEST_F(ComeAndGo, AHostThatLosesItsMajorityStandsStillAndThenGoesOnApart) {
  const Machine& first = host({.players = 3, .last_tick = 200}, {.record = folder / "host.replay"});
  join({});
  join({});
  run(1s);
  machines[1].match.reset();
  machines[2].match.reset();
  run(2s);
  const TickNumber held = first.tick();
  run(4s);
  EXPECT_EQ(first.tick(), held);
  finish();
  EXPECT_THAT(first.all<Match::Split>(), SizeIs(1));
  EXPECT_THAT(expect_recording("host.replay", first.only<Match::Finished>().hash), IsEmpty());
}

TEST_F(ComeAndGo, ThePlayersOfASavedStateGoToTheirNamesakesAndThenInOrder) {
  Simulation saved = push_yard();
  saved.step(
      {.changes = {
           {.seat = Seat{0}, .name = "ann"}, {.seat = Seat{1}, .name = "bob"}, {.seat = Seat{2}, .name = "cy"}}});
  const Machine& cy = host({.players = 3, .last_tick = 30}, {.name = "cy"}, saved);
  const Machine& bob = join({.name = "bob"});
  run(1s);
  const Machine& other_bob = join({.name = "bob"});
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_EQ(cy.only<Match::Joined>().seat, Seat{2});
  EXPECT_EQ(bob.only<Match::Joined>().seat, Seat{1});
  EXPECT_EQ(other_bob.only<Match::Joined>().seat, Seat{0});
  EXPECT_THAT(cy.all<Match::SeatChanged>(), IsEmpty());
}

TEST_F(ComeAndGo, ARecordingHoldsNothingButTheMatch) {
  Machine& first =
      host({.players = 2, .last_tick = 90, .strict = true}, {.name = "a", .record = folder / "net.replay"});
  first.player = {};
  join({.name = "b"}).player = {};
  finish();

  // With no address or key in sight, the same ticks make the same file.
  Simulation alone = push_yard();
  Recorder recorder(folder / "alone.replay", alone);
  Tick tick{.intents = {{Seat{0}}, {Seat{1}}}};
  for (const Match::SeatChanged& event : first.all<Match::SeatChanged>()) {
    tick.changes.push_back(event.change);
  }
  for (; alone.tick() < 90; tick.changes.clear()) {
    alone.step(tick);
    recorder.record(tick, alone);
  }
  recorder.finish();
  const auto after_the_date = [&](const char* file) {
    const std::string bytes = read_text(folder / file);
    return std::pair(bytes.size(), bytes.substr(bytes.find("KEYF")));
  };
  EXPECT_TRUE(after_the_date("net.replay") == after_the_date("alone.replay"));
}

#ifdef __GLIBC__
TEST_F(ComeAndGo, MemoryStaysFlatOverManyJoinsAndLeaves) {
  poll_gap = 20ms;
  Machine& server = host({.players = 0}, {.spectate = true, .record = folder / "server.replay"},
                         {World({.tick_rate = 20}), PushGame()});
  const auto after_visits = [&](int visits) {
    for (int visit = 0; visit < visits; ++visit) {
      // The network itself remembers every port, so these come round again.
      const auto port = static_cast<std::uint16_t>(5000 + visit % 50);
      Machine& visitor = add(Match::join(network.open(port), address, PushGame(), {.spectate = visit % 2 == 0}), port);
      run(500ms);
      visitor.match->leave();
      run(200ms);
      EXPECT_EQ(visitor.only<Match::Finished>().reason, Reason::left);
      machines.pop_back();
      server.events.clear();
    }
    return static_cast<std::int64_t>(mallinfo2().uordblks);
  };
  // By then the lists of those who have gone are full.
  const std::int64_t settled = after_visits(300);
  EXPECT_LT(after_visits(200) - settled, 200 * 64) << "bytes";
}
#endif

}  // namespace
}  // namespace pawl
