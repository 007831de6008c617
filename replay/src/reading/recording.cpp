#include "pawl/replay/recording.hpp"

#include "reading/keyframes.hpp"

namespace pawl {

using namespace replay;

namespace {

std::string name_of(const GameIdentity& game) {
  return in_quotes(game.name) + " with rules version " + std::to_string(game.rules_version);
}

Snapshot snapshot_in(const RecordingFile& file, const Chunk& keyframe) {
  const RecordingInfo& info = file.info();
  return {.physics_revision = info.physics_revision,
          .game = info.game,
          .tick = keyframe.ticks.first,
          .date = info.date,
          .program_version = info.program_version,
          .bytes = read_keyframe(file, keyframe).snapshot};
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

Hash Recording::stored_hash(TickNumber tick) const {
  file_->require_tick(tick);
  tick = file_->skip_gap(tick);
  Chunk chunk = file_->keyframe_before(tick);
  while (chunk.ticks.last() < tick) {
    chunk = file_->continuation(ChunkKind::hashes, chunk.end(), chunk.ticks.last());
  }
  const Bytes payload = file_->payload(chunk);
  return file_->decoding(chunk.offset, [&] {
    // A keyframe starts with its own hash.
    ByteReader reader(payload);
    for (TickNumber passed = chunk.ticks.first + 1; passed < tick; ++passed) {
      read_hash(reader);
    }
    return read_hash(reader);
  });
}

Snapshot Recording::keyframe_before(TickNumber tick) const {
  file_->require_tick(tick);
  return snapshot_in(*file_, file_->keyframe_before(file_->skip_gap(tick)));
}

std::optional<Snapshot> Recording::keyframe_after(TickNumber tick) const {
  file_->require_tick(tick);
  const std::optional<Chunk> keyframe = file_->keyframe_after(file_->skip_gap(tick));
  return keyframe ? std::optional(snapshot_in(*file_, *keyframe)) : std::nullopt;
}

bool is_recording(const std::filesystem::path& path) { return file_starts_with(path, signature); }

}  // namespace pawl
