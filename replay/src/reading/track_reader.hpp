#pragma once

#include "reading/recording_file.hpp"

namespace pawl::replay {

/// Reads the ticks or the hashes one by one, holding one chunk at a time.
template <ChunkKind Kind, auto ReadValue>
class TrackReader {
 public:
  explicit TrackReader(const RecordingFile& file) : file_(file) {}
  TrackReader(const TrackReader&) = delete;
  TrackReader& operator=(const TrackReader&) = delete;
  ~TrackReader() = default;

  void start_after(const Chunk& keyframe) {
    chunk_ = keyframe;
    left_ = 0;
  }

  auto next() {
    if (left_ == 0) {
      const Chunk chunk = file_.continuation(Kind, chunk_.end(), chunk_.ticks.last());
      payload_ = file_.payload(chunk);
      reader_ = ByteReader(payload_);
      chunk_ = chunk;
      left_ = chunk.ticks.count;
    }
    --left_;
    return file_.decoding(chunk_.offset, [&] { return ReadValue(reader_); });
  }

 private:
  const RecordingFile& file_;
  Chunk chunk_;
  Bytes payload_;
  ByteReader reader_;
  std::uint32_t left_ = 0;
};

}  // namespace pawl::replay
