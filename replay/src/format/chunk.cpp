#include "format/chunk.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <new>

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

std::string payload_limit() { return std::to_string(max_payload_bytes >> 20) + " MiB"; }

void check_size(ByteView payload) {
  if (payload.size() > max_payload_bytes) {
    throw InputError("a state, shape, picture or frame takes more than " + payload_limit());
  }
}

/// Asked before room is made. A block of zstd takes four bytes at least, so a few bytes cannot claim the whole limit.
bool could_expand_to(std::uint64_t size, ByteView stored) { return size / ZSTD_BLOCKSIZE_MAX <= stored.size() / 4; }

template <class Context>
auto owned(Context* context, std::size_t (*release)(Context*)) {
  if (context == nullptr) {
    throw std::bad_alloc();
  }
  return std::unique_ptr<Context, std::size_t (*)(Context*)>(context, release);
}

// Motion is full of chance matches that cost more than they save, which only zstd's optimal parser sees. It gains a
// sixth, but is too slow for large payloads in a running match.
int level_for(ByteView plain) {
  constexpr std::size_t small_bytes = 64 << 10;
  return plain.size() <= small_bytes ? 13 : 1;
}

/// The payload itself, if compression gains nothing.
Bytes compress(ByteView payload, std::size_t dense_bytes) {
  const ByteView loose = payload.first(payload.size() - dense_bytes);
  Bytes stored(ZSTD_compressBound(loose.size()) + ZSTD_compressBound(dense_bytes));
  std::size_t size = ZSTD_compress(stored.data(), stored.size(), loose.data(), loose.size(), level_for(loose));
  if (ZSTD_isError(size) == 0 && dense_bytes > 0) {
    const std::size_t more =
        ZSTD_compress(&stored[size], stored.size() - size, payload.last(dense_bytes).data(), dense_bytes, 1);
    size = ZSTD_isError(more) == 0 ? size + more : more;
  }
  if (ZSTD_isError(size) != 0 || size >= payload.size()) {
    return {payload.begin(), payload.end()};
  }
  stored.resize(size);
  return stored;
}

}  // namespace

Bytes encode_head(const Chunk& chunk) {
  ByteWriter writer;
  writer.word(static_cast<std::uint32_t>(chunk.kind), 4);
  writer.word(chunk.stored_bytes, 4);
  writer.word(chunk.plain_bytes, 4);
  writer.word(chunk.ticks.count, 4);
  writer.word(chunk.ticks.first, 8);
  writer.word(chunk.checksum, 8);
  writer.word(head_checksum(chunk.offset, writer.bytes()), 4);
  return writer.take();
}

Bytes encode_chunk(std::uint64_t offset, ChunkKind kind, TickRange ticks, ByteView payload, std::size_t dense_bytes) {
  check_size(payload);
  const Bytes stored = compress(payload, dense_bytes);
  Bytes chunk = encode_head({.offset = offset,
                             .kind = kind,
                             .ticks = ticks,
                             .stored_bytes = static_cast<std::uint32_t>(stored.size()),
                             .plain_bytes = static_cast<std::uint32_t>(payload.size()),
                             .checksum = payload_checksum(stored)});
  chunk.insert(chunk.end(), stored.begin(), stored.end());
  return chunk;
}

Bytes compress_against(ByteView base, ByteView plain) {
  check_size(plain);
  const auto context = owned(ZSTD_createCCtx(), ZSTD_freeCCtx);
  // The window must reach back to the start of the base, and only the long-distance matcher looks that far.
  const int window_bits = std::max(10, static_cast<int>(std::bit_width(base.size() + plain.size())));
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level_for(plain));
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, window_bits);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
  ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size());
  Bytes stored(ZSTD_compressBound(plain.size()));
  const std::size_t size = ZSTD_compress2(context.get(), stored.data(), stored.size(), plain.data(), plain.size());
  if (ZSTD_isError(size) != 0) {
    throw InputError(std::string("a state cannot be compressed: ") + ZSTD_getErrorName(size));
  }
  stored.resize(size);
  return stored;
}

Bytes decompress_against(ByteView base, ByteView stored) {
  // zstd's marks for an unknown size and for an error are both above the limit.
  const std::uint64_t size = ZSTD_getFrameContentSize(stored.data(), stored.size());
  if (size > max_payload_bytes || !could_expand_to(size, stored)) {
    throw Malformed("a keyframe's size is missing, false or more than " + payload_limit());
  }
  const auto context = owned(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size());
  Bytes plain(static_cast<std::size_t>(size));
  if (ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), stored.data(), stored.size()) != size) {
    throw Malformed("a keyframe does not decompress to its stated size");
  }
  return plain;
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
  if (chunk.plain_bytes > max_payload_bytes) {
    throw Malformed("a chunk unpacks to " + std::to_string(chunk.plain_bytes) + " bytes, and the limit is " +
                    payload_limit());
  }
  if (chunk.stored_bytes > chunk.plain_bytes || chunk.ticks.first > max_tick) {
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
  Bytes plain(could_expand_to(chunk.plain_bytes, stored) ? chunk.plain_bytes : 0);
  if (ZSTD_decompress(plain.data(), plain.size(), stored.data(), stored.size()) != chunk.plain_bytes) {
    throw Malformed("a chunk does not decompress to its stated size");
  }
  return plain;
}

}  // namespace pawl::replay
