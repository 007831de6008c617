#include <algorithm>

#include "format/payloads.hpp"
#include "sample_match.hpp"

namespace pawl::replay {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Damaged = RecordingTest;

TEST_F(Damaged, AnyAlteredByteIsAnError) {
  record(3);
  const Bytes whole = read_file();
  for (std::size_t place = 0; place < whole.size(); ++place) {
    Bytes altered = whole;
    altered[place] ^= static_cast<std::uint8_t>(1U << place % 8);
    write_file(altered);
    ASSERT_THROW(static_cast<void>(verify_file()), Error) << "at byte " << place;
  }
}

TEST_F(Damaged, AnAlteredLengthIsNotMistakenForACut) {
  record(130);
  const Bytes whole = read_file();
  for (const Chunk& chunk : heads()) {
    Bytes altered(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(chunk.end()));
    altered[chunk.offset + 6] ^= 1;
    write_file(altered);
    EXPECT_THAT(thrown<CheckError>([&] { return verify_file(); }),
                HasSubstr("damaged at byte " + std::to_string(chunk.offset)));
  }
}

TEST_F(Damaged, TheFirstBadTickIsNamed) {
  record(130);
  Bytes bytes = read_file();
  const Chunk second_hashes = heads()[9];
  bytes[second_hashes.end() - 1] ^= 1;
  write_file(bytes);
  EXPECT_THAT(thrown<CheckError>([&] { return verify_file(); }), HasSubstr("the first bad tick is 61"));
}

TEST_F(Damaged, ACutAnywhereKeepsTheIntactPart) {
  record(670);
  const Bytes whole = read_file();
  const std::vector<Chunk> chunks = heads();
  TickNumber intact = 0;
  for (std::size_t place = 3; place < chunks.size(); ++place) {
    const Chunk& chunk = chunks[place];
    // The seconds in between would repeat the first ones.
    if (chunk.ticks.first < 120 || chunk.ticks.first >= 540) {
      const Hash expected = sample_state(intact).hash();
      for (const std::uint64_t size : {chunk.offset, chunk.offset + 5, chunk.end() - 1}) {
        write_file(ByteView(whole).first(static_cast<std::size_t>(size)));
        const Verified verified = verify_file();
        ASSERT_FALSE(verified.complete) << size;
        ASSERT_EQ(verified.hash, expected) << size;
        FramePlayback frames{Recording(path_)};
        frames.seek(intact);
        ASSERT_FALSE(frames.step());
      }
    }
    intact = chunk.kind == ChunkKind::motion ? chunk.ticks.last() : intact;
  }
}

TEST_F(Damaged, ACutBeforeTheFirstStateSaysSo) {
  record(1);
  const Bytes whole = read_file();
  const Chunk keyframe = heads()[1];
  write_file(ByteView(whole).first(static_cast<std::size_t>(keyframe.end())));
  EXPECT_EQ(verify_file().hash, sample_start().hash());
  for (const std::uint64_t size : {std::uint64_t{20}, keyframe.offset, keyframe.end() - 1}) {
    write_file(ByteView(whole).first(static_cast<std::size_t>(size)));
    EXPECT_THAT(thrown<InputError>([&] { return verify_file(); }), HasSubstr("cut short before its first state"));
  }
}

TEST_F(Damaged, MissingAndAddedBytesAreErrors) {
  record(130);
  const Bytes whole = read_file();
  const std::vector<Chunk> chunks = heads();

  Bytes shorter = whole;
  shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(chunks[7].offset),
                shorter.begin() + static_cast<std::ptrdiff_t>(chunks[11].offset));
  write_file(shorter);
  EXPECT_THROW(static_cast<void>(verify_file()), CheckError);

  Bytes longer = whole;
  longer.push_back('\n');
  write_file(longer);
  EXPECT_THAT(thrown<CheckError>([&] { return verify_file(); }), HasSubstr("after the end mark"));
}

TEST_F(Damaged, WhatComesBeforeAZeroedTailPlaysAndThenTheDamageIsThrown) {
  record(130);
  Bytes bytes = read_file();
  std::fill(bytes.begin() + static_cast<std::ptrdiff_t>(heads()[11].offset), bytes.end(), 0);
  write_file(bytes);

  const Recording recording(path_);
  EXPECT_EQ(recording.info().last_tick, 120U);
  EXPECT_TRUE(recording.info().damage);
  Playback exact(recording, BallGame());
  FramePlayback frames(recording);
  exact.seek(120);
  frames.seek(120);
  EXPECT_THROW(exact.step(), CheckError);
  EXPECT_THROW(frames.step(), CheckError);
}

TEST_F(Damaged, PlaybackCanSeekPastDamage) {
  record(650);
  Bytes bytes = read_file();
  bytes[heads()[7].offset] ^= 1;
  write_file(bytes);

  Playback playback{Recording(path_), BallGame()};
  EXPECT_THROW(playback.seek(100), CheckError);
  EXPECT_THROW(playback.step(), CheckError);
  playback.seek(610);
  EXPECT_EQ(playback.simulation().hash(), sample_state(610).hash());
}

TEST_F(Damaged, AChangeOutsideTheTickLogIsNamedByItsTick) {
  Simulation simulation = sample_start();
  Recorder recorder(path_, simulation);
  play(simulation, 136, &recorder);
  simulation.world().random().next();
  play(simulation, 200, &recorder);
  recorder.finish();
  EXPECT_THAT(thrown<CheckError>([&] { return verify_file(); }), HasSubstr("match.replay: diverges at tick 137:"));
}

TEST_F(Damaged, AWrongKeyframeIsComparedNotTrusted) {
  record(610);
  Simulation other = sample_state(600);
  other.world().set_pose(*other.world().find("crate"), {.position = {9, 9, 9}});
  std::vector<LooseChunk> chunks = read_chunks();
  chunk_of(chunks, ChunkKind::keyframe, 600).payload =
      encode_keyframe({.hash = other.hash(), .snapshot = other.save()});
  write_chunks(chunks);
  EXPECT_THAT(thrown<CheckError>([&] { return verify_file(); }),
              AllOf(HasSubstr("keyframe at tick 600"), HasSubstr("'crate'")));
}

TEST_F(Damaged, AHoleInATrackIsAnError) {
  record(190);
  const std::vector<LooseChunk> whole = read_chunks();
  for (const ChunkKind kind : {ChunkKind::ticks, ChunkKind::hashes, ChunkKind::motion}) {
    for (const TickNumber first : {60U, 180U}) {
      std::vector<LooseChunk> chunks = whole;
      chunk_of(chunks, kind, first).kind = static_cast<ChunkKind>(four_letters("XTRA"));
      write_chunks(chunks);
      EXPECT_THAT(thrown<CheckError>([&] { return verify_file(); }),
                  HasSubstr("carry on from tick " + std::to_string(first)));
    }
  }
}

TEST_F(Damaged, NonsenseUnderValidChecksumsGivesOnlyErrors) {
  record(30);
  const std::vector<LooseChunk> whole = read_chunks();
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::vector<LooseChunk> chunks = whole;
    LooseChunk& chunk = chunks[random.below(chunks.size())];
    if (random.below(8) == 0) {
      chunk.ticks = {.first = random.below(3),
                     .count = static_cast<std::uint32_t>(random.next() >> (32 + random.below(32)))};
    } else {
      const auto place = static_cast<std::ptrdiff_t>(random.below(chunk.payload.size()));
      chunk.payload.insert(chunk.payload.begin() + place, 1 + random.below(10),
                           static_cast<std::uint8_t>(random.next()));
    }
    write_chunks(chunks);
    try {
      static_cast<void>(verify_file());
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), HasSubstr("match.replay: ")) << "in trial " << trial;
      ++refused;
    }
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace pawl::replay
