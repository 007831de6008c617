#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "pawl/sim/fixed.hpp"

namespace pawl::app {

/// Turns the time that passes into ticks.
class Pace {
 public:
  /// Owes the time since the last call, at this many ticks a second. After a stall the match slows; it does not leap.
  void advance(double rate) {
    constexpr double longest_stall = 0.1;
    const Clock::time_point now = Clock::now();
    owed_ += rate * std::min(std::chrono::duration<double>(now - std::exchange(last_, now)).count(), longest_stall);
  }

  /// Whether a whole tick is owed, which it then no longer is.
  bool take_tick() {
    const bool due = owed_ >= 1;
    owed_ -= due ? 1 : 0;
    return due;
  }

  /// How far the next tick has come.
  [[nodiscard]] Fixed fraction() const {
    return Fixed::from_raw(std::llround(std::ldexp(owed_, Fixed::fraction_bits)));
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point last_ = Clock::now();
  double owed_ = 0;
};

}  // namespace pawl::app
