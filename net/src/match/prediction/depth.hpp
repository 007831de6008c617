#pragma once

#include <deque>
#include <optional>

#include "protocol/timing.hpp"

namespace pawl::net {

/// How many ticks may be predicted, so that simulating them all again fits in a frame.
/// It shrinks at once when steps get dear, and grows only after they have been clearly cheaper for a while.
class Depth {
 public:
  void note_step(Time now, Duration cost);
  void update(Time now, TickRate rate);

  [[nodiscard]] TickNumber allowed() const { return allowed_.value_or(0); }
  /// The cost has not been measured lately.
  [[nodiscard]] bool wants_probe(Time now) const;

 private:
  [[nodiscard]] Duration typical_cost() const;

  std::deque<Duration> costs_;
  std::optional<Time> measured_;
  std::optional<TickNumber> allowed_;
  std::optional<Time> roomy_since_;
};

}  // namespace pawl::net
