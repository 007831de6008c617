#pragma once

#include <deque>
#include <map>
#include <optional>

#include "protocol/inbox.hpp"

namespace pawl::net {

/// Turns one peer's intents, as they reach the host, into one intent for each of its seats in each tick.
/// Every intent arrives in the end. A late one has missed its tick, but its commands still count.
class PeerInputs {
 public:
  /// A missing input is the last one for this many ticks, and neutral after that.
  explicit PeerInputs(TickNumber repeat_ticks) : repeat_ticks_(repeat_ticks) {}

  void add(Numbered<TimedPiece> piece) { inbox_.add(piece.number, std::move(piece.item)); }
  [[nodiscard]] Receipt receipt() const { return inbox_.receipt(); }

  [[nodiscard]] bool has_input(Seats seats, TickNumber tick) const;
  /// For every tick, in order. What the peer has sent for other seats than these is thrown away.
  void pass(Seats seats, TickNumber tick);
  /// For the tick that was last passed.
  SeatIntent close(Seat seat, TickNumber tick);

 private:
  struct Held {
    std::deque<Bytes> commands{};
    Bytes input{};
    /// The tick that `input` was meant for, and the one in which it was first used.
    std::optional<TickNumber> input_tick{};
    TickNumber used_at = 0;
  };

  [[nodiscard]] bool has_room_for_commands() const;

  TickNumber repeat_ticks_;
  Inbox<TimedPiece> inbox_{tuning::send_window};
  std::map<Seat, Held> seats_;
};

}  // namespace pawl::net
