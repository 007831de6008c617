#pragma once

#include "pawl/sim/game.hpp"

namespace pawl::arena {

std::unique_ptr<Bot> make_arena_bot(Seat seat, std::uint64_t seed);

}  // namespace pawl::arena
