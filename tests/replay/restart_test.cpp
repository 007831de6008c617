#include "pawl/replay/edit.hpp"
#include "pawl/replay/moments.hpp"
#include "sample_match.hpp"

namespace pawl::replay {
namespace {

using testing::ElementsAre;

class Restarted : public RecordingTest {
 protected:
  /// Plays on from a state that is off by a millimetre, as a peer does until it learns of its desync.
  static void go_astray(Simulation& simulation, TickNumber until, Recorder& recorder) {
    const Tick tick = sample_tick(simulation.tick());
    simulation.step(tick);
    const BodyId body = simulation.world().bodies().back();
    Pose pose = simulation.world().pose(body);
    pose.position.x += 0.001_fx;
    simulation.world().set_pose(body, pose);
    recorder.record(tick, simulation);
    play(simulation, until, &recorder);
  }

  /// States 0 to 99, then 150 to 200.
  void record_a_repair() {
    Simulation simulation = sample_start();
    Recorder recorder(path_, simulation);
    play(simulation, 99, &recorder);
    go_astray(simulation, 130, recorder);
    simulation = sample_state(150);
    recorder.restart(simulation, "repair", 100);
    play(simulation, 200, &recorder);
    recorder.finish();
  }

  /// The ticks that stepping comes by, which both kinds of playback must agree on.
  [[nodiscard]] std::vector<TickNumber> played() const {
    const Recording recording(path_);
    Playback exact(recording, BallGame());
    FramePlayback motion(recording);
    std::vector<TickNumber> ticks;
    do {
      ticks.push_back(exact.simulation().tick());
      EXPECT_EQ(motion.frame().tick, ticks.back());
      motion.step();
    } while (exact.step());
    return ticks;
  }
};

TEST_F(Restarted, WrongStatesNoLongerCountAndTheGapIsSkipped) {
  record_a_repair();
  EXPECT_THAT(Recording(path_).info().restarts, ElementsAre(Restart{99, 150}));
  EXPECT_EQ(verify_file().hash, sample_state(200).hash());
  const std::vector<TickNumber> ticks = played();
  ASSERT_EQ(ticks.size(), 100U + 51U);
  EXPECT_EQ(ticks[100], 150U);

  Playback exact(Recording(path_), BallGame{});
  FramePlayback motion{Recording(path_)};
  for (const auto& [sought, found] : {std::pair{180U, 180U}, {99U, 99U}, {100U, 150U}, {20U, 20U}, {149U, 150U}}) {
    exact.seek(sought);
    motion.seek(sought);
    EXPECT_EQ(exact.simulation().hash(), sample_state(found).hash()) << sought;
    EXPECT_EQ(motion.frame().tick, found);
  }
}

TEST_F(Restarted, AnEarlierStateSupersedesKeyframesAndOtherRestarts) {
  Simulation simulation = sample_start();
  Recorder recorder(path_, simulation);
  play(simulation, 580, &recorder);
  go_astray(simulation, 610, recorder);
  recorder.restart(simulation, "rejoin");
  play(simulation, 620, &recorder);
  simulation = sample_state(570);
  recorder.restart(simulation, "hand-over");
  play(simulation, 615, &recorder);
  recorder.finish();

  EXPECT_THAT(Recording(path_).info().restarts, ElementsAre(Restart{569, 570}));
  EXPECT_EQ(verify_file().hash, sample_state(615).hash());
  EXPECT_EQ(played().size(), 616U);
}

TEST_F(Restarted, MomentsOfWrongStatesGoButChatStays) {
  Simulation simulation = sample_start();
  Recorder recorder(path_, simulation);
  play(simulation, 30, &recorder);
  recorder.chat("first", "odd");
  recorder.restart(sample_state(40), "repair", 10);
  recorder.finish();
  using enum Moment::Kind;
  EXPECT_THAT(list_moments(Recording(path_)), ElementsAre(Moment{joined, 1, "first"}, Moment{chat, 9, "first", "odd"},
                                                          Moment{restart, 40, "", "repair"}));
}

TEST_F(Restarted, KeyframesAndCopiesLeaveOutWhatNoLongerCounts) {
  record_a_repair();
  const Recording source(path_);
  EXPECT_EQ(source.keyframe_after(1).value_or(Snapshot{}).tick, 150U);
  EXPECT_EQ(source.stored_hash(100), sample_state(150).hash());
  path_ = folder_ / "clip.replay";
  clip(source, path_, 90, 160, BallGame());
  EXPECT_THAT(Recording(path_).info().restarts, ElementsAre(Restart{99, 150}));
  EXPECT_EQ(verify_file().hash, sample_state(160).hash());
  EXPECT_EQ(played().size(), 10U + 11U);
  EXPECT_THROW(clip(source, folder_ / "gap.replay", 110, 120, BallGame()), InputError);
}

TEST_F(Restarted, EvenTheFirstStateMayBeWrong) {
  Recorder recorder(path_, sample_state(10));
  recorder.restart(sample_state(30), "repair", 10);
  recorder.finish();
  EXPECT_THAT(played(), ElementsAre(30));
  EXPECT_EQ(verify_file().hash, sample_state(30).hash());
}

TEST_F(Restarted, AFileThatIsCutAfterTheRestartChunkVerifies) {
  record_a_repair();
  const Bytes whole = read_file();
  bool restarted = false;
  std::vector<TickNumber> ends;
  for (const Chunk& chunk : heads()) {
    restarted = restarted || chunk.kind == ChunkKind::restart;
    if (restarted) {
      write_file(ByteView(whole).first(static_cast<std::size_t>(chunk.end())));
      ends.push_back(verify_file().tick);
      EXPECT_EQ(played().back(), ends.back());
    }
  }
  // RSTR NOTE KEYF FRAM, NOTE TICK HASH MOTN, INDX DONE.
  EXPECT_THAT(ends, ElementsAre(99, 99, 99, 150, 150, 150, 150, 200, 200, 200));
}

}  // namespace
}  // namespace pawl::replay
