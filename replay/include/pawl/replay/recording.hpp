// Opens and describes a recording. Errors name the file: CheckError for damage, InputError for all else.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pawl/replay/snapshot.hpp"
#include "pawl/sim/game.hpp"

namespace pawl {

/// Where a recording goes on from a snapshot, because its peer was repaired or rejoined, or history changed.
struct Restart {
  /// The state before it. Those between the two are missing.
  TickNumber after = 0;
  TickNumber tick = 0;

  friend bool operator==(const Restart&, const Restart&) = default;
};

/// Its text comes from the file, so escape it before showing it.
struct RecordingInfo {
  std::uint32_t format_version = 0;
  std::uint32_t physics_revision = 0;
  GameIdentity game{};
  std::uint32_t tick_rate = 0;
  /// When recording began, in seconds since 1970 UTC.
  std::int64_t date = 0;
  std::string program_version{};
  /// It has no motion track: see `strip_motion`.
  bool stripped = false;
  /// The first and the last state that can be shown.
  TickNumber first_tick = 0;
  TickNumber last_tick = 0;
  /// In order.
  std::vector<Restart> restarts{};
  /// False if the file was cut short, or is still being written.
  bool complete = false;
  /// Set if damage, not a cut, ends the readable part. Stepping past `last_tick` then throws it.
  std::optional<std::string> damage{};
};

/// A handle to an open file, cheap to copy. Chunks are checked as they are read, and memory does not grow with length.
class Recording {
 public:
  explicit Recording(const std::filesystem::path& path);

  [[nodiscard]] const RecordingInfo& info() const;
  /// Why this build cannot re-simulate it with that game, as a message; nothing if it can. Frames play either way.
  [[nodiscard]] std::optional<std::string> incompatibility(const GameIdentity& game) const;

  // These simulate nothing, and so work in any build. A tick in the gap before a Restart means that restart.
  [[nodiscard]] Hash stored_hash(TickNumber tick) const;
  /// The nearest on that side, or the one at the tick itself.
  [[nodiscard]] Snapshot keyframe_before(TickNumber tick) const;
  [[nodiscard]] std::optional<Snapshot> keyframe_after(TickNumber tick) const;

 private:
  friend class RecordingFile;
  std::shared_ptr<const class RecordingFile> file_;
};

/// Whether the file begins as a recording does, whatever its name. False if it cannot be read.
bool is_recording(const std::filesystem::path& path);

}  // namespace pawl
