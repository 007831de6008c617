#pragma once

#include <optional>

#include "format/payloads.hpp"
#include "reading/track_reader.hpp"

namespace pawl::replay {

/// Reads a recording's hashes and ticks together, with no game. Rising ticks are the quickest.
class MatchLog {
 public:
  struct Entry {
    Hash hash{};
    /// What led to the state, unless the recording starts or restarts with it.
    std::optional<Tick> tick{};
  };

  explicit MatchLog(const Recording& recording) : recording_(recording), file_(RecordingFile::of(recording)) {}

  /// The recording must have that state.
  Entry at(TickNumber tick);

 private:
  const Recording& recording_;
  const RecordingFile& file_;
  TrackReader<ChunkKind::ticks, read_tick> ticks_{file_};
  TrackReader<ChunkKind::hashes, read_hash> hashes_{file_};
  /// The state that both readers have reached.
  std::optional<TickNumber> reached_;
};

/// The states that two recordings both have.
class SharedTicks {
 public:
  /// Throws InputError if there is none.
  SharedTicks(const Recording& first, const Recording& second);

  [[nodiscard]] TickNumber first() const { return first_; }
  [[nodiscard]] TickNumber last() const { return last_; }
  /// The first at or after this tick.
  [[nodiscard]] std::optional<TickNumber> from(TickNumber tick) const;

 private:
  const RecordingFile& a_;
  const RecordingFile& b_;
  TickNumber first_;
  TickNumber last_;
};

}  // namespace pawl::replay
