// A snapshot on the wire is one zstd frame.
#pragma once

#include <cstddef>
#include <optional>

#include "pawl/sim/basics.hpp"

namespace pawl::net {

inline constexpr std::size_t max_snapshot_bytes = std::size_t{256} << 20;
/// What does not compress grows a little.
inline constexpr std::size_t max_compressed_bytes = max_snapshot_bytes + max_snapshot_bytes / 128;

/// Throws InputError beyond max_snapshot_bytes.
Bytes compress_snapshot(ByteView snapshot);
/// Nothing if it is damaged or too large.
std::optional<Bytes> expand_snapshot(ByteView compressed, std::size_t largest = max_snapshot_bytes);

}  // namespace pawl::net
