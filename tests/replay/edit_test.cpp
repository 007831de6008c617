// New files from recordings and states.
#include "pawl/replay/edit.hpp"

#include "pawl/replay/moments.hpp"
#include "reading/describe.hpp"
#include "sample_match.hpp"

namespace pawl::replay {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Edited : public RecordingTest {
 protected:
  /// Records the sample match, and moves it out of the way of `path_`.
  Recording source(TickNumber last) {
    record(last);
    std::filesystem::rename(path_, folder_ / "source.replay");
    return Recording(folder_ / "source.replay");
  }

  const BallGame other_rules_{{.name = "balls", .rules_version = 2}};
};

TEST_F(Edited, StrippingAndRebuildingGivesTheSameBytes) {
  const Recording whole = source(650);
  strip_motion(whole, folder_ / "small.replay");
  const Recording small(folder_ / "small.replay");
  EXPECT_TRUE(small.info().stripped);
  EXPECT_EQ(describe(small).motion_bytes, 0U);
  EXPECT_EQ(describe(small).scores, describe(whole).scores);
  EXPECT_EQ(list_moments(small), list_moments(whole));
  EXPECT_EQ(verify(small, BallGame()).hash, whole.stored_hash(650));

  rebuild_motion(small, path_, BallGame());
  const Bytes rebuilt = read_file();
  path_ = folder_ / "source.replay";
  EXPECT_TRUE(rebuilt == read_file());
}

TEST_F(Edited, AStrippedRecordingIsShownOnlyWithItsGame) {
  strip_motion(source(100), path_);
  const Recording small(path_);
  FramePlayback frames(small, BallGame());
  frames.seek(99);
  EXPECT_TRUE(frames.step());
  Frame live;
  sample_state(100).present(live);
  EXPECT_TRUE(frames.frame() == live);
  EXPECT_THAT(thrown<InputError>([&] { return FramePlayback(small); }), HasSubstr("stripped"));
  EXPECT_THAT(thrown<InputError>([&] { return FramePlayback(small, other_rules_); }),
              AllOf(HasSubstr("cannot re-simulate"), HasSubstr("stripped")));
}

TEST_F(Edited, WhatIsCutShortStaysSoWhenStripped) {
  record(130);
  write_file(ByteView(read_file()).first(static_cast<std::size_t>(heads()[11].offset)));
  strip_motion(Recording(path_), folder_ / "small.replay");
  const Verified verified = verify(Recording(folder_ / "small.replay"), BallGame());
  EXPECT_EQ(verified.tick, 120U);
  EXPECT_FALSE(verified.complete);
}

TEST_F(Edited, AClipStandsAloneWithItsScoresAndFrames) {
  const Recording whole = source(750);
  clip(whole, path_, 555, 720, BallGame());
  const Recording part(path_);
  EXPECT_EQ(part.info().first_tick, 555U);
  EXPECT_EQ(verify_file().hash, whole.stored_hash(720));
  EXPECT_EQ(describe(part).players, describe(whole).players);
  EXPECT_THAT(list_moments(part), testing::ElementsAre(Moment{Moment::Kind::left, 701, "first"}));

  FramePlayback frames(part);
  frames.seek(599);
  const World world = sample_state(599).world();
  EXPECT_LT(length(frames.markers().back().pose.position - world.pose(world.bodies().back()).position), 0.001_fx);
}

TEST_F(Edited, WithOtherRulesAClipStartsAtAKeyframeAndPlayGoesOnUnverified) {
  const Recording whole = source(650);
  clip(whole, path_, 620, 640, other_rules_);
  EXPECT_EQ(Recording(path_).info().first_tick, 600U);
  EXPECT_EQ(verify_file().hash, whole.stored_hash(640));
  EXPECT_EQ(take_over(whole, 620, other_rules_).hash(), whole.stored_hash(620)) << "these rules happen to agree";
  EXPECT_THAT(thrown<InputError>([&] { return take_over(whole, 620, BallGame({.name = "sumo"})); }),
              HasSubstr("source.replay: cannot play on"));
}

TEST_F(Edited, NothingIsOverwrittenOrLeftHalfDone) {
  const Recording whole = source(130);
  EXPECT_THAT(thrown<InputError>([&] { strip_motion(whole, folder_ / "source.replay"); }), HasSubstr("exists"));
  EXPECT_THROW(save_snapshot(folder_ / "source.replay", whole.keyframe_before(0)), InputError);
  EXPECT_EQ(verify(Recording(folder_ / "source.replay"), BallGame()).tick, 130U);

  const auto give_up = [](TickNumber tick) {
    if (tick == 100) {
      throw Error("stop");
    }
  };
  EXPECT_THROW(strip_motion(whole, path_, give_up), Error);
  EXPECT_FALSE(std::filesystem::exists(path_));
}

TEST_F(Edited, ASnapshotFileGivesItsStateBack) {
  const Simulation state = sample_state(100);
  save_snapshot(path_, snapshot_of(state));
  EXPECT_TRUE(is_snapshot(path_));
  EXPECT_LT(read_file().size(), state.save().size());
  const Snapshot snapshot = read_snapshot(path_);
  EXPECT_EQ(snapshot.tick, 100U);
  EXPECT_EQ(snapshot.physics_revision, physics_revision);
  EXPECT_EQ(Simulation::load(snapshot.bytes, BallGame()).hash(), state.hash());
  EXPECT_THAT(thrown<InputError>([&] { return Recording(path_); }), HasSubstr("a snapshot, not a recording"));
}

TEST_F(Edited, ASnapshotFileThatIsAlteredCutOrNewerIsRefused) {
  save_snapshot(path_, snapshot_of(Bytes(100, 7), {.name = "balls"}, 5));
  const Bytes whole = read_file();
  for (std::size_t place = 0; place < whole.size(); ++place) {
    Bytes altered = whole;
    altered[place] ^= 4;
    write_file(altered);
    ASSERT_THROW(read_snapshot(path_), Error) << "altered at " << place;
    write_file(ByteView(whole).first(place));
    ASSERT_THROW(read_snapshot(path_), Error) << "cut at " << place;
  }
  ByteWriter newer;
  newer.raw(snapshot_signature);
  newer.raw(encode_chunk(snapshot_signature.size(), ChunkKind::header, {}, Bytes{2}));
  write_file(newer.bytes());
  EXPECT_THAT(thrown<InputError>([&] { return read_snapshot(path_); }), HasSubstr("newer Pawl"));
}

}  // namespace
}  // namespace pawl::replay
