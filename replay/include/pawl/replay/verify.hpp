#pragma once

#include <functional>

#include "pawl/replay/recording.hpp"
#include "pawl/sim/execution.hpp"

namespace pawl {

struct Verified {
  /// The last state.
  TickNumber tick = 0;
  Hash hash{};
  /// False if the file was cut short, and only its intact part was checked.
  bool complete = false;
};

/// Checks every byte, then simulates from the first state to the last and compares every stored hash and keyframe.
/// Throws CheckError for damage, or naming the first bad tick; InputError if there is an `incompatibility`.
/// `progress` is told each tick reached, and may throw to stop the work.
Verified verify(const Recording& recording, const Game& game, const Execution& execution = {},
                const std::function<void(TickNumber)>& progress = {});

}  // namespace pawl
