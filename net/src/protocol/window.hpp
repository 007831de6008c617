#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "protocol/tuning.hpp"

namespace pawl::net {

/// How many chunks a transfer may have in flight. A queue on the way holds up everybody's ticks, and shows as a longer
/// round trip, so the window yields to delay, as LEDBAT does (RFC 6817). Loss says little on a radio link.
class Window {
 public:
  [[nodiscard]] std::size_t chunks() const { return chunks_; }

  /// Call it regularly while the transfer lasts.
  void adapt(Time now, Duration round_trip) {
    const Duration base = std::min(base_.value_or(round_trip), round_trip);
    base_ = base;
    changed_ = changed_.value_or(now);
    if (now < *changed_ + round_trip + tuning::window_settling) {
      return;
    }
    changed_ = now;
    const Duration allowed = tuning::allowed_queue + base / 4;
    const std::size_t wanted =
        round_trip - base < allowed / 4
            ? 2 * chunks_
            : static_cast<std::size_t>((base + allowed) * static_cast<int>(chunks_) / round_trip);
    chunks_ = std::clamp(wanted, tuning::least_chunk_window, std::min(2 * chunks_, tuning::chunk_window));
  }

 private:
  std::size_t chunks_ = tuning::first_chunk_window;
  /// The round trip with no queue.
  std::optional<Duration> base_;
  std::optional<Time> changed_;
};

}  // namespace pawl::net
