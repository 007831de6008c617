#include "pawl/replay/recording.hpp"

#include <algorithm>

#include "format/payloads.hpp"
#include "pawl/replay/playback.hpp"
#include "reading/recording_file.hpp"

namespace pawl {

using namespace replay;

namespace {

constexpr std::size_t max_listed_players = 1024;

std::string name_of(const GameIdentity& game) {
  return in_quotes(game.name) + " with rules version " + std::to_string(game.rules_version);
}

void add_player(RecordingContents& contents, const std::string& name) {
  const std::string listed = name.substr(0, max_name_bytes);
  if (contents.players.size() < max_listed_players &&
      std::ranges::find(contents.players, listed) == contents.players.end()) {
    contents.players.push_back(listed);
  }
}

void add_first_frame(RecordingContents& contents, const Recording& recording) {
  const FramePlayback playback(recording);
  contents.items = playback.frame().items.size();
  for (const Player& player : playback.frame().players) {
    add_player(contents, player.name);
  }
}

void add_joins(RecordingContents& contents, const Chunk& chunk, ByteView payload) {
  ByteReader reader(payload);
  for (std::uint32_t done = 0; done < chunk.ticks.count; ++done) {
    for (const SeatChange& change : read_tick(reader).changes) {
      if (change.kind == SeatChange::Kind::joined) {
        add_player(contents, change.name);
      }
    }
  }
}

}  // namespace

Recording::Recording(const std::filesystem::path& path) : file_(std::make_shared<RecordingFile>(path)) {}

const RecordingInfo& Recording::info() const { return file_->info(); }

std::optional<std::string> Recording::incompatibility(const GameIdentity& game) const {
  const std::string start = file_->name() + ": cannot re-simulate: it was recorded under ";
  if (info().physics_revision != physics_revision) {
    return start + "physics revision " + std::to_string(info().physics_revision) + ", and this build has revision " +
           std::to_string(physics_revision);
  }
  if (info().game != game) {
    return start + "the game " + name_of(info().game) + ", and this is " + name_of(game);
  }
  return std::nullopt;
}

bool is_recording(const std::filesystem::path& path) {
  std::error_code ignored;
  std::array<std::uint8_t, signature.size()> start{};
  // Reading from a pipe would wait, or take its bytes away.
  return std::filesystem::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(start.data()), start.size()) &&
         start == signature;
}

RecordingContents describe(const Recording& recording) {
  const RecordingFile& file = RecordingFile::of(recording);
  RecordingContents contents{.file_bytes = file.size()};
  std::uint64_t look_bytes = 0;
  for (auto chunk = file.chunk_at(signature.size()); chunk; chunk = file.chunk_at(chunk->end())) {
    file.check(*chunk);
    const std::uint64_t bytes = chunk->end() - chunk->offset;
    if (chunk->kind == ChunkKind::keyframe) {
      ++contents.keyframes;
      contents.keyframe_bytes += bytes;
    } else if (chunk->kind == ChunkKind::ticks) {
      file.decoding(chunk->offset, [&] { add_joins(contents, *chunk, file.payload(*chunk)); });
      contents.tick_bytes += bytes;
    } else if (chunk->kind == ChunkKind::hashes) {
      contents.hash_bytes += bytes;
    } else if (chunk->kind == ChunkKind::shape || chunk->kind == ChunkKind::picture) {
      look_bytes += bytes;
    } else if (chunk->kind == ChunkKind::whole_frame || chunk->kind == ChunkKind::motion) {
      if (contents.motion_bytes == 0) {
        add_first_frame(contents, recording);
      }
      contents.motion_bytes += bytes;
    } else if (chunk->kind == ChunkKind::end && chunk->end() != file.size()) {
      file.damaged(chunk->end(), "there are bytes after the end mark");
    }
  }
  // Shapes belong to the motion track, which a file that was cut among the first of them does not have.
  contents.motion_bytes += contents.motion_bytes > 0 ? look_bytes : 0;
  return contents;
}

}  // namespace pawl
