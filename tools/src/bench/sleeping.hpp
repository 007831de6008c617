// What sleeping bodies add to the cost of a tick.
#pragma once

#include <cstdint>

#include "pawl/sim/execution.hpp"

namespace pawl::bench {

inline constexpr int awake_bodies = 100;
inline constexpr int sleeping_bodies = 20'000;

/// Microseconds, each the median over the ticks.
struct TickCosts {
  double step = 0;
  double copy = 0;
  double hash = 0;
};

struct SleepingCosts {
  TickCosts alone;
  TickCosts beside_sleepers;
};

/// Throws CheckError if the bodies that should sleep do not, or the others do.
SleepingCosts time_sleeping(std::uint32_t ticks, const Execution& execution);

}  // namespace pawl::bench
