// The limits of snapshots, recordings and messages in docs/limits.md: real use fits, and what lies past them is refused
// before room is made for it.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <functional>

#include "format/chunk.hpp"
#include "format/payloads.hpp"
#include "fuzz/support.hpp"
#include "pawl/replay/snapshot.hpp"
#include "state/columns.hpp"
#include "wire/messages.hpp"
#include "wire/snapshot.hpp"

namespace pawl::fuzz {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// For a death test. The work may take so much more memory; it ends with 0, or prints its refusal and ends with 2.
[[noreturn]] void within(std::size_t bytes, const std::function<void()>& work) {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t most = pages * static_cast<std::size_t>(getpagesize()) + bytes;
  const rlimit cap{most, most};
  require(setrlimit(RLIMIT_AS, &cap) == 0, "cannot cap the memory");
  try {
    work();
  } catch (const Error& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    std::_Exit(2);
  }
  std::_Exit(0);
}

void expect_refusal(const char* words, const std::function<void()>& work) {
  EXPECT_EXIT(within(16 * mebibyte, work), ::testing::ExitedWithCode(2), words);
}

/// An empty zstd frame that announces so many bytes.
Bytes boast(std::uint64_t size) {
  replay::ByteWriter frame;
  frame.raw(Bytes{0x28, 0xb5, 0x2f, 0xfd, 0xe0});
  frame.word(size, 8);
  frame.raw(Bytes{1, 0, 0});
  return frame.take();
}

/// Its first chunk has the right checksums, and claims to unpack to that size.
std::filesystem::path boastful_file(ByteView signature, std::size_t size) {
  const Bytes frame = boast(size);
  replay::Chunk head = replay::decode_head(0, replay::encode_chunk(0, replay::ChunkKind::header, {}, frame));
  head.offset = signature.size();
  head.plain_bytes = static_cast<std::uint32_t>(size);
  replay::ByteWriter file;
  file.raw(signature);
  file.raw(replay::encode_head(head));
  file.raw(frame);
  const std::filesystem::path path = scratch_folder() / "boast";
  write_whole(path, file.bytes());
  return path;
}

TEST(LimitsDeathTest, AWorldOfAHundredThousandBodiesGoesThroughAFileAndTheWire) {
  const std::filesystem::path path = scratch_folder() / "large.snapshot";
  const auto round_trip = [&] {
    World world;
    for (int body = 0; body < 100'000; ++body) {
      world.add({.name = "crate " + std::to_string(body), .position = {body % 400 * 2, 1, body / 400 * 2}});
    }
    const Bytes saved = world.save();
    require(saved.size() < net::max_snapshot_bytes / 10, "it is near the limit");
    save_snapshot(path, snapshot_of(saved, {}, 0));
    const Bytes shared = net::expand_snapshot(net::compress_snapshot(read_snapshot(path).bytes)).value();
    require(World::load(shared).hash() == world.hash(), "it has changed");
  };
  EXPECT_EXIT(within(1024 * mebibyte, round_trip), ::testing::ExitedWithCode(0), "");
}

TEST(LimitsDeathTest, AChunkCannotClaimMoreThanTheLimitOrThanItsBytesCouldHold) {
  for (const auto& [size, words] : {std::pair(replay::max_payload_bytes + 1, "the limit is 256 MiB"),
                                    std::pair(replay::max_payload_bytes, "does not decompress to its stated size")}) {
    std::filesystem::path path = boastful_file(replay::signature, size);
    expect_refusal(words, [&] { const Recording file(path); });
    path = boastful_file(replay::snapshot_signature, size);
    expect_refusal(words, [&] { read_snapshot(path); });
    expect_refusal("a keyframe's size is .* 256 MiB", [frame = boast(size)] { replay::decompress_against({}, frame); });
  }
}

TEST(LimitsDeathTest, NorCanASnapshotOnTheWire) {
  for (const std::size_t size : {net::max_snapshot_bytes, net::max_snapshot_bytes + 1}) {
    EXPECT_EXIT(within(16 * mebibyte, [&] { require(!net::expand_snapshot(boast(size)), "it was taken"); }),
                ::testing::ExitedWithCode(0), "");
  }
}

TEST(Limits, WhatCompressesBestIsNotTakenForABoast) {
  const Bytes zeros(32 * mebibyte);
  EXPECT_TRUE(net::expand_snapshot(net::compress_snapshot(zeros)) == zeros);
  const Bytes chunk = replay::encode_chunk(0, replay::ChunkKind::snapshot, {}, zeros);
  EXPECT_TRUE(replay::decompress_payload(replay::decode_head(0, chunk),
                                         {chunk.begin() + replay::head_bytes, chunk.end()}) == zeros);
}

TEST(LimitsDeathTest, NoListOfASnapshotCanClaimMoreThanItsValuesCouldFill) {
  World world;
  world.add({.name = "crate"});
  for (const char* list : {"world.bodies#", "world.bodies.name#", "world.shapes#", "cache.contacts#"}) {
    Columns columns = decode(world.save());
    columns.at(list).values[0] = 100'000'000;
    expect_refusal("longer than the snapshot could hold", [&] { World::load(encode(columns)); });
  }
}

TEST(LimitsDeathTest, NorCanItsColumnsOrATick) {
  constexpr std::size_t column_count_at = 13;
  Bytes many_columns = World().save();
  many_columns[column_count_at + 2] = 1;
  expect_refusal("more than 65536 columns", [&] { World::load(many_columns); });

  // The name, the type, and then the count's top byte.
  Bytes long_column = encode({{"a", {.values = {1}}}});
  long_column[column_count_at + 4 + 3 + 1 + 3] = 0x7f;
  expect_refusal("cut short", [&] { World::load(long_column); });

  replay::ByteWriter tick;
  tick.number(0);
  tick.number(1'000'000'000);
  expect_refusal("out of range", [&] {
    replay::ByteReader reader(tick.bytes());
    replay::read_tick(reader);
  });
}

TEST(Limits, AMessageCannotAnnounceMoreThanTheLargestSnapshot) {
  const auto is_taken = [](std::size_t size) {
    return net::decode(net::encode({}, net::Welcome{.snapshot_bytes = size}).front()).has_value();
  };
  EXPECT_TRUE(is_taken(net::max_compressed_bytes));
  EXPECT_FALSE(is_taken(net::max_compressed_bytes + 1));
}

}  // namespace
}  // namespace pawl::fuzz
