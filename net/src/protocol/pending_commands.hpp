#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "pawl/sim/tick.hpp"

namespace pawl::net {

/// A client's commands until it sees them in the log. One is sent again only when the log proves that the host which
/// had it never applied it, so none is applied twice.
class PendingCommands {
 public:
  /// Adds this tick's commands, and gives those to send with it.
  std::vector<Bytes> exchange(Seat seat, TickNumber tick, std::vector<Bytes> commands);
  /// For each tick that is added to the log.
  void observe(TickNumber number, const Tick& tick);

  /// A new visit goes on from the same log. Nothing is sent until the log has got to `proof`; what has not shown by
  /// then is sent again, if it was meant for `oldest` or a later tick.
  void resume(TickNumber log_end, TickNumber proof, TickNumber oldest);
  /// The log has a gap, so nothing can be proved of what was sent.
  void forget_sent();

 private:
  struct Command {
    TickNumber tick = 0;
    Bytes bytes{};
    bool sent = false;
  };

  void resend_if_proved(TickNumber log_end);

  /// Those that were sent come first.
  std::map<Seat, std::deque<Command>> seats_;
  std::optional<TickNumber> proof_;
  TickNumber oldest_ = 0;
};

}  // namespace pawl::net
