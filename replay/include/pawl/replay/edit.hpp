// New recordings from old ones. Each refuses a path that holds a file with content, and leaves nothing behind if it
// fails. They throw CheckError for damage, and InputError for all else.
#pragma once

#include <filesystem>
#include <functional>

#include "pawl/replay/recording.hpp"
#include "pawl/sim/execution.hpp"

namespace pawl {

/// Is told each tick reached, and may throw to stop the work.
using TickListener = std::function<void(TickNumber)>;

/// Leaves out the motion track, so that only a build that can re-simulate the match can show it.
void strip_motion(const Recording& source, const std::filesystem::path& path, const TickListener& progress = {});

/// Makes the motion track anew, by re-simulation.
void rebuild_motion(const Recording& source, const std::filesystem::path& path, const Game& game,
                    const Execution& execution = {}, const TickListener& progress = {});

/// Keeps the states from one tick to another. If the source has an `incompatibility` with the game, the first state
/// cannot be had exactly, and the clip starts at the keyframe before it.
void clip(const Recording& source, const std::filesystem::path& path, TickNumber from, TickNumber to, const Game& game,
          const Execution& execution = {}, const TickListener& progress = {});

}  // namespace pawl
