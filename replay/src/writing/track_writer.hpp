// Lays a recording's tracks out as chunks. It knows no Simulation, so it can also copy what cannot be simulated.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "files/output_file.hpp"
#include "format/chunk.hpp"
#include "format/payloads.hpp"
#include "format/seek_index.hpp"
#include "motion/motion_encoder.hpp"

namespace pawl::replay {

/// A stripped recording ignores it.
struct Sight {
  const Frame* frame = nullptr;
  std::span<const StoredMarker> markers{};
};

/// Nothing reaches the file before `flush`. Errors are InputError with the bare cause, and leave it unfit for use.
class TrackWriter {
 public:
  /// A keyframe must follow.
  TrackWriter(std::filesystem::path path, OutputFile::Earlier earlier, const RecordingInfo& header);
  TrackWriter(const TrackWriter&) = delete;
  TrackWriter& operator=(const TrackWriter&) = delete;
  ~TrackWriter() = default;

  /// Of the last state, or of any state at the start and after `supersede`.
  void add_keyframe(SavedState state, const Sight& sight);
  void add_step(const Tick& tick, Hash hash, const Sight& sight);
  void add_note(const Note& note) { write_note(notes_, note); }
  /// States from this one on no longer count. A keyframe must follow.
  void supersede(TickNumber tick);

  [[nodiscard]] TickNumber last_tick() const { return pending_.last(); }
  /// After a second of match time, or sooner for a very large world.
  [[nodiscard]] bool flush_due() const;
  void flush();
  /// Flushes, marks the recording complete, and closes it.
  void finish();
  /// Takes back all that was written.
  void discard();

  /// After the first flush.
  [[nodiscard]] const std::optional<std::filesystem::path>& set_aside() const { return file_->set_aside(); }

 private:
  /// The last whole keyframe, if it is large.
  struct Base {
    std::uint64_t offset = 0;
    Bytes snapshot{};
    /// How many more bytes of keyframes may build on it.
    std::uint64_t allowance = 0;
  };

  void add_snapshot(Hash hash, Bytes snapshot);
  void add_pending();
  /// Returns its offset.
  std::uint64_t add_chunk(ChunkKind kind, TickRange ticks, ByteView payload, std::size_t dense_bytes = 0);
  [[nodiscard]] std::uint64_t offset() const { return written_bytes_ + unwritten_.bytes().size(); }

  std::filesystem::path path_;
  OutputFile::Earlier earlier_;
  std::uint32_t tick_rate_;
  bool stripped_;
  std::optional<OutputFile> file_;
  std::uint64_t written_bytes_ = 0;
  ByteWriter unwritten_;
  SeekIndex index_;
  Base base_;
  LookWriter store_{
      [this](ChunkKind kind, ByteView packed) { return add_chunk(kind, {.first = pending_.first}, packed); }};

  /// The steps that are not in a chunk yet.
  TickRange pending_;
  ByteWriter notes_;
  ByteWriter ticks_;
  ByteWriter hashes_;
  MotionEncoder motion_{store_};
};

}  // namespace pawl::replay
