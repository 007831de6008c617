#pragma once

#include <deque>
#include <optional>

#include "pawl/net/match.hpp"
#include "protocol/timing.hpp"

namespace pawl::net {

/// Ticks arrive in fits and starts. This keeps their frames for a moment and shows them at an even pace, as late as
/// the recent jitter requires and no later.
class Playout {
 public:
  /// Call it after every step. It does nothing unless someone has been looking.
  void add(Time now, const Simulation& simulation);
  Match::View view(Time now, const Simulation& simulation);

 private:
  void keep(const Simulation& simulation);
  void steer(Time now, TickRate rate);

  /// Of consecutive states, up to the newest.
  std::deque<Frame> frames_;
  /// Its buffers are used again.
  Frame spare_;
  std::optional<Time> viewed_;
  std::optional<Time> sampled_;
  /// From a state's nominal time until the next one has replaced it. It includes the offset between the clocks.
  DelayBound age_;
  Slew delay_;
  /// In match time. It never goes back.
  Duration shown_{};
};

}  // namespace pawl::net
