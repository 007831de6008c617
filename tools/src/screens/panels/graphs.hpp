// Ping, rollback depth and step time over the last 20 seconds.
#pragma once

#include <array>
#include <chrono>
#include <deque>

#include "pawl/net/match.hpp"

namespace pawl::app {

class Graphs {
 public:
  /// As often as the caller likes, whether or not they are shown.
  void note(const Match::Statistics& statistics);
  /// With no network, there is only the step time.
  void show(bool networked) const;

 private:
  /// Oldest first.
  std::array<std::deque<float>, 3> series_;
  std::chrono::steady_clock::time_point point_began_;
  Match::Statistics latest_;
};

}  // namespace pawl::app
