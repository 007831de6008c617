// What a match sends: whole peers, encryption included, on a network in memory.
#pragma once

#include <cstdint>

namespace pawl::bench {

/// Bytes of UDP payload per second of play. A player's are the mean over the players.
struct Bandwidth {
  double player_down = 0;
  double player_up = 0;
  double host_up = 0;
};

/// A dedicated host at 60 Hz and 100 ms round trip, with bodies that all move. Throws CheckError if play stalls.
Bandwidth measure_bandwidth(std::uint32_t players, std::uint32_t bodies, std::uint32_t ticks);

}  // namespace pawl::bench
