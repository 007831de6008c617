// Finding a solution near a posture: damped least squares (Levenberg, 1944; Marquardt, 1963).
#pragma once

#include "mechanisms/equations.hpp"
#include "mechanisms/mechanisms_tuning.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::mechanisms {

struct Attempt {
  Posture posture{};
  /// Of the worst row, in tolerances.
  Precise misfit = Precise::max();
  /// The strict inequalities whose sides are equal.
  int touching = 0;

  [[nodiscard]] bool is_exact() const { return misfit <= tuning::mechanism_exact; }
  [[nodiscard]] bool holds() const { return misfit <= 1; }
  /// Whether it meets the constraints about as well as the other, or better.
  [[nodiscard]] bool rivals(const Attempt& other) const { return is_exact() || misfit <= 2 * other.misfit; }
};

enum class Weights : std::uint8_t {
  graded,  ///< Unknowns give way first, then things slide, and last they turn.
  even,    ///< All alike, which is surer where unknowns are far from linear.
};

/// Goes downhill until the constraints hold, or it gains no more.
Attempt descend(Equations& equations, Posture start, Weights weights = Weights::graded,
                int rounds = tuning::mechanism_rounds);

/// Descends, and if that stops short, tries again from close by: the start may be on a saddle.
Attempt settle(Equations& equations, const Posture& start);

/// Uses whatever freedom the constraints leave to bring a solution as near to `home` as it can.
Attempt relax(Equations& equations, Attempt solution, const Posture& home);

/// Whether the equations, as they are at one posture, leave any of the way to another open.
bool leaves_freedom(Equations& equations, const Posture& from, const Posture& to);

/// What it costs to go from one to the other, by the graded weights.
Precise motion_between(const Equations& equations, const Posture& from, const Posture& to);

/// From -1 to 1.
Precise random_share(Random& random);

}  // namespace pawl::mechanisms
