#pragma once

#include <optional>
#include <vector>

#include "format/payloads.hpp"
#include "reading/recording_file.hpp"

namespace pawl::replay {

/// Gives the notes of the states that count, in order of tick. Chat was said even if its state no longer counts, so
/// it moves to the last one before it that does.
class NoteReader {
 public:
  explicit NoteReader(const RecordingFile& file);
  NoteReader(const NoteReader&) = delete;
  NoteReader& operator=(const NoteReader&) = delete;
  ~NoteReader() = default;

  std::optional<Note> next();

 private:
  struct Batch {
    Chunk chunk{};
    /// The first of its states that no longer counts.
    TickNumber void_from = 0;
  };

  const RecordingFile& file_;
  /// The next is at the back.
  std::vector<Batch> unread_;
  Batch batch_;
  Bytes payload_;
  ByteReader reader_;
};

}  // namespace pawl::replay
