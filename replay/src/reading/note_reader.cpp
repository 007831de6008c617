#include "reading/note_reader.hpp"

#include <algorithm>
#include <ranges>

#include "pawl/replay/moments.hpp"

namespace pawl::replay {

NoteReader::NoteReader(const RecordingFile& file) : file_(file) {
  std::vector<Chunk> chunks;
  for (auto chunk = file.chunk_at(signature.size()); chunk; chunk = file.following(*chunk)) {
    if (chunk->kind == ChunkKind::notes || chunk->kind == ChunkKind::restart) {
      chunks.push_back(*chunk);
    }
  }
  TickNumber void_from = file.info().last_tick + 1;
  for (const Chunk& chunk : std::views::reverse(chunks)) {
    if (chunk.kind == ChunkKind::restart) {
      void_from = std::min(void_from, chunk.ticks.first);
    } else {
      unread_.push_back({chunk, void_from});
    }
  }
}

std::optional<Note> NoteReader::next() {
  const TickNumber first = file_.info().first_tick;
  while (!reader_.empty() || !unread_.empty()) {
    if (reader_.empty()) {
      batch_ = unread_.back();
      unread_.pop_back();
      payload_ = file_.payload(batch_.chunk);
      reader_ = ByteReader(payload_);
      continue;
    }
    std::optional<Note> note = file_.decoding(batch_.chunk.offset, [&] { return read_note(reader_); });
    if (note && note->kind == Note::Kind::chat) {
      note->tick = std::clamp(note->tick, first, std::max(batch_.void_from, first + 1) - 1);
      return note;
    }
    if (note && note->tick >= first && note->tick < batch_.void_from) {
      return note;
    }
  }
  return std::nullopt;
}

}  // namespace pawl::replay

namespace pawl {

std::vector<Moment> list_moments(const Recording& recording) {
  using replay::Note;
  static_assert(static_cast<int>(Note::Kind::restart) == static_cast<int>(Moment::Kind::restart));
  constexpr std::size_t max_moments = 100'000;
  std::vector<Moment> moments;
  replay::NoteReader notes(RecordingFile::of(recording));
  for (auto note = notes.next(); note && moments.size() < max_moments; note = notes.next()) {
    if (note->kind != Note::Kind::score) {
      moments.push_back({static_cast<Moment::Kind>(note->kind), note->tick, note->name, note->text});
    }
  }
  return moments;
}

}  // namespace pawl
