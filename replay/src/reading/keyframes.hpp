#pragma once

#include "format/payloads.hpp"
#include "pawl/sim/simulation.hpp"
#include "reading/recording_file.hpp"

namespace pawl::replay {

SavedState read_keyframe(const RecordingFile& file, const Chunk& chunk);

/// Throws CheckError unless the snapshot loads, and has the tick and the hash that are stored with it.
Simulation load_keyframe(const RecordingFile& file, const Chunk& chunk, const Game& game);

/// Throws CheckError, naming the first difference, unless the keyframe holds this state.
void compare_keyframe(const RecordingFile& file, const Chunk& chunk, const Simulation& state);

}  // namespace pawl::replay
