// What a swarm of projectiles costs in a world with things to hit.
#pragma once

#include <cstdint>

#include "pawl/sim/execution.hpp"

namespace pawl::bench {

inline constexpr std::uint32_t swarm_size = 10'000;

/// Times are CPU milliseconds. All but the number of bodies are means over the ticks.
struct SwarmCosts {
  std::uint64_t bodies = 0;
  /// The whole step: the bodies' share of it too.
  double step = 0;
  double copy = 0;
  double hash = 0;
  double hits = 0;
};

/// Throws CheckError unless the projectiles stay in flight.
SwarmCosts time_swarm(std::uint32_t ticks, const Execution& execution);

}  // namespace pawl::bench
