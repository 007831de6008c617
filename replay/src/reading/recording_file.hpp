// Finds and reads the chunks of an open recording.
#pragma once

#include <fstream>
#include <mutex>
#include <optional>
#include <string>

#include "files/input_file.hpp"
#include "format/chunk.hpp"
#include "format/seek_index.hpp"
#include "pawl/replay/recording.hpp"

namespace pawl {

/// It sees the file as long as it was on opening, and may be shared between threads.
class RecordingFile {
 public:
  explicit RecordingFile(const std::filesystem::path& path);

  static const RecordingFile& of(const Recording& recording) { return *recording.file_; }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] const RecordingInfo& info() const { return info_; }

  /// Nothing if the file ends before the chunk does.
  [[nodiscard]] std::optional<replay::Chunk> chunk_at(std::uint64_t offset) const;
  /// The same, but the damage that ends the readable part counts as the end of the file.
  [[nodiscard]] std::optional<replay::Chunk> following(const replay::Chunk& chunk) const;
  /// The first of its kind from this offset on.
  [[nodiscard]] std::optional<replay::Chunk> next(replay::ChunkKind kind, std::uint64_t offset) const;
  /// The last keyframe or whole frame at or before the tick.
  [[nodiscard]] std::optional<replay::Chunk> latest(replay::ChunkKind kind, TickNumber tick) const;
  /// The nearest that counts, or the one at the tick itself. The recording must have that state.
  [[nodiscard]] replay::Chunk keyframe_before(TickNumber tick) const;
  [[nodiscard]] std::optional<replay::Chunk> keyframe_after(TickNumber tick) const;
  /// The next chunk of a track, which must carry on from this tick.
  [[nodiscard]] replay::Chunk continuation(replay::ChunkKind kind, std::uint64_t offset, TickNumber tick) const;

  /// Checks the checksum, but does not decompress.
  void check(const replay::Chunk& chunk) const;
  [[nodiscard]] Bytes payload(const replay::Chunk& chunk) const;
  /// For a chunk that another one names. Throws Malformed if none of this kind is there.
  [[nodiscard]] Bytes payload_at(replay::ChunkKind kind, std::uint64_t offset) const;

  /// The first state at or after this one that the file has: the tick itself, unless it lies in a gap.
  [[nodiscard]] TickNumber skip_gap(TickNumber tick) const;
  /// Whether this state comes from a restart, and not from the one before it.
  [[nodiscard]] bool restarts_at(TickNumber tick) const;

  /// Throws InputError unless the tick is in the recording.
  void require_tick(TickNumber tick) const;
  /// Throws the damage that ends the readable part, if any does.
  void require_no_damage() const;
  [[noreturn]] void damaged(std::uint64_t offset, const std::string& cause) const;

  /// Runs a decoder, and reports what it finds malformed as damage at this offset.
  template <class Decode>
  [[nodiscard]] auto decoding(std::uint64_t offset, const Decode& decode) const {
    try {
      return decode();
    } catch (const replay::Malformed& error) {
      damaged(offset, error.what());
    }
  }

 private:
  void read_header();
  bool read_index();
  void scan();
  void scan_keyframe(const replay::Chunk& chunk);
  [[nodiscard]] Bytes stored(const replay::Chunk& chunk) const;
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t size) const;

  std::string name_;
  mutable std::mutex mutex_;
  mutable std::ifstream stream_;
  std::uint64_t size_ = 0;
  /// How far the heads were found sound, in a file with no index.
  std::uint64_t scanned_bytes_ = 0;
  RecordingInfo info_;
  replay::SeekIndex index_;
};

}  // namespace pawl
