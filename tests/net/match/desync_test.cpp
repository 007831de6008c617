// Desyncs are named, reported and repaired.
#include <fstream>

#include "match/desync/kept_states.hpp"
#include "match/desync/report.hpp"
#include "net/match/room.hpp"
#include "pawl/replay/compare.hpp"
#include "pawl/replay/snapshot.hpp"
#include "pawl/sim/difference.hpp"

namespace pawl {
namespace {

using Desyncs = Room;
using testing::Not;

Simulation load_beside(const std::filesystem::path& report, const char* file) {
  const Snapshot snapshot = read_snapshot(report.parent_path() / file);
  EXPECT_EQ(snapshot.game, PushGame().identity());
  return Simulation::load(snapshot.bytes, PushGame());
}

void expect_recordings_to_part(const std::filesystem::path& first, const std::filesystem::path& second,
                               TickNumber tick) {
  const Divergence found = compare(Recording(first), Recording(second), PushGame()).divergence.value();
  EXPECT_EQ(found.tick, tick);
  EXPECT_EQ(found.source_tick, tick);
  EXPECT_EQ(found.difference.body, "crate");
  EXPECT_EQ(found.difference.field, "position.x");
}

TEST_F(Desyncs, OneFlippedBitIsNamedWithBothStatesAndRepaired) {
  const Machine& first = host({.players = 3, .last_tick = 300}, {.record = folder / "host.replay"});
  const Machine& sound = join({.name = "sound"}, bad_link);
  const Machine& broken = join({.name = "broken", .record = folder / "broken.replay", .corrupt_at = 137}, bad_link);
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_THAT(sound.all<Match::Desync>(), IsEmpty());
  EXPECT_NE(first.only<Match::Desync>().report, broken.only<Match::Desync>().report);
  for (const Machine* machine : {&first, &broken}) {
    const auto desync = machine->only<Match::Desync>();
    EXPECT_EQ(desync.tick, 137U);
    EXPECT_EQ(desync.name, "broken");
    EXPECT_EQ(desync.local, machine == &broken);
    EXPECT_EQ(desync.body, "crate");
    EXPECT_THAT(desync.field, HasSubstr("position"));
    const Simulation odd = load_beside(desync.report, "odd.snapshot");
    const Simulation agreed = load_beside(desync.report, "agreed.snapshot");
    const BodyId crate = odd.world().find("crate").value();
    EXPECT_EQ(odd.tick(), 137U);
    EXPECT_EQ(odd.world().pose(crate).position.x.raw() ^ agreed.world().pose(crate).position.x.raw(), 1 << 16);
    const Difference difference = first_difference(odd.save(), agreed.save()).value();
    EXPECT_THAT(read_text(desync.report),
                AllOf(HasSubstr("tick: 137"), HasSubstr("Odd value:    " + difference.first_value),
                      HasSubstr("Agreed value: " + difference.second_value), HasSubstr("physics revision"),
                      Not(HasSubstr("unknown")), Not(HasSubstr("tie"))));
  }
  const TickNumber repaired = broken.only<Match::Repaired>().tick;
  EXPECT_THAT(expect_recording("broken.replay", first.only<Match::Finished>().hash),
              ElementsAre(Restart{136, 137}, Restart{137, repaired}));
  expect_recordings_to_part(folder / "host.replay", folder / "broken.replay", 137);
}

TEST_F(Desyncs, AMajorityOutvotesTheHost) {
  const Machine& first =
      host({.players = 3, .last_tick = 200}, {.name = "host", .record = folder / "host.replay", .corrupt_at = 60});
  const Machine& second = join({.record = folder / "second.replay"}, far_link);
  join({});
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_TRUE(first.only<Match::Desync>().local);
  EXPECT_EQ(first.only<Match::Desync>().body, "crate");
  EXPECT_THAT(first.all<Match::Repaired>(), SizeIs(1));
  EXPECT_THAT(read_text(first.only<Match::Desync>().report), HasSubstr("2 for the agreed state, 1 against"));
  EXPECT_THAT(expect_recording("host.replay", first.only<Match::Finished>().hash), SizeIs(2));
  EXPECT_THAT(expect_recording("second.replay", second.only<Match::Finished>().hash), IsEmpty());
  expect_recordings_to_part(folder / "host.replay", folder / "second.replay", 60);
}

TEST_F(Desyncs, ATieGoesToTheHostWhateverSpectatorsSay) {
  const Machine& first = host({.players = 2, .last_tick = 200}, {.record = folder / "host.replay", .corrupt_at = 60});
  const Machine& player = join({.record = folder / "player.replay"});
  const Machine& spectator = join({.spectate = true});
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_THAT(first.all<Match::Repaired>(), IsEmpty());
  EXPECT_THAT(read_text(player.only<Match::Desync>().report),
              AllOf(HasSubstr("a tie"), HasSubstr("another state\n\nThe peer whose step does not repeat")));
  EXPECT_THAT(expect_recording("host.replay", player.only<Match::Finished>().hash), SizeIs(2));
  expect_recordings_to_part(folder / "host.replay", folder / "player.replay", 60);
  EXPECT_EQ(spectator.only<Match::Desync>().body, "crate");
}

TEST_F(Desyncs, TheFirstAndTheLastStateAreRepairedToo) {
  const Machine& first = host({.players = 4, .last_tick = 60});
  join({});
  const Machine& early = join({.record = folder / "early.replay", .corrupt_at = 0});
  const Machine& late = join({.record = folder / "late.replay", .corrupt_at = 60}, far_link);
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_EQ(early.only<Match::Desync>().body, "crate");
  EXPECT_EQ(late.only<Match::Desync>().body, "crate");
  EXPECT_TRUE(std::holds_alternative<Match::Finished>(late.events.back()));
  expect_recording("early.replay", first.only<Match::Finished>().hash);
  expect_recording("late.replay", first.only<Match::Finished>().hash);
}

TEST_F(Desyncs, AFaultThatTheHostNeverJudgedIsFoundByItsSuccessor) {
  Machine& first = host({.players = 4, .last_tick = 300});
  const Machine& sound = join({}, far_link);
  join({}, far_link);
  const Machine& broken = join({.record = folder / "broken.replay", .corrupt_at = 60}, far_link);
  run_until([&] { return first.tick() > 62; });
  first.match.reset();
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_EQ(broken.only<Match::Desync>().body, "crate");
  EXPECT_THAT(read_text(broken.only<Match::Desync>().report), HasSubstr("never compared"));
  expect_recording("broken.replay", sound.only<Match::Finished>().hash);
}

TEST_F(Desyncs, RepairsAreLimitedAndTheRecordingStillVerifies) {
  const Machine& first = host({.players = 3, .last_tick = 400});
  join({});
  const QuirkyGame game([](World& world) {
    if (world.tick() >= 50) {
      world.set_velocity(world.find("crate").value(), {1, 0, 0});
    }
  });
  const Machine& faulty = join({.record = folder / "faulty.replay"}, good_link, game);
  finish();
  EXPECT_EQ(first.only<Match::Finished>().tick, 400U);
  EXPECT_EQ(faulty.all<Match::Desync>().at(0).tick, 51U);
  EXPECT_THAT(read_text(faulty.all<Match::Desync>().at(0).report), HasSubstr("Each peer repeats its own result"));
  EXPECT_THAT(faulty.all<Match::Repaired>(), Not(IsEmpty()));
  EXPECT_THAT(faulty.check_error, AllOf(HasSubstr("yard:4000"), HasSubstr("desync")));
  EXPECT_TRUE(verify(Recording(folder / "faulty.replay"), PushGame()).complete);
}

TEST_F(Desyncs, AReportThatCannotBeWrittenEndsNothing) {
  std::ofstream(folder / "file") << "in the way";
  host({.players = 2, .last_tick = 120});
  const Machine& broken = join({.reports = folder / "file" / "reports", .corrupt_at = 30});
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_EQ(broken.only<Match::Desync>().body, "crate");
  EXPECT_TRUE(broken.only<Match::Desync>().report.empty());
  EXPECT_THAT(broken.only<Match::Desync>().report_error, HasSubstr("file/reports: cannot write"));
}

TEST_F(Desyncs, NamesStayTextInAReportAndInItsPath) {
  const net::DesyncCase desync{.tick = 7,
                               .odd = {.name = "../José\n\x1b[2J\"", .evidence = net::Evidence{"a\rb", Bytes{1, 2, 3}}},
                               .witness = {.evidence = net::Evidence{"", push_yard().save()}}};
  const std::filesystem::path path = net::report(desync, folder).report;
  EXPECT_EQ(path, folder / "pawl-desync-7-___Jos_____2J_" / "report.txt");
  EXPECT_THAT(read_text(path), AllOf(HasSubstr(R"("../José\x0a\x1b[2J\x22")"), HasSubstr(R"(a\x0db)"),
                                     HasSubstr("could not be compared")));
}

TEST_F(Desyncs, ReportsTakeBoundedRoom) {
  const net::DesyncCase desync{.odd = {.evidence = net::Evidence{"", push_yard().save()}}};
  const net::ReportRoom room{.state_bytes = desync.odd.evidence->snapshot.size(), .reports = 2};
  const std::filesystem::path whole = net::report(desync, folder, room).report;
  const std::filesystem::path lean = net::report(desync, folder, room).report;
  EXPECT_TRUE(std::filesystem::exists(whole.parent_path() / "odd.snapshot"));
  EXPECT_FALSE(std::filesystem::exists(lean.parent_path() / "odd.snapshot"));
  EXPECT_THAT(read_text(lean), HasSubstr("the folder of reports is full"));
  EXPECT_THAT(net::report(desync, folder, room).report_error, HasSubstr("2 reports"));
}

TEST(KeptStates, ThinsOutWithinItsMemoryAndStillGivesSoundStates) {
  Simulation simulation = push_yard();
  net::KeptStates kept(0);
  kept.start(simulation, simulation.hash());
  std::vector<Hash> hashes{simulation.hash()};
  while (simulation.tick() < 100) {
    simulation.step({});
    kept.add({}, simulation, hashes.emplace_back(simulation.hash()));
    ASSERT_LE(kept.copies(), net::tuning::least_kept_states);
  }
  for (std::size_t tick = 0; tick <= 100; ++tick) {
    EXPECT_EQ(kept.state_at(tick, {}).value().hash(), hashes[tick]) << tick;
  }
  kept.forget_before(100);
  EXPECT_EQ(kept.copies(), 1U);
  EXPECT_FALSE(kept.state_at(99, {}));
  EXPECT_FALSE(kept.state_at(101, {}));
}

}  // namespace
}  // namespace pawl
