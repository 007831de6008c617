// Why there is no solution, and how that is put to the script's author.
#pragma once

#include <string>

#include "mechanisms/equations.hpp"

namespace pawl::mechanisms {

struct Failure {
  Precise time{};
  ConstraintIndex constraint = 0;
  /// Those that cannot all hold.
  std::vector<ConstraintIndex> conflict{};
  /// Set if an expression has no value.
  std::string_view cause{};
  bool gave_up = false;
  /// The equations alone would let the motion go on.
  bool is_blocked = false;
};

/// The conflict is what the best compromise near the posture leaves unmet, and its last constraint is blamed.
/// There must be a constraint.
Failure explain(const Program& program, std::span<const ConstraintIndex> constraints, const Posture& posture,
                Precise time);

/// Where a script is from.
struct Origin {
  std::string file{};
  std::uint32_t first_line = 1;

  [[nodiscard]] std::uint32_t line_of(std::uint32_t script_line) const { return first_line + script_line - 1; }
};

/// "no solution at 2 s (tick 120): ...".
std::string describe(const Failure& failure, const Program& program, const Origin& origin, std::uint64_t tick);

}  // namespace pawl::mechanisms
