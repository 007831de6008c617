#pragma once

#include <deque>
#include <optional>

#include "match/match_tuning.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::net {

/// The states that this peer really had, back to the last agreed one. Simulating them again would erase a one-off
/// fault. When they outgrow the memory allowed, they are thinned out evenly.
class KeptStates {
 public:
  explicit KeptStates(std::size_t allowed_bytes = tuning::kept_state_bytes) : allowed_bytes_(allowed_bytes) {}

  /// Forgets all others.
  void start(const Simulation& first, Hash hash);
  /// The next state, and the tick that led to it.
  void add(const Tick& tick, const Simulation& state, Hash hash);
  void forget_before(TickNumber tick);

  /// Nothing if it is forgotten, or was thinned out and does not come back by simulating.
  [[nodiscard]] std::optional<Simulation> state_at(TickNumber tick, const Execution& execution) const;
  /// Whether simulating the step to this state again gives the same hash. Nothing if that cannot be tried.
  [[nodiscard]] std::optional<bool> repeats(TickNumber tick, const Execution& execution) const;
  [[nodiscard]] std::size_t copies() const { return copies_.size(); }

 private:
  struct Step {
    /// It leads to the state, and means nothing for the first.
    Tick tick;
    Hash hash;
  };

  [[nodiscard]] bool has(TickNumber tick) const { return tick >= first_tick_ && tick - first_tick_ < steps_.size(); }
  [[nodiscard]] const Step& step_to(TickNumber tick) const {
    return steps_[static_cast<std::size_t>(tick - first_tick_)];
  }
  void keep(const Simulation& state);
  void thin_out(const Simulation& newest);

  std::size_t allowed_bytes_;
  TickNumber first_tick_ = 0;
  std::deque<Step> steps_;
  /// In order of tick. The first is at `first_tick_`.
  std::deque<Simulation> copies_;
  /// Its buffers are used again.
  std::optional<Simulation> spare_;
  std::size_t allowed_copies_ = tuning::least_kept_states;
  TickNumber next_count_ = 0;
};

}  // namespace pawl::net
