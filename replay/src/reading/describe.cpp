#include "reading/describe.hpp"

#include <map>
#include <utility>

#include "pawl/replay/playback.hpp"
#include "reading/note_reader.hpp"
#include "reading/reach.hpp"

namespace pawl {

using namespace replay;

namespace {

constexpr std::size_t max_listed_players = 1024;

void add_players(RecordingContents& contents, const RecordingFile& file) {
  std::map<std::pair<Seat, std::string>, std::size_t> places;
  NoteReader notes(file);
  while (const std::optional<Note> note = notes.next()) {
    if (note->kind != Note::Kind::joined && note->kind != Note::Kind::score) {
      continue;
    }
    const std::pair key(note->seat, note->name);
    if (places.size() < max_listed_players && places.try_emplace(key, places.size()).second) {
      contents.players.push_back(note->name);
      contents.scores.push_back(0);
    }
    if (const auto found = places.find(key); found != places.end()) {
      contents.scores[found->second] = note->score;
    }
  }
}

void add_sizes(RecordingContents& contents, const RecordingFile& file, Reach& reach) {
  std::uint64_t look_bytes = 0;
  for (auto chunk = file.chunk_at(signature.size()); chunk; chunk = file.chunk_at(chunk->end())) {
    file.check(*chunk);
    reach.add(*chunk);
    const std::uint64_t bytes = chunk->end() - chunk->offset;
    if (chunk->kind == ChunkKind::keyframe) {
      ++contents.keyframes;
      contents.keyframe_bytes += bytes;
    } else if (chunk->kind == ChunkKind::ticks) {
      contents.tick_bytes += bytes;
    } else if (chunk->kind == ChunkKind::hashes) {
      contents.hash_bytes += bytes;
    } else if (chunk->kind == ChunkKind::shape || chunk->kind == ChunkKind::picture) {
      look_bytes += bytes;
    } else if (chunk->kind == ChunkKind::whole_frame || chunk->kind == ChunkKind::motion) {
      contents.motion_bytes += bytes;
    } else if (chunk->kind == ChunkKind::end && chunk->end() != file.size()) {
      file.damaged(chunk->end(), "there are bytes after the end mark");
    }
  }
  // Shapes belong to the motion track, which a file that was cut among the first of them does not have.
  contents.motion_bytes += contents.motion_bytes > 0 ? look_bytes : 0;
}

std::string place_of_damage(const RecordingInfo& info, const Reach& reach) {
  if (info.complete && reach.started() && reach.last() >= info.last_tick) {
    return "; that is after the last tick";
  }
  return "; the first bad tick is " + std::to_string(reach.started() ? reach.last() + 1 : info.first_tick);
}

}  // namespace

RecordingContents describe(const Recording& recording) {
  const RecordingFile& file = RecordingFile::of(recording);
  RecordingContents contents{.file_bytes = file.size()};
  Reach reach(file.info().stripped);
  try {
    add_sizes(contents, file, reach);
  } catch (const CheckError& error) {
    throw CheckError(error.what() + place_of_damage(file.info(), reach));
  }
  add_players(contents, file);
  if (contents.motion_bytes > 0) {
    contents.items = FramePlayback(recording).frame().items.size();
  }
  return contents;
}

}  // namespace pawl
