// Recordings and snapshots through the program, and through a build of it with other physics.
#include <cmath>
#include <sstream>

#include "pawl/replay/moments.hpp"
#include "pawl/replay/playback.hpp"
#include "reading/recording_file.hpp"
#include "tools/processes.hpp"

namespace pawl::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using CsvRow = std::vector<std::string>;

std::vector<CsvRow> csv_rows(const std::string& text) {
  std::vector<CsvRow> rows;
  std::istringstream lines(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    CsvRow& row = rows.emplace_back();
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) {
      row.push_back(cell);
    }
  }
  return rows;
}

class RecordedMatches : public Processes {
 protected:
  /// Returns its standard error, and expects that exit status.
  std::string in_later_build(Arguments arguments, int status = 0) {
    arguments.emplace(arguments.begin(), PAWL_OTHER_PHYSICS);
    Process& process = start_other(arguments);
    EXPECT_EQ(process.status(), status) << process.errors();
    later_output_ = process.output();
    return process.errors();
  }

  /// The motion track's trace against the exact one. Velocities are compared where they change smoothly.
  void expect_trace_survives(const std::string& scene) {
    const std::string end =
        last_event({"run", scene, "--ticks", "30", "--record", "old.replay", "--trace", "exact.csv"});
    EXPECT_THAT(in_later_build({"replay", "old.replay", "--trace", "shown.csv", "--json"}),
                AllOf(HasSubstr("cannot re-simulate"), HasSubstr("physics revision")));
    EXPECT_EQ(value_of(later_output_, "hash"), value_of(end, "hash"));
    const std::vector<CsvRow> exact = csv_rows(read("exact.csv"));
    const std::vector<CsvRow> shown = csv_rows(read("shown.csv"));
    ASSERT_EQ(shown.size(), exact.size());
    ASSERT_GT(shown.size(), 60U);
    for (std::size_t row = 0; row < exact.size(); ++row) {
      EXPECT_EQ(shown[row][1] + shown[row].back(), exact[row][1] + exact[row].back());
      const bool has_neighbours = exact[row][0] != "0" && exact[row][0] != "30";
      for (std::size_t column = 2; column < (has_neighbours ? 15U : 9U); ++column) {
        ASSERT_NEAR(std::stod(shown[row][column]), std::stod(exact[row][column]), column < 9 ? 0.002 : 0.1)
            << "row " << row << ", column " << column;
      }
    }
  }

  /// Every chunk's content, unpacked.
  [[nodiscard]] static std::string plain_content(const std::string& file) {
    const RecordingFile recording(file);
    std::string content;
    for (auto chunk = recording.chunk_at(replay::signature.size()); chunk; chunk = recording.following(*chunk)) {
      const Bytes payload = recording.payload(*chunk);
      content.append(payload.begin(), payload.end());
    }
    return content;
  }

  std::string later_output_;
};

TEST_F(RecordedMatches, ABuildWithOtherPhysicsTracesTheMatchAsItWas) {
  write("throw.toml", R"(
    projectile = [{ name = "shot", position = [0, 9, 0], velocity = [20, 0, 0] }]
    body = [
      { name = "floor", type = "static", shape = { kind = "box", size = [9, 1, 9] }, position = [0, -9, 0] },
      { name = "crate", shape = { kind = "box", size = [1, 1, 1] }, velocity = [5, 0, 0], angular_velocity = [1, 2, 3] },
    ])");
  expect_trace_survives("throw.toml");

  in_later_build({"run", "throw.toml", "--ticks", "30", "--trace", "new.csv", "--only", "crate"});
  EXPECT_LT(std::stod(csv_rows(read("new.csv")).back()[2]), 2.3) << "this build gives 2.5 m";
  EXPECT_THAT(in_later_build({"verify", "old.replay"}, 2), HasSubstr("cannot re-simulate"));
}

TEST_F(RecordedMatches, ABuildWithOtherPhysicsTracesAMechanismsAnchors) {
  write("crank.mech", "Crank : .bar P = [0,0] Q = [1,0];\n@0 Crank.P = [0,0]; Crank.Q = [1,0].rotate(90 * .t);\n");
  expect_trace_survives("crank.mech");
}

TEST_F(RecordedMatches, ABuildWithOtherPhysicsPlaysOnButCannotShowWhatIsStripped) {
  write_yard();
  run({"run", "yard.toml", "--ticks", "650", "--bots", "1", "--record", "old.replay", "--save", "old.snapshot"});
  EXPECT_THAT(in_later_build({"run", "old.replay", "--from", "620", "--ticks", "640", "--record", "new.replay"}),
              HasSubstr("keyframe at tick 600, unverified"));
  EXPECT_EQ(in_later_build({"verify", "new.replay"}), "");
  EXPECT_THAT(in_later_build({"run", "old.snapshot", "--ticks", "660"}), HasSubstr("physics revision"));

  EXPECT_THAT(refusal({"strip", "old.replay", "--out", "small.replay"}, 0), HasSubstr("has no motion track"));
  EXPECT_THAT(in_later_build({"replay", "small.replay", "--headless"}, 2), HasSubstr("stripped"));
  run({"rebuild", "small.replay", "--out", "again.replay"});
  EXPECT_TRUE(read("again.replay") == read("old.replay"));
}

TEST_F(RecordedMatches, ASnapshotAClipAndATakeOverAllGoOnAsTheMatchDid) {
  write_yard();
  const std::string hash = value_of(last_event({"run", "yard.toml", "--ticks", "60", "--record", "a.replay"}), "hash");
  run({"snapshot", "a.replay", "--tick", "20", "--out", "a.snapshot"});
  EXPECT_EQ(value_of(last_event({"info", "a.snapshot"}), "tick"), "20");
  EXPECT_EQ(value_of(last_event({"run", "a.snapshot", "--ticks", "60"}), "hash"), hash);
  EXPECT_EQ(value_of(last_event({"run", "a.replay", "--from", "33", "--ticks", "60"}), "hash"), hash);
  run({"clip", "a.replay", "--from", "10", "--out", "part.replay"});
  EXPECT_THAT(run({"verify", "part.replay", "--json"}), AllOf(HasSubstr(R"("done":25,"total":50)"), HasSubstr(hash)));

  EXPECT_THAT(refusal({"clip", "a.replay", "--out", "part.replay"}), HasSubstr("not overwritten"));
  EXPECT_THAT(refusal({"run", "yard.toml", "--save", "a.snapshot"}), HasSubstr("not overwritten"));
  EXPECT_THAT(refusal({"run", "a.snapshot", "--ticks", "19"}), HasSubstr("starts at tick 20"));
}

TEST_F(RecordedMatches, DamageIsToldEvenWhereItSparesTheWork) {
  write_yard();
  run({"run", "yard.toml", "--ticks", "60", "--record", "sound.replay"});
  std::string bytes = read("sound.replay");
  bytes[bytes.find("MOTN") + replay::head_bytes] ^= 1;
  write("damaged.replay", bytes);
  EXPECT_THAT(refusal({"replay", "damaged.replay", "--headless"}, 1), HasSubstr("damaged at byte"));
  EXPECT_THAT(refusal({"rebuild", "damaged.replay", "--out", "mended.replay"}, 0), HasSubstr("damaged at byte"));
  EXPECT_TRUE(read("mended.replay") == read("sound.replay"));
}

TEST_F(RecordedMatches, PeersTakeOverRecordedPlayersAndTheRestLeave) {
  write_yard();
  run({"run", "yard.toml", "--ticks", "20", "--bots", "3", "--record", "old.replay"});
  Process& server = start({"host", "old.replay", "--from", "20", "--ticks", "40", "--players", "2", "--bot",
                           "--headless", "--bind", "127.0.0.1", "--port", "0", "--json", "--record", "new.replay"});
  port = value_of(server.event("listening"), "port");
  Process& client = join({"--bot"});
  const std::string end = ending(server);
  EXPECT_EQ(ending(client), end);
  EXPECT_EQ(verified("new.replay"), end);
  EXPECT_THAT(list_moments(Recording(path("new.replay"))),
              testing::ElementsAre(Moment{Moment::Kind::left, 21, "bot 3"}));
}

TEST_F(RecordedMatches, AHostRecordsByDefaultWithChatButNoAddressOrKey) {
  Process& server = host({"--password", "open sesame"});
  Process& twin = start({"host", "--headless", "--bind", "127.0.0.1", "--port", "0", "--json"});
  const std::string file = value_of(server.event("recording_started"), "file");
  EXPECT_EQ(fs::path(file).parent_path(), path("data/pawl/recordings"));
  EXPECT_NE(value_of(twin.event("recording_started"), "file"), file);

  Process& client = join({"--bot", "--name", "ann", "--password", "open sesame"});
  client.event("player_joined");
  client.type("say good game");
  const std::string key = value_of(server.event("chat"), "key");
  server.event("player_joined");
  server.type("quit");
  const std::string end = ending(server);
  EXPECT_EQ(verified(file), end);
  EXPECT_THAT(run({"info", file}), AllOf(HasSubstr("<ann> good game"), HasSubstr("'ann' (score")));

  std::string key_bytes;
  for (std::size_t place = 0; place < 16; place += 2) {
    key_bytes += static_cast<char>(std::stoi(key.substr(place, 2), nullptr, 16));
  }
  const std::string content = plain_content(file);
  EXPECT_NE(content.find("good game"), std::string::npos);
  for (const std::string& secret : {key, key_bytes, std::string("127.0.0.1"), std::string("localhost"),
                                    std::string("open sesame"), path("").string()}) {
    EXPECT_EQ(content.find(secret), std::string::npos) << secret;
  }
}

TEST_F(RecordedMatches, AHostPlaysOnUnrecordedIfToldToOrIfItsFolderFails) {
  const Arguments brief{"host", "--headless", "--bot", "--bind", "127.0.0.1", "--port", "0", "--ticks", "2"};
  Arguments unrecorded = brief;
  unrecorded.emplace_back("--no-record");
  EXPECT_THAT(run(unrecorded), Not(HasSubstr("Recording")));
  EXPECT_FALSE(fs::exists(path("data")));
  write("data", "in the way");
  EXPECT_THAT(refusal(brief, 0), HasSubstr("the match is not recorded"));
}

TEST_F(RecordedMatches, ALimitOnFileSizeIsAnErrorAndTheIntactPartPlays) {
  write_yard();
  Process& limited = start_other(
      {"/bin/sh", "-c", R"(ulimit -f 16; exec "$0" run yard.toml --ticks 6000 --record full.replay)", PAWL_PROGRAM});
  EXPECT_EQ(limited.status(), 2);
  EXPECT_THAT(limited.errors(), HasSubstr("full.replay: cannot record"));
  EXPECT_THAT(run({"verify", "full.replay"}), HasSubstr("cut short"));
  EXPECT_GE(Recording(path("full.replay")).info().last_tick, 60U);
}

}  // namespace
}  // namespace pawl::test
