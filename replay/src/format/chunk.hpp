// The framing of recordings and snapshot files, which no format version changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "format/bytes.hpp"

namespace pawl::replay {

/// As in PNG, the high bit and the line ending expose a transfer in text mode.
inline constexpr std::array<std::uint8_t, 8> signature{0x89, 'P', 'A', 'W', 'L', 'R', '\r', '\n'};
inline constexpr std::array<std::uint8_t, 8> snapshot_signature{0x89, 'P', 'A', 'W', 'L', 'S', '\r', '\n'};
inline constexpr std::size_t head_bytes = 36;
/// For one chunk's payload, compressed or not.
inline constexpr std::size_t max_payload_bytes = std::size_t{256} << 20;

consteval std::uint32_t four_letters(std::string_view name) {
  return static_cast<std::uint32_t>(name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24);
}

/// A file may hold others, which are skipped.
enum class ChunkKind : std::uint32_t {
  header = four_letters("HEAD"),
  keyframe = four_letters("KEYF"),
  ticks = four_letters("TICK"),
  hashes = four_letters("HASH"),
  shape = four_letters("SHAP"),
  picture = four_letters("PICT"),
  whole_frame = four_letters("FRAM"),
  motion = four_letters("MOTN"),
  notes = four_letters("NOTE"),
  restart = four_letters("RSTR"),
  index = four_letters("INDX"),
  end = four_letters("DONE"),
  snapshot = four_letters("SNAP"),
};

/// The steps that lead from state `first` to state `first + count`.
struct TickRange {
  TickNumber first = 0;
  std::uint32_t count = 0;

  [[nodiscard]] TickNumber last() const { return first + count; }
};

struct Chunk {
  /// Of its head, in the file.
  std::uint64_t offset = 0;
  ChunkKind kind{};
  TickRange ticks{};
  std::uint32_t stored_bytes = 0;
  std::uint32_t plain_bytes = 0;
  std::uint64_t checksum = 0;

  [[nodiscard]] std::uint64_t end() const { return offset + head_bytes + stored_bytes; }
};

Bytes encode_head(const Chunk& chunk);
/// Head and payload, for this place in a file and no other. Throws InputError if the payload is too large.
/// Bytes at its end that are known not to compress get a zstd frame of their own, where they spoil no statistics.
Bytes encode_chunk(std::uint64_t offset, ChunkKind kind, TickRange ticks, ByteView payload,
                   std::size_t dense_bytes = 0);

/// A zstd frame that has `base` as its prefix, so that what the two share costs next to nothing.
Bytes compress_against(ByteView base, ByteView plain);

// These throw Malformed.
Bytes decompress_against(ByteView base, ByteView stored);
Chunk decode_head(std::uint64_t offset, ByteView head);
void check_payload(const Chunk& chunk, ByteView stored);
Bytes decompress_payload(const Chunk& chunk, Bytes stored);

}  // namespace pawl::replay
