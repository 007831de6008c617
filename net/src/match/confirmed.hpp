#pragma once

#include <optional>
#include <vector>

#include "pawl/net/match.hpp"
#include "pawl/replay/recorder.hpp"

namespace pawl::net {

/// The state that closed ticks lead to, and its recording. What happens is added to `events`.
class Confirmed {
 public:
  using Events = std::vector<Match::Event>;

  Confirmed(Simulation first, const PeerDef& peer, Events& events);

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

  void step(const Tick& tick, Events& events);
  void finish_recording(Events& events);

 private:
  void announce_changes(const Tick& tick, Events& events) const;
  void corrupt_if_due();
  template <class Write>
  void write(Events& events, Write action);

  Simulation simulation_;
  Execution execution_;
  std::optional<TickNumber> corrupt_at_;
  std::optional<Recorder> recorder_;
  bool started_ = false;
};

}  // namespace pawl::net
