#pragma once

#include <optional>

#include "protocol/timing.hpp"
#include "protocol/tuning.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// One end's view of the way to another peer: its round trip, whether it lives, and when to send.
class Link {
 public:
  /// A local link joins the host to its own client. It has no delay, needs no pacing and never times out.
  explicit Link(bool local) : local_(local) {}

  [[nodiscard]] bool local() const { return local_; }

  /// For any message from the other side.
  void heard() { silence_.feed(); }
  /// Call it regularly.
  bool silent(Time now) { return !local_ && silence_.expired(now, patience()); }
  [[nodiscard]] Duration silence() const { return silence_.hunger(); }
  [[nodiscard]] Duration patience() const { return tuning::patience + 2 * round_trip(); }

  /// False if a later stamp has already been read.
  bool read(const Stamp& stamp, Time now);
  [[nodiscard]] Stamp stamp(Time now) const;
  /// When the stamp that is being echoed arrived.
  [[nodiscard]] Time echo_arrival() const { return echo_arrival_; }

  [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(tuning::first_round_trip); }
  /// An item with no receipt after this long was lost.
  [[nodiscard]] Duration receipt_time() const { return round_trip() + 4 * deviation_ + 2 * tuning::heartbeat; }

  [[nodiscard]] Time next_send(bool news) const;
  /// Whether to send now. If so, it counts as done.
  bool take_turn(Time now, bool news);

 private:
  void measure(Duration round_trip);

  bool local_;
  Watchdog silence_;
  std::optional<Time> echo_;
  Time echo_arrival_{};
  std::optional<Duration> round_trip_;
  Duration deviation_{};
  Time sent_ = -tuning::heartbeat;
};

}  // namespace pawl::net
