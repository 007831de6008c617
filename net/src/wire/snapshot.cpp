#include "wire/snapshot.hpp"

#include <zstd.h>

#include <string>

#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

/// The host compresses between two ticks, so speed matters most.
constexpr int compression_level = 1;

}  // namespace

Bytes compress_snapshot(ByteView snapshot) {
  if (snapshot.size() > max_snapshot_bytes) {
    throw InputError("the world is too large to share: its snapshot has " + std::to_string(snapshot.size()) +
                     " bytes, and the limit is " + std::to_string(max_snapshot_bytes));
  }
  Bytes compressed(ZSTD_compressBound(snapshot.size()));
  const std::size_t size =
      ZSTD_compress(compressed.data(), compressed.size(), snapshot.data(), snapshot.size(), compression_level);
  if (ZSTD_isError(size) != 0) {
    throw Error(std::string("cannot compress the snapshot: ") + ZSTD_getErrorName(size));
  }
  compressed.resize(size);
  compressed.shrink_to_fit();
  return compressed;
}

std::optional<Bytes> expand_snapshot(ByteView compressed, std::size_t largest) {
  // The codes for an unknown size and for an error are beyond the limit too.
  const unsigned long long size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  // A block takes four bytes at least, so a few bytes cannot claim the whole limit.
  if (size > largest || size / ZSTD_BLOCKSIZE_MAX > compressed.size() / 4) {
    return std::nullopt;
  }
  Bytes snapshot(static_cast<std::size_t>(size));
  if (ZSTD_decompress(snapshot.data(), snapshot.size(), compressed.data(), compressed.size()) != size) {
    return std::nullopt;
  }
  return snapshot;
}

}  // namespace pawl::net
