#include "pawl/replay/verify.hpp"

#include "pawl/replay/playback.hpp"
#include "reading/describe.hpp"
#include "reading/keyframes.hpp"

namespace pawl {

using namespace replay;

namespace {

void decode_every_frame(const Recording& recording) {
  FramePlayback frames(recording);
  while (frames.step()) {
  }
}

}  // namespace

Verified verify(const Recording& recording, const Game& game, const Execution& execution,
                const std::function<void(TickNumber)>& progress) {
  // The quick checks come first, and need no game. Frames are not compared with the simulation: how a game looks
  // may change without its rules changing.
  if (describe(recording).motion_bytes > 0) {
    decode_every_frame(recording);
  }

  const RecordingFile& file = RecordingFile::of(recording);
  Playback playback(recording, game, execution);
  std::optional<Chunk> keyframe;
  do {
    const Simulation& state = playback.simulation();
    if (state.tick() == file.info().first_tick || file.restarts_at(state.tick())) {
      keyframe = file.latest(ChunkKind::keyframe, state.tick());
    }
    for (; keyframe && keyframe->ticks.first <= state.tick();
         keyframe = file.next(ChunkKind::keyframe, keyframe->end())) {
      compare_keyframe(file, *keyframe, state);
    }
    if (progress) {
      progress(state.tick());
    }
  } while (playback.step());
  return {.tick = playback.simulation().tick(), .hash = playback.simulation().hash(), .complete = file.info().complete};
}

}  // namespace pawl
