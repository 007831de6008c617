#include "protocol/timing.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>

#include "protocol/tuning.hpp"

namespace pawl::net {

bool Watchdog::expired(Time now, Duration limit) {
  hunger_ += std::min(now - checked_.value_or(now), tuning::longest_counted_gap);
  checked_ = now;
  return hunger_ > limit;
}

void StallMeter::poll(Time now) {
  const Duration gap = now - polled_.value_or(now);
  polled_ = now;
  if (gap >= longest_ || (gap > Duration(0) && now - longest_at_ > tuning::stall_memory)) {
    longest_ = gap;
    longest_at_ = now;
  }
}

void DelayBound::add(Duration sample) {
  constexpr std::size_t window = 128;  // About two seconds.
  constexpr std::size_t samples_per_outlier = 20;
  if (samples_.size() == window) {
    samples_.pop_front();
  }
  samples_.push_back(sample);
  std::array<Duration, window / samples_per_outlier + 1> largest{};
  std::partial_sort_copy(samples_.begin(), samples_.end(), largest.begin(), largest.end(), std::greater());
  value_ = largest[samples_.size() / samples_per_outlier];
}

void Slew::follow(Time now, Duration target) {
  constexpr Duration far_off = std::chrono::milliseconds(100);
  const Duration step = (now - moved_) / 10;
  moved_ = now;
  const bool near = value_ && std::chrono::abs(target - *value_) < far_off;
  value_ = near ? std::clamp(target, *value_ - step, *value_ + step) : target;
}

}  // namespace pawl::net
