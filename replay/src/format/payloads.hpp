// What the header, keyframe and tick chunks hold. Readers throw Malformed.
#pragma once

#include <cstdint>

#include "format/bytes.hpp"
#include "pawl/replay/recording.hpp"
#include "pawl/sim/tick.hpp"

namespace pawl::replay {

/// Raised only when an older build would misread a file: new chunks, sections and trailing fields need no raise.
inline constexpr std::uint32_t format_version = 1;

Bytes encode_header(const RecordingInfo& info);
/// Of a newer format, only the version is read.
RecordingInfo decode_header(ByteView payload);

struct Keyframe {
  Hash hash{};
  /// The offset of a whole keyframe, against whose snapshot this one is compressed; or 0 if this one is whole.
  std::uint64_t base = 0;
  ByteView snapshot{};
};

Bytes encode_keyframe(const Keyframe& keyframe);
/// The snapshot points into the payload.
Keyframe decode_keyframe(ByteView payload);

/// Throws InputError, having written nothing, for a tick that is beyond the format's limits.
void write_tick(ByteWriter& writer, const Tick& tick);
Tick read_tick(ByteReader& reader);

void write_hash(ByteWriter& writer, Hash hash);
Hash read_hash(ByteReader& reader);

}  // namespace pawl::replay
