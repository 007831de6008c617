// Bots that play the arena by the same orders as people. docs/guards.md describes them.
#pragma once

#include "pawl/sim/game.hpp"

namespace pawl::arena {

/// The same seat, seed and states give the same intents on every machine.
std::unique_ptr<Bot> make_arena_bot(Seat seat, std::uint64_t seed);

}  // namespace pawl::arena
