// What a step led to, as far as the sync test can see.
#pragma once

#include <optional>
#include <string>

#include "pawl/sim/difference.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl {

struct TickOutcome {
  Hash hash{};
  /// State that is only shown, such as a score, may never reach a hash.
  Frame frame{};
  /// What the step threw.
  std::optional<std::string> error{};

  friend bool operator==(const TickOutcome&, const TickOutcome&) = default;
};

TickOutcome outcome_of(const Simulation& simulation);

/// For an outcome of `other` that is not that of `match`.
Difference difference_between(const Simulation& match, const Simulation& other, const TickOutcome& outcome);

}  // namespace pawl
