#pragma once

#include <deque>
#include <map>

#include "pawl/sim/simulation.hpp"
#include "protocol/timing.hpp"

namespace pawl::net {

/// Says what the host will most likely put in a tick: this peer's own intents, and for everybody else the last input
/// again. Others' commands are never repeated.
class Guesser {
 public:
  void intend(TickNumber tick, Seat seat, const Intent& intent);
  /// The host's tick `number`.
  void confirm(TickNumber number, const Tick& tick, TickRate rate);
  /// The ticks before `number` will never be seen.
  void skip_to(TickNumber number);

  /// The tick that follows the confirmed state and the `earlier` guesses.
  [[nodiscard]] Tick guess(const Simulation& confirmed, const std::deque<Tick>& earlier) const;
  /// The state that this peer's newest input leads to; 0 if there is none.
  [[nodiscard]] TickNumber reach() const { return reach_; }
  [[nodiscard]] bool playing() const { return !seats_.empty(); }
  [[nodiscard]] bool paused() const { return last_.paused; }

 private:
  struct Command {
    TickNumber tick = 0;
    Bytes bytes{};
  };

  /// What no confirmed tick has held yet. A late command stays, because the host applies it as soon as it can.
  struct Pending {
    std::map<TickNumber, Bytes> inputs{};
    std::deque<Command> commands{};
    TickNumber newest = 0;
  };

  std::map<Seat, Pending> seats_;
  TickNumber reach_ = 0;
  Tick last_;
};

}  // namespace pawl::net
