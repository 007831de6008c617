// Small tools for time. None reads a clock.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>

#include "pawl/net/transport.hpp"

namespace pawl::net {

/// Converts whole spans, because a rounded period would add up to a drift.
struct TickRate {
  std::uint32_t per_second = 60;

  [[nodiscard]] Duration duration_of(TickNumber ticks) const {
    return Duration(static_cast<Duration::rep>(ticks * Duration::period::den / per_second));
  }
  /// Rounded up.
  [[nodiscard]] TickNumber ticks_in(Duration duration) const {
    return (static_cast<TickNumber>(duration.count()) * per_second + Duration::period::den - 1) / Duration::period::den;
  }
};

/// Counts the time since it was last fed, except while this machine itself stood still.
class Watchdog {
 public:
  void feed() { hunger_ = {}; }
  /// Call it regularly.
  bool expired(Time now, Duration limit);
  [[nodiscard]] Duration hunger() const { return hunger_; }

 private:
  std::optional<Time> checked_;
  Duration hunger_{};
};

/// Allows `burst` things at once, and after that one in each `gap`.
class Allowance {
 public:
  Allowance(int burst, Duration gap) : slack_((burst - 1) * gap), gap_(gap) {}

  bool take(Time now) {
    const bool allowed = paid_until_ <= now + slack_;
    paid_until_ = allowed ? std::max(paid_until_, now) + gap_ : paid_until_;
    return allowed;
  }

 private:
  Duration slack_;
  Duration gap_;
  Time paid_until_{};
};

/// A delay that 95% of the recent samples stay under: jitter counts, and a rare hitch does not.
class DelayBound {
 public:
  void add(Duration sample);
  [[nodiscard]] std::optional<Duration> value() const { return value_; }

 private:
  std::deque<Duration> samples_;
  std::optional<Duration> value_;
};

/// Follows a target by running up to a tenth fast or slow, and jumps only when it is far off.
class Slew {
 public:
  void follow(Time now, Duration target);
  void raise_to(Duration least) { value_ = std::max(value_.value_or(least), least); }
  [[nodiscard]] std::optional<Duration> value() const { return value_; }

 private:
  Time moved_{};
  std::optional<Duration> value_;
};

}  // namespace pawl::net
