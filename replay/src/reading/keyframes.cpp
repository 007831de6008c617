#include "reading/keyframes.hpp"

#include "format/payloads.hpp"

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

Simulation load_keyframe(const RecordingFile& file, const Chunk& chunk, const Game& game) {
  const Bytes payload = file.payload(chunk);
  return file.decoding(chunk.offset, [&] {
    const Keyframe keyframe = decode_keyframe(payload);
    const std::string subject = "the keyframe at tick " + std::to_string(chunk.ticks.first);
    const Bytes restored = keyframe.base != 0 ? restore_snapshot(file, keyframe) : Bytes{};
    try {
      Simulation state = Simulation::load(keyframe.base != 0 ? ByteView(restored) : keyframe.snapshot, game);
      if (state.tick() != chunk.ticks.first || state.hash() != keyframe.hash) {
        throw Malformed(subject + " does not load as the state that was saved");
      }
      return state;
    } catch (const InputError& error) {
      throw Malformed(subject + " does not load: " + error.what());
    }
  });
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
