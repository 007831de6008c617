#pragma once

#include "pawl/replay/compare.hpp"

namespace pawl::replay {

/// Whether an input was replaced is no difference: only what the game is given counts.
std::optional<InputDifference> input_difference(TickNumber number, const Tick& first, const Tick& second);

}  // namespace pawl::replay
