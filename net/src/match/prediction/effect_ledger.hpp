#pragma once

#include <span>
#include <vector>

#include "pawl/net/match.hpp"

namespace pawl::net {

struct TimedEffect {
  TickNumber tick = 0;
  Effect effect{};
};

/// Reports each effect as fresh exactly once, however often its tick is simulated, and later says what became of
/// the predicted ones. Effects are the same if their source and kind are, and their ticks are close.
class EffectLedger {
 public:
  struct Moment {
    TickNumber shown = 0;
    TickNumber confirmed = 0;
    /// How many ticks a rollback may move an effect.
    TickNumber drift = 0;
    /// Nothing more will be confirmed.
    bool last = false;
  };

  /// Ticks that are confirmed for a second time, after the state was replaced by an earlier one, add nothing.
  void confirm(TickNumber tick, std::span<const Effect> effects);
  /// `predicted` is all that the present guesses lead to. Adds what is due to `reports`.
  void settle(const Moment& moment, std::span<const TimedEffect> predicted, std::vector<Match::MarkedEffect>& reports);

 private:
  /// Reported as predicted, and still without a verdict.
  struct Open {
    /// Its verdict names the same tick, so that the two reports can be paired.
    TimedEffect reported{};
    /// Where the latest prediction has it.
    TickNumber tick = 0;
  };

  [[nodiscard]] std::vector<std::optional<std::size_t>> pair_up(std::span<const TimedEffect> candidates,
                                                                TickNumber drift) const;

  std::vector<Open> open_;
  /// Confirmed, and not reported as such yet.
  std::vector<TimedEffect> confirmed_;
  TickNumber newest_confirmed_ = 0;
};

}  // namespace pawl::net
