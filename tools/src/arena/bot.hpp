#pragma once

#include "pawl/sim/game.hpp"

namespace pawl::arena {

/// A bot that picks the tallest stacks near it, and throws things at them or charges them.
std::unique_ptr<Bot> make_wrecker(Seat seat, std::uint64_t seed);

}  // namespace pawl::arena
