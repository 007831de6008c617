#include "format/chunk.hpp"

#include <xxhash.h>
#include <zstd.h>

namespace pawl::replay {
namespace {

constexpr std::size_t checked_head_bytes = head_bytes - 4;
/// Leaves room to add counts to a tick.
constexpr TickNumber max_tick = TickNumber{1} << 62;

/// Seeding with the offset exposes whole chunks that were dropped, repeated or moved.
std::uint32_t head_checksum(std::uint64_t offset, ByteView head) {
  return static_cast<std::uint32_t>(XXH64(head.data(), checked_head_bytes, offset));
}

std::uint64_t payload_checksum(ByteView stored) { return XXH64(stored.data(), stored.size(), 0); }

/// The payload itself, if compression gains nothing.
Bytes compress(ByteView payload) {
  // Motion is full of chance matches that cost more than they save, which only zstd's optimal parser sees. It gains a
  // sixth, but is too slow for large payloads in a running match.
  constexpr std::size_t small_bytes = 32 << 10;
  const int level = payload.size() <= small_bytes ? 13 : 1;
  Bytes stored(ZSTD_compressBound(payload.size()));
  const std::size_t size = ZSTD_compress(stored.data(), stored.size(), payload.data(), payload.size(), level);
  if (ZSTD_isError(size) != 0 || size >= payload.size()) {
    return {payload.begin(), payload.end()};
  }
  stored.resize(size);
  return stored;
}

}  // namespace

Bytes encode_chunk(std::uint64_t offset, ChunkKind kind, TickRange ticks, ByteView payload) {
  if (payload.size() > max_payload_bytes) {
    throw InputError("a state or frame takes more than " + std::to_string(max_payload_bytes >> 20) + " MiB");
  }
  const Bytes stored = compress(payload);
  ByteWriter writer;
  writer.word(static_cast<std::uint32_t>(kind), 4);
  writer.word(stored.size(), 4);
  writer.word(payload.size(), 4);
  writer.word(ticks.count, 4);
  writer.word(ticks.first, 8);
  writer.word(payload_checksum(stored), 8);
  writer.word(head_checksum(offset, writer.bytes()), 4);
  writer.raw(stored);
  return writer.take();
}

Chunk decode_head(std::uint64_t offset, ByteView head) {
  ByteReader reader(head);
  Chunk chunk{.offset = offset};
  chunk.kind = static_cast<ChunkKind>(reader.word(4));
  chunk.stored_bytes = static_cast<std::uint32_t>(reader.word(4));
  chunk.plain_bytes = static_cast<std::uint32_t>(reader.word(4));
  chunk.ticks.count = static_cast<std::uint32_t>(reader.word(4));
  chunk.ticks.first = reader.word(8);
  chunk.checksum = reader.word(8);
  const std::uint64_t checksum = reader.word(4);
  if (checksum != head_checksum(offset, head)) {
    throw Malformed("a chunk's head fails its checksum");
  }
  if (chunk.plain_bytes > max_payload_bytes || chunk.stored_bytes > chunk.plain_bytes || chunk.ticks.first > max_tick) {
    throw Malformed("a chunk's size or tick is beyond the format's limits");
  }
  return chunk;
}

void check_payload(const Chunk& chunk, ByteView stored) {
  if (payload_checksum(stored) != chunk.checksum) {
    throw Malformed("a chunk's content fails its checksum");
  }
}

Bytes decompress_payload(const Chunk& chunk, Bytes stored) {
  if (chunk.stored_bytes == chunk.plain_bytes) {
    return stored;
  }
  Bytes plain(chunk.plain_bytes);
  if (ZSTD_decompress(plain.data(), plain.size(), stored.data(), stored.size()) != plain.size()) {
    throw Malformed("a chunk does not decompress to its stated size");
  }
  return plain;
}

}  // namespace pawl::replay
