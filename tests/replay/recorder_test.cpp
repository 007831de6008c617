#include <sys/resource.h>

#include <csignal>
#include <ctime>

#include "format/payloads.hpp"
#include "pawl/replay/moments.hpp"
#include "reading/describe.hpp"
#include "sample_match.hpp"

namespace pawl::replay {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using Recorded = RecordingTest;

/// Makes writes fail beyond a size, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{.rlim_cur = bytes, .rlim_max = before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST_F(Recorded, DescribesItself) {
  const std::time_t before = std::time(nullptr);
  record(650);
  const Recording recording(path_);
  const RecordingInfo& info = recording.info();
  EXPECT_EQ(info.format_version, 1U);
  EXPECT_EQ(info.physics_revision, physics_revision);
  EXPECT_EQ(info.game, BallGame().identity());
  EXPECT_EQ(info.tick_rate, 60U);
  EXPECT_EQ(info.program_version, program_version());
  EXPECT_GE(info.date, before);
  EXPECT_LE(info.date, std::time(nullptr));
  EXPECT_EQ(info.first_tick, 0U);
  EXPECT_EQ(info.last_tick, 650U);
  EXPECT_TRUE(info.complete);

  const RecordingContents contents = describe(recording);
  EXPECT_THAT(contents.players, ElementsAre("first", "Zo\xc3\xab, \"second\""));
  EXPECT_EQ(contents.items, 3U);
  EXPECT_EQ(contents.keyframes, 2U);
  EXPECT_EQ(contents.file_bytes, fs::file_size(path_));
  EXPECT_EQ(contents.hash_bytes, std::size_t{650} * 8 + 11 * head_bytes);
}

/// Seat 2 dies at tick 50, in one of two blasts.
class DeadlyGame final : public BallGame {
 public:
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<DeadlyGame>(*this); }
  void present(const World& world, Frame& frame) const override {
    BallGame::present(world, frame);
    if (frame.tick == 50) {
      frame.effects = {{Effect::Kind::blast}, {Effect::Kind::blast}, {Effect::Kind::death, frame.players.at(1).item}};
    }
  }
};

TEST_F(Recorded, KeepsItsMomentsAndTheLastScoreOfThoseWhoLeft) {
  Simulation simulation(sample_start().world(), DeadlyGame());
  Recorder recorder(path_, simulation);
  recorder.chat("server", "hello");
  EXPECT_EQ(list_moments(Recording(path_)).size(), 1U) << "chat is written at once";
  Frame frame;
  play(simulation, 700, &recorder);
  simulation.present(frame);
  const std::int32_t leavers_score = frame.players.at(0).score;
  play(simulation, 790, &recorder);
  simulation.present(frame);
  recorder.finish();

  using enum Moment::Kind;
  const std::string second = frame.players.at(0).name;
  EXPECT_THAT(list_moments(Recording(path_)),
              ElementsAre(Moment{chat, 0, "server", "hello"}, Moment{joined, 1, "first"}, Moment{joined, 21, second},
                          Moment{death, 50, second}, Moment{blast, 50}, Moment{left, 701, "first"}));
  EXPECT_GT(leavers_score, 0);
  EXPECT_THAT(describe(Recording(path_)).scores, ElementsAre(leavers_score, frame.players.at(0).score));
}

TEST_F(Recorded, DearStepsBringKeyframesCloserTogether) {
  World world({.sleep = false});
  world.add({.type = BodyType::immovable, .shape = HeightField{std::vector<Fixed>(100), 10, 10}});
  for (int ball = 0; ball < 30; ++ball) {
    world.add({.shape = Sphere{}, .position = {ball * 1.1_fx, 0.5_fx, 1}});
  }
  Simulation simulation(std::move(world), BallGame());
  Recorder recorder(path_, simulation);
  play(simulation, 300, &recorder);
  recorder.finish();
  EXPECT_GT(describe(Recording(path_)).keyframes, 1U);
  EXPECT_EQ(verify_file().hash, simulation.hash());
}

TEST(TickCoding, KeepsEveryField) {
  ByteWriter writer;
  for (TickNumber number = 0; number < 800; ++number) {
    write_tick(writer, sample_tick(number));
  }
  ByteReader reader(writer.bytes());
  for (TickNumber number = 0; number < 800; ++number) {
    ASSERT_EQ(read_tick(reader), sample_tick(number)) << number;
  }
  EXPECT_TRUE(reader.empty());
}

TEST_F(Recorded, EachSecondOfMatchTimeReachesTheFile) {
  Simulation simulation = sample_start(25);
  Recorder recorder(path_, simulation);
  EXPECT_EQ(verify_file().tick, 0U);
  play(simulation, 74, &recorder);
  EXPECT_EQ(verify_file().tick, 50U);
  play(simulation, 75, &recorder);
  EXPECT_EQ(verify_file().hash, simulation.hash());
  EXPECT_FALSE(verify_file().complete);
}

TEST_F(Recorded, AnAbandonedRecorderLosesNothingButIsNotComplete) {
  Simulation simulation = sample_start();
  {
    Recorder recorder(path_, simulation);
    play(simulation, 33, &recorder);
  }
  EXPECT_EQ(verify_file().hash, simulation.hash());
  EXPECT_FALSE(verify_file().complete);
}

TEST_F(Recorded, EarlierRecordingsAreSetAside) {
  record(10);
  record(20);
  const Recorder recorder(path_, sample_start());
  EXPECT_EQ(recorder.set_aside(), folder_ / "match.2.replay");
  EXPECT_EQ(Recording(folder_ / "match.1.replay").info().last_tick, 10U);
  EXPECT_EQ(Recording(folder_ / "match.2.replay").info().last_tick, 20U);
  EXPECT_EQ(Recording(path_).info().last_tick, 0U);
}

TEST_F(Recorded, AnotherFileIsLeftAlone) {
  const Bytes notes(100, 'x');
  write_file(notes);
  EXPECT_THAT(thrown<InputError>([&] { record(1); }), AllOf(HasSubstr("match.replay"), HasSubstr("not a recording")));
  EXPECT_THROW(Recorder::check_path(path_), InputError);
  EXPECT_EQ(read_file(), notes);
  EXPECT_FALSE(is_recording(path_));
}

TEST_F(Recorded, AnEmptyFileIsUsed) {
  write_file({});
  record(5);
  EXPECT_TRUE(is_recording(path_));
  EXPECT_TRUE(verify_file().complete);
  EXPECT_FALSE(fs::exists(folder_ / "match.1.replay"));
}

TEST_F(Recorded, CheckingAPathChangesNothing) {
  Recorder::check_path(path_);
  EXPECT_TRUE(fs::is_empty(folder_));
  EXPECT_THAT(thrown<InputError>([&] { Recorder::check_path(folder_); }), HasSubstr("folder"));
  EXPECT_THAT(thrown<InputError>([&] { Recorder::check_path(folder_ / "absent" / "a"); }), HasSubstr("absent/a: "));
}

TEST_F(Recorded, AFullDiskIsReportedOnceAndKeepsWhatWasWritten) {
  Simulation simulation = sample_start();
  Recorder recorder(path_, simulation);
  play(simulation, 120, &recorder);
  std::string message;
  {
    const FileSizeLimit limit(fs::file_size(path_) + 100);
    message = thrown<InputError>([&] { play(simulation, 180, &recorder); });
  }
  EXPECT_THAT(message, HasSubstr("match.replay: cannot record: "));
  play(simulation, 300, &recorder);
  recorder.finish();
  EXPECT_EQ(verify_file().tick, 120U);
  EXPECT_FALSE(verify_file().complete);
}

TEST_F(Recorded, AFailedStartPutsTheEarlierRecordingBack) {
  record(10);
  std::string message;
  {
    const FileSizeLimit limit(20);
    message = thrown<InputError>([&] { record(20); });
  }
  EXPECT_THAT(message, HasSubstr("cannot record"));
  EXPECT_EQ(verify_file().tick, 10U);
  EXPECT_FALSE(fs::exists(folder_ / "match.1.replay"));
}

TEST_F(Recorded, AGapInTheTicksIsRefused) {
  Simulation simulation = sample_start();
  Recorder recorder(path_, simulation);
  play(simulation, 5, &recorder);
  play(simulation, 6);
  EXPECT_THAT(thrown<InputError>([&] { play(simulation, 7, &recorder); }), HasSubstr("tick 7 does not follow tick 5"));
  EXPECT_EQ(verify_file().tick, 5U);
}

}  // namespace
}  // namespace pawl::replay
