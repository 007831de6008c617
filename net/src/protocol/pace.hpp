#pragma once

#include <optional>

#include "protocol/timing.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// When a client takes each tick's input, so that it arrives just before the host closes that tick.
///
/// A report that was sent at `echo` arrived `margin` before the open tick's closing time, so one sent at
/// echo + margin would just have made it. That holds whatever the report carried, so the pace is known before the
/// first input, and changing it does not disturb the measurement.
class Pace {
 public:
  Pace(TickRate rate, bool local) : rate_(rate), local_(local) {}

  void observe(Time now, Time echo, const Status& status);
  /// Nothing until the host has reported a margin.
  [[nodiscard]] std::optional<Time> due(TickNumber tick) const;
  /// Learns how late the caller tends to poll.
  void note_taken(Time now, TickNumber tick);

 private:
  TickRate rate_;
  bool local_;
  /// How long before a tick's nominal time its input must be sent. It includes the offset between the clocks.
  DelayBound lead_;
  Slew steered_lead_;
  DelayBound poll_delay_;
  Duration slipped_{};
  std::optional<Time> echo_;
  std::optional<Time> taken_;
};

}  // namespace pawl::net
