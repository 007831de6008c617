#pragma once

#include <optional>

#include "protocol/timing.hpp"

namespace pawl::net {

/// Chooses the moment of the match to show. Inputs and ticks come in fits and starts; this runs at an even pace, as
/// late as their recent jitter and the allowed prediction require, and no later.
class ViewClock {
 public:
  /// All in match time.
  struct Horizon {
    Duration confirmed{};
    /// Where this peer's inputs lead. Not before `confirmed`.
    Duration reach{};
    /// How far beyond `confirmed` the view should stay within, and how far it may go while ticks are overdue.
    Duration depth{};
    Duration overdraft{};
  };

  /// Never beyond the reach or the overdraft. It may go back when they do.
  Duration advance(Time now, const Horizon& horizon);
  /// How much later the view runs than the inputs alone would have it.
  [[nodiscard]] Duration input_delay() const;

 private:
  /// How long after its nominal time a moment is still the newest. It includes the offset between the clocks.
  class Age {
   public:
    Duration observe(Time now, Duration newest);

   private:
    std::optional<Duration> first_;
    std::optional<Time> sampled_;
    DelayBound bound_;
  };

  Age confirmed_age_;
  Age reach_age_;
  Duration least_lateness_{};
  Slew lateness_;
};

}  // namespace pawl::net
