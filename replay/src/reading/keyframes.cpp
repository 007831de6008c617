#include "reading/keyframes.hpp"

#include "format/payloads.hpp"
#include "pawl/sim/difference.hpp"

namespace pawl::replay {
namespace {

Bytes restore_snapshot(const RecordingFile& file, const Keyframe& keyframe) {
  const Bytes payload = file.payload_at(ChunkKind::keyframe, keyframe.base);
  const Keyframe base = decode_keyframe(payload);
  if (base.base != 0) {
    throw Malformed("a keyframe builds on one that is not whole");
  }
  return decompress_against(base.snapshot, keyframe.snapshot);
}

}  // namespace

SavedState read_keyframe(const RecordingFile& file, const Chunk& chunk) {
  const Bytes payload = file.payload(chunk);
  return file.decoding(chunk.offset, [&] {
    const Keyframe keyframe = decode_keyframe(payload);
    return SavedState{chunk.ticks.first, keyframe.hash,
                      keyframe.base != 0 ? restore_snapshot(file, keyframe)
                                         : Bytes(keyframe.snapshot.begin(), keyframe.snapshot.end())};
  });
}

Simulation load_keyframe(const RecordingFile& file, const Chunk& chunk, const Game& game) {
  const SavedState saved = read_keyframe(file, chunk);
  const std::string subject = "the keyframe at tick " + std::to_string(saved.tick);
  try {
    Simulation state = Simulation::load(saved.snapshot, game);
    if (state.tick() != saved.tick || state.hash() != saved.hash) {
      file.damaged(chunk.offset, subject + " does not load as the state that was saved");
    }
    return state;
  } catch (const InputError& error) {
    file.damaged(chunk.offset, subject + " does not load: " + error.what());
  }
}

// Loading, where comparing bytes would do, proves that a seek can start here; and a later build may save other bytes.
void compare_keyframe(const RecordingFile& file, const Chunk& chunk, const Simulation& state) {
  const Simulation stored = load_keyframe(file, chunk, state.game());
  if (stored.hash() == state.hash()) {
    return;
  }
  std::string message =
      file.name() + ": the keyframe at tick " + std::to_string(state.tick()) + " differs from the simulation";
  if (const std::optional<Difference> difference = first_difference(stored.save(), state.save())) {
    message += ", in " + in_quotes(difference->field) +
               (difference->body.empty() ? "" : " of body " + in_quotes(difference->body));
  }
  throw CheckError(message);
}

}  // namespace pawl::replay
