#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "pawl/net/match.hpp"
#include "peer/journal.hpp"

namespace pawl::app {

/// Tells the user of what changes in a match with no event: how joining goes, who comes and goes, and who lags.
class Monitor {
 public:
  explicit Monitor(Journal& journal) : journal_(journal) {}

  /// After every poll.
  void look(const Match& match);

 private:
  using Clock = std::chrono::steady_clock;

  struct Known {
    Match::Peer told{};
    Match::Lag last_seen = Match::Lag::none;
  };

  void tell_progress(const Match::Progress& progress, Clock::time_point now);
  void tell_peers(const Match& match);
  void tell_changes(Known& known, const Match::Peer& peer);

  Journal& journal_;
  std::optional<Match::Progress::Stage> stage_;
  std::map<net::PublicKey, Known> peers_;
  Clock::time_point next_progress_{};
  Clock::time_point next_peers_{};
  std::optional<Clock::time_point> last_status_;
};

/// One line with the tick, the peers and this peer's statistics.
void tell_status(Journal& journal, const Match& match);

}  // namespace pawl::app
