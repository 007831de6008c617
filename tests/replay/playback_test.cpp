#include <fstream>

#include "format/payloads.hpp"
#include "format/seek_index.hpp"
#include "pawl/replay/moments.hpp"
#include "pawl/sim/random.hpp"
#include "reading/describe.hpp"
#include "sample_match.hpp"

namespace pawl::replay {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Played : public RecordingTest {
 protected:
  /// Seeks about in a recording of the sample match from tick 0 to 1300.
  void expect_seeking_matches_playing() const {
    const Recording recording(path_);
    std::vector<Hash> hashes;
    for (Simulation simulation = sample_start(); simulation.tick() <= 1300; play(simulation, simulation.tick() + 1)) {
      hashes.push_back(simulation.hash());
    }
    std::vector<Frame> frames;
    FramePlayback motion(recording);
    do {
      frames.push_back(motion.frame());
    } while (motion.step());

    Playback exact(recording, BallGame());
    for (const std::size_t tick : {1234U, 1240U, 1200U, 1300U, 599U, 600U, 601U, 0U, 72U, 72U, 1199U}) {
      exact.seek(tick);
      motion.seek(tick);
      EXPECT_EQ(exact.simulation().hash(), hashes.at(tick)) << tick;
      EXPECT_EQ(recording.stored_hash(tick), hashes.at(tick)) << tick;
      EXPECT_EQ(recording.keyframe_before(tick).tick, tick / 600 * 600);
      EXPECT_EQ(recording.keyframe_after(tick).value_or(Snapshot{.tick = 1800}).tick, (tick + 599) / 600 * 600);
      EXPECT_TRUE(motion.frame() == frames.at(tick)) << tick;
    }
  }

  template <class Change>
  void change_header(const Change& change) const {
    std::vector<LooseChunk> chunks = read_chunks();
    RecordingInfo info = decode_header(chunks.front().payload);
    change(info);
    chunks.front().payload = encode_header(info);
    write_chunks(chunks);
  }
};

TEST_F(Played, VerifiesToTheMatchsLastState) {
  record(650);
  std::vector<TickNumber> reported;
  const Verified verified =
      verify(Recording(path_), BallGame(), {}, [&](TickNumber tick) { reported.push_back(tick); });
  EXPECT_EQ(verified.tick, 650U);
  EXPECT_EQ(verified.hash, sample_state(650).hash());
  EXPECT_TRUE(verified.complete);
  EXPECT_EQ(reported.size(), 651U);
  EXPECT_EQ(reported.back(), 650U);
}

TEST_F(Played, SeekingEitherWayMatchesPlayingStraight) {
  record(1300);
  expect_seeking_matches_playing();
}

TEST_F(Played, NeedsNoIndexAndSkipsUnknownChunks) {
  record(1300);
  std::vector<LooseChunk> chunks;
  for (const LooseChunk& chunk : read_chunks()) {
    chunks.push_back(chunk);
    chunks.push_back(
        {.kind = static_cast<ChunkKind>(four_letters("XTRA")), .ticks = {.first = 9999}, .payload = {1, 2}});
  }
  chunks.pop_back();
  write_chunks(chunks);
  EXPECT_TRUE(verify_file().complete);
  expect_seeking_matches_playing();
}

TEST_F(Played, MayStartAtAnyTick) {
  record(900, 247);
  const Recording recording(path_);
  EXPECT_EQ(recording.info().first_tick, 247U);
  EXPECT_EQ(verify_file().hash, sample_state(900).hash());
  EXPECT_EQ(describe(recording).players.size(), 2U);
  EXPECT_EQ(FramePlayback(recording).frame().tick, 247U);

  Playback playback(recording, BallGame());
  EXPECT_THAT(thrown<InputError>([&] { playback.seek(246); }), HasSubstr("ticks 247 to 900"));
  EXPECT_THROW(playback.seek(901), InputError);
  playback.seek(899);
  EXPECT_TRUE(playback.step());
  EXPECT_FALSE(playback.step());
  EXPECT_EQ(playback.simulation().tick(), 900U);
}

TEST_F(Played, FramesFollowTheSimulation) {
  record(750);
  FramePlayback playback{Recording(path_)};
  Simulation simulation = sample_start();
  Frame live;
  do {
    play(simulation, playback.frame().tick);
    simulation.present(live);
    ASSERT_EQ(playback.frame().items.size(), live.items.size());
    for (std::size_t place = 0; place < live.items.size(); ++place) {
      const Pose& stored = playback.frame().items[place].pose;
      ASSERT_LT(length(stored.position - live.items[place].pose.position), 0.001_fx);
      live.items[place].pose = stored;
    }
    ASSERT_TRUE(std::ranges::equal(playback.frame().effects, live.effects, {}, &Effect::source, &Effect::source));
    live.effects = playback.frame().effects;
    ASSERT_TRUE(playback.frame() == live) << live.tick;
  } while (playback.step());
  EXPECT_EQ(simulation.tick(), 750U);
}

TEST_F(Played, FramesKnowTheTickRate) {
  Recorder(path_, sample_start(240)).finish();
  EXPECT_EQ(FramePlayback(Recording(path_)).frame().tick_rate, 240U);
}

TEST_F(Played, AnotherPhysicsRevisionStillShowsItsFrames) {
  record(100);
  change_header([](RecordingInfo& info) { info.physics_revision = 4000; });
  const Recording recording(path_);
  EXPECT_THAT(thrown<InputError>([&] { return verify_file(); }), HasSubstr("physics revision 4000"));
  EXPECT_THROW(Playback(recording, BallGame()), InputError);
  FramePlayback frames(recording);
  frames.seek(100);
  EXPECT_EQ(frames.frame().players.size(), 2U);
}

TEST_F(Played, AnotherGameIsNamedSafely) {
  record(1);
  EXPECT_EQ(Recording(path_).incompatibility(BallGame().identity()), std::nullopt);
  EXPECT_THAT(Recording(path_).incompatibility({.name = "balls", .rules_version = 2}).value_or(""),
              AllOf(HasSubstr("rules version 1"), HasSubstr("rules version 2")));
  change_header([](RecordingInfo& info) { info.game.name = "sumo\x1b[2J"; });
  EXPECT_THAT(thrown<InputError>([&] { return verify_file(); }), AllOf(HasSubstr("'sumo?[2J'"), HasSubstr("'balls'")));
}

TEST_F(Played, ANewerFormatSaysSo) {
  record(1);
  change_header([](RecordingInfo& info) { info.format_version = format_version + 1; });
  EXPECT_THAT(thrown<InputError>([&] { return Recording(path_); }), HasSubstr("newer Pawl"));
}

TEST_F(Played, WhatIsNoRecordingIsNamed) {
  EXPECT_THAT(thrown<InputError>([&] { return Recording(path_); }), HasSubstr("match.replay: cannot read"));
  EXPECT_THAT(thrown<InputError>([&] { return Recording(folder_); }), HasSubstr("not a plain file"));
  write_file(Bytes(300, 'x'));
  EXPECT_THAT(thrown<InputError>([&] { return Recording(path_); }), HasSubstr("match.replay: not a Pawl recording"));
}

class DecoratedGame final : public BallGame {
 public:
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<DecoratedGame>(*this); }
  void present(const World& world, Frame& frame) const override {
    BallGame::present(world, frame);
    add_decor(frame);
  }
};

/// Every frame must hold what add_decor() adds.
void expect_decor_throughout(const Recording& recording) {
  FramePlayback playback(recording);
  do {
    Frame expected{.tick = playback.frame().tick};
    add_decor(expected);
    Frame shown = playback.frame();
    std::erase_if(shown.items, [&](const Item& item) { return item.id < expected.items[0].id; });
    std::erase_if(shown.effects, [](const Effect& effect) { return effect.kind >= Effect::Kind::impact; });
    ASSERT_NO_FATAL_FAILURE(expect_same_decor(shown, expected)) << expected.tick;
  } while (playback.step());
}

class HeavyLevel : public RecordingTest {
 protected:
  /// The sample match, with ground far below it that does not compress, and a row of equal hulls.
  static Simulation start(std::uint32_t side) {
    Random random(1);
    std::vector<Fixed> heights(std::size_t{side} * side);
    std::ranges::generate(heights, [&] { return random.between(0, 1); });
    Simulation simulation(sample_start().world(), DecoratedGame());
    simulation.world().add({.type = BodyType::immovable, .shape = HeightField{heights, side}, .position = {0, -50, 0}});
    for (int index = 0; index < 2; ++index) {
      simulation.world().add({.type = BodyType::immovable, .shape = hull(), .position = {-20, 0, 2 * index}});
    }
    return simulation;
  }

  static Shape hull() { return Hull{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; }

  Simulation record_level(std::uint32_t side, TickNumber last) {
    Simulation simulation = start(side);
    Recorder recorder(path_, simulation);
    recorder.chat("server", "welcome");
    play(simulation, last, &recorder);
    recorder.finish();
    return simulation;
  }
};

TEST_F(HeavyLevel, IsStoredOnceForTheStatesAndOnceForTheFrames) {
  const Simulation last = record_level(150, 1900);
  std::vector<std::uint32_t> keyframe_bytes;
  for (const Chunk& chunk : heads()) {
    if (chunk.kind == ChunkKind::keyframe) {
      keyframe_bytes.push_back(chunk.stored_bytes);
    }
  }
  EXPECT_THAT(keyframe_bytes,
              testing::ElementsAre(testing::Gt(90'000U), testing::Lt(4000U), testing::Lt(4000U), testing::Lt(4000U)));
  EXPECT_EQ(std::ranges::count(heads(), ChunkKind::shape, &Chunk::kind), 2);
  EXPECT_EQ(std::ranges::count(heads(), ChunkKind::picture, &Chunk::kind), 1);
  expect_decor_throughout(Recording(path_));
  EXPECT_EQ(verify_file().hash, last.hash());

  Playback exact{Recording(path_), BallGame()};
  exact.seek(1900);
  EXPECT_EQ(exact.simulation().hash(), last.hash());

  FramePlayback frames{Recording(path_)};
  const Shape land = frames.frame().items.at(3).look.shape;
  for (const TickNumber tick : {1900U, 5U, 700U}) {
    frames.seek(tick);
    EXPECT_EQ(std::get<HeightField>(frames.frame().items.at(3).look.shape).heights.begin(),
              std::get<HeightField>(land).heights.begin());
  }
}

TEST_F(HeavyLevel, DamageToWhatOthersBuildOnIsReported) {
  record_level(150, 610);
  const Bytes whole = read_file();
  const std::vector<Chunk> chunks = heads();
  const Recording recording(path_);
  Playback exact(recording, BallGame());
  // Alter the open file, since a playback starts by loading the first keyframe.
  std::fstream(path_, std::ios::binary | std::ios::in | std::ios::out).seekp(1000).put(static_cast<char>(~whole[1000]));
  EXPECT_THAT(thrown<CheckError>([&] { exact.seek(605); }),
              testing::HasSubstr("damaged at byte " + std::to_string(chunks[1].offset)));

  Bytes bytes = whole;
  bytes[chunks[2].offset + 100] ^= 1;
  write_file(bytes);
  EXPECT_THAT(thrown<CheckError>([&] { return FramePlayback(Recording(path_)); }),
              testing::HasSubstr("damaged at byte " + std::to_string(chunks[2].offset)));
}

// Writes the fixtures of the present format, if there are none yet. docs/recording-format.md says when.
TEST_F(HeavyLevel, DISABLED_MakesTheFixture) {
  path_ = PAWL_FIXTURES "/format_" + std::to_string(format_version) + ".replay";
  ASSERT_FALSE(std::filesystem::exists(path_));
  save_snapshot(std::filesystem::path(path_).replace_extension(".snapshot"), snapshot_of(record_level(3, 90)));
  EXPECT_TRUE(verify_file().complete);
}

// Every later build must show this file. Nothing here simulates, so the physics is free to change.
TEST_F(HeavyLevel, TheFixtureOfFormatOneStillShowsItsFrames) {
  const Recording recording(PAWL_FIXTURES "/format_1.replay");
  EXPECT_EQ(recording.info().format_version, 1U);
  EXPECT_EQ(describe(recording).players.size(), 2U);
  EXPECT_EQ(list_moments(recording).at(0), (Moment{Moment::Kind::chat, 0, "server", "welcome"}));

  FramePlayback playback(recording);
  playback.seek(90);
  const Frame& frame = playback.frame();
  ASSERT_EQ(frame.items.size(), 9U);
  EXPECT_TRUE(frame.items[0].look == (Look{.shape = Box{{200, 2, 200}}}));
  EXPECT_TRUE(frame.items[0].pose == (Pose{.position = {0, -1, 0}}));
  EXPECT_TRUE(frame.items[2].look == (Look{.shape = Box{}, .material = Material::wood}));
  EXPECT_LT(length(frame.items[2].pose.position - Vector3{0, 1.5_fx, 0}), 0.01_fx);
  EXPECT_EQ(std::get<HeightField>(frame.items[3].look.shape).heights.size(), 9U);
  EXPECT_TRUE(frame.items[5].look.shape == hull());
  EXPECT_TRUE(frame.items[7].look == (Look{.shape = Sphere{}}));
  const Pose kicked{{3.7667_fx, 0.6664_fx, 3.1167_fx}, {-0.3170_fx, 0.3170_fx, 0.1585_fx, 0.8797_fx}};
  EXPECT_LT(length(transform(frame.items[7].pose, {0.5_fx, 0, 0}) - transform(kicked, {0.5_fx, 0, 0})), 0.002_fx);
  EXPECT_EQ(frame.players.at(1).item, frame.items[7].id);
  EXPECT_EQ(frame.players.at(0).score, describe(recording).scores.at(0));
  EXPECT_EQ(playback.markers().at(2).name, "crate");
  expect_decor_throughout(recording);
}

TEST_F(HeavyLevel, TheFixtureOfFormatOneStillHasAKeyframeThatLoads) {
  const Snapshot keyframe = Recording(PAWL_FIXTURES "/format_1.replay").keyframe_before(90);
  const Simulation state = Simulation::load(keyframe.bytes, BallGame());
  Frame frame;
  state.present(frame);
  ASSERT_EQ(frame.items.size(), 6U);
  EXPECT_TRUE(frame.items[5].look.shape == hull());
  EXPECT_TRUE(frame.items[5].pose == (Pose{.position = {-20, 0, 2}}));
}

TEST_F(HeavyLevel, TheSnapshotFixtureOfFormatOneStillLoadsAndPlaysOn) {
  const Snapshot snapshot = read_snapshot(PAWL_FIXTURES "/format_1.snapshot");
  EXPECT_EQ(snapshot.game, BallGame().identity());
  Simulation state = Simulation::load(snapshot.bytes, BallGame());
  EXPECT_EQ(state.tick(), 90U);
  ASSERT_EQ(state.occupants().size(), 2U);
  EXPECT_EQ(state.occupants()[0].name, "first");
  play(state, 100);
  EXPECT_LT(length(state.world().pose(state.world().bodies().at(2)).position - Vector3{0, 1.5_fx, 0}), 0.01_fx);
}

TEST(SeekIndex, StaysBoundedAndEvenlySpread) {
  constexpr std::uint64_t count = 10 * SeekIndex::capacity;
  SeekIndex written;
  for (std::uint64_t number = 0; number < count; ++number) {
    written.add({.tick = number, .offset = 3 * number});
  }
  const SeekIndex index = SeekIndex::decode(written.encode());
  for (TickNumber tick = 0; tick < count; tick += 7) {
    const SeekIndex::Entry entry = index.at_or_before(tick);
    ASSERT_EQ(entry.tick, tick / 16 * 16);
    ASSERT_EQ(entry.offset, 3 * entry.tick);
  }
}

}  // namespace
}  // namespace pawl::replay
