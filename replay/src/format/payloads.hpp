// What the header, keyframe, tick and note chunks hold. Readers throw Malformed.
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

/// What a keyframe comes to.
struct SavedState {
  TickNumber tick = 0;
  Hash hash{};
  Bytes snapshot{};
};

Bytes encode_keyframe(const Keyframe& keyframe);
/// The snapshot points into the payload.
Keyframe decode_keyframe(ByteView payload);

/// Throws InputError, having written nothing, for a tick that is beyond the format's limits.
void write_tick(ByteWriter& writer, const Tick& tick);
Tick read_tick(ByteReader& reader);

/// A Moment, or a player's new score.
struct Note {
  /// These values are part of the format, and begin as those of Moment::Kind.
  enum class Kind : std::uint8_t { joined, left, chat, death, blast, restart, score };

  Kind kind = Kind::joined;
  TickNumber tick = 0;
  std::string name{};
  std::string text{};
  /// For a join, a leave and a score.
  Seat seat{};
  std::int32_t score = 0;
};

void write_note(ByteWriter& writer, const Note& note);
/// Nothing for a kind of a later build.
std::optional<Note> read_note(ByteReader& reader);

void write_hash(ByteWriter& writer, Hash hash);
Hash read_hash(ByteReader& reader);

}  // namespace pawl::replay
