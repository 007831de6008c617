#pragma once

#include <deque>
#include <optional>

#include "protocol/inbox.hpp"

namespace pawl::net {

/// Turns one player's intents, as they reach the host, into one intent for each tick.
/// Every intent arrives in the end. A late one has missed its tick, but its commands still count.
class SeatInputs {
 public:
  /// A missing input is the last one for this many ticks, and neutral after that.
  explicit SeatInputs(TickNumber repeat_ticks) : repeat_ticks_(repeat_ticks) {}

  void add(Numbered<TimedIntent> intent) { inbox_.add(intent.number, std::move(intent.item)); }
  [[nodiscard]] Receipt receipt() const { return inbox_.receipt(); }

  [[nodiscard]] bool has_input(TickNumber tick) const;
  /// For ticks in rising order.
  SeatIntent close(Seat seat, TickNumber tick);
  /// For a tick that closes before the player has its seat.
  void pass(TickNumber tick);

 private:
  /// The newest that is meant for this tick or an earlier one.
  [[nodiscard]] const TimedIntent* newest(TickNumber tick) const;

  TickNumber repeat_ticks_;
  Inbox<TimedIntent> inbox_;
  std::deque<Bytes> commands_;
  Bytes input_;
  /// The tick that `input_` was meant for, and the one in which it was first used.
  std::optional<TickNumber> input_tick_;
  TickNumber used_at_ = 0;
};

}  // namespace pawl::net
