#include "mechanisms/descent.hpp"

#include <algorithm>
#include <utility>

namespace pawl::mechanisms {
namespace {

/// The exponent of what a coordinate's square costs. A turn's error is of the order of its arc squared over its radius.
int weight_of(const Program& program, const Coordinate& coordinate, Weights weights) {
  const Mover& mover = program.movers[coordinate.mover];
  if (coordinate.is_turn) {
    return -exponent_of(mover.radius);
  }
  const int grade = mover.thing ? tuning::mechanism_sliding_exponent : tuning::mechanism_unknown_exponent;
  return (weights == Weights::graded ? grade : 0) - exponent_of(program.size);
}

std::vector<int> dampings_of(const Equations& equations, Weights weights, int exponent) {
  std::vector<int> dampings(equations.coordinates().size());
  std::ranges::transform(equations.coordinates(), dampings.begin(), [&](const Coordinate& coordinate) {
    return exponent + weight_of(equations.program(), coordinate, weights);
  });
  return dampings;
}

Precise largest_of(std::span<const Precise> values) {
  Precise largest = 0;
  for (const Precise value : values) {
    largest = std::max(largest, abs(value));
  }
  return largest;
}

std::vector<Precise> excesses_of(const Equations& equations) {
  std::vector<Precise> excesses(equations.rows().size());
  std::ranges::transform(equations.rows(), excesses.begin(), &Row::excess);
  return excesses;
}

/// The sum of the squares, in units of 2^exponent.
Precise merit_of(const Equations& equations, int exponent) {
  Precise sum = 0;
  for (const Row& row : equations.rows()) {
    const Precise excess = shifted(row.excess, -exponent);
    sum += excess * excess;
  }
  return sum;
}

/// From the rows as they were last worked out.
void judge(const Equations& equations, Attempt& attempt) {
  attempt.misfit = 0;
  attempt.touching = 0;
  for (const Row& row : equations.rows()) {
    const Constraint& constraint = equations.program().constraints[row.constraint];
    attempt.misfit = std::max(attempt.misfit, abs(row.excess) / constraint.tolerance);
    attempt.touching += constraint.kind == Constraint::Kind::negative && row.value > -constraint.tolerance ? 1 : 0;
  }
}

/// As much of the step as turns nothing too far.
Precise safe_share(const Equations& equations, std::span<const Precise> step) {
  Precise share = 1;
  for (std::size_t index = 0; index < step.size(); ++index) {
    const Coordinate& coordinate = equations.coordinates()[index];
    const Precise longest = tuning::mechanism_longest_turn * equations.program().movers[coordinate.mover].radius;
    share = coordinate.is_turn && abs(step[index]) > longest ? std::min(share, longest / abs(step[index])) : share;
  }
  return share;
}

/// A step, less the part of it that the equations forbid where they were last linearised.
std::vector<Precise> allowed_part(Equations& equations, std::vector<Precise> step) {
  const int damping = tuning::mechanism_relaxing_exponent + exponent_of(equations.program().size);
  const std::vector<Precise> correction =
      equations.least_squares(equations.effect_of(step), dampings_of(equations, Weights::graded, damping), false);
  std::ranges::transform(step, correction, step.begin(), std::plus());
  return step;
}

/// Out of the plane only if `deep`.
Posture nudged(const Equations& equations, const Posture& start, Random& random, bool deep) {
  std::vector<Precise> step(equations.coordinates().size());
  for (std::size_t index = 0; index < step.size(); ++index) {
    const Coordinate& coordinate = equations.coordinates()[index];
    if (deep || coordinate.is_turn == (coordinate.axis == 2)) {
      step[index] = random_share(random) * equations.program().movers[coordinate.mover].radius;
    }
  }
  return equations.moved(start, step, Precise::power_of_two(tuning::mechanism_nudge_exponent));
}

}  // namespace

Attempt descend(Equations& equations, Posture start, Weights weights, int rounds) {
  Attempt attempt{.posture = std::move(start)};
  int damping = tuning::mechanism_damping_exponent;
  for (int round = 0; round < rounds && !equations.work().is_spent(); ++round) {
    if (equations.linearise(attempt.posture)) {
      break;
    }
    judge(equations, attempt);
    if (attempt.misfit <= tuning::mechanism_converged) {
      break;
    }
    const std::vector<Precise> errors = excesses_of(equations);
    const int exponent = exponent_of(largest_of(errors));
    const Precise before = merit_of(equations, exponent);
    const std::vector<Precise> step =
        equations.least_squares(errors, dampings_of(equations, weights, exponent + damping), true);
    Precise share = largest_of(step) == 0 ? 0 : safe_share(equations, step);
    Precise after = before;
    int halvings = 0;
    for (; share > 0 && halvings < tuning::mechanism_halvings; ++halvings, share = shifted(share, -1)) {
      Posture trial = equations.moved(attempt.posture, step, share);
      if (!equations.evaluate(trial) && merit_of(equations, exponent) < before) {
        after = merit_of(equations, exponent);
        attempt.posture = std::move(trial);
        judge(equations, attempt);
        break;
      }
    }
    if (attempt.misfit <= tuning::mechanism_converged ||
        (before - after <= shifted(before, tuning::mechanism_stall_exponent) && (halvings == 0 || damping > 0))) {
      break;
    }
    damping = std::max(halvings == 0 ? damping - 1 : damping + 1 + halvings, tuning::mechanism_damping_exponent);
  }
  return attempt;
}

Attempt settle(Equations& equations, const Posture& start) {
  Attempt best = descend(equations, start);
  if (best.is_exact()) {
    return best;
  }
  Random random;
  for (int nudge = 0; nudge <= tuning::mechanism_nudges; ++nudge) {
    const bool is_last = nudge == tuning::mechanism_nudges;
    const bool deep = 2 * nudge >= tuning::mechanism_nudges;
    if (best.is_exact() && (is_last || (deep && equations.program().spatial))) {
      break;
    }
    Attempt other =
        descend(equations, nudged(equations, start, random, deep), is_last ? Weights::even : Weights::graded);
    if (!best.rivals(other) || (other.is_exact() && motion_between(equations, start, other.posture) <
                                                        motion_between(equations, start, best.posture))) {
      best = std::move(other);
    }
  }
  return best;
}

// Each round takes what is allowed of the way home, and descends from there.
Attempt relax(Equations& equations, Attempt solution, const Posture& home) {
  const Precise size = equations.program().size;
  Precise share = 1;
  for (int round = 0; round < tuning::mechanism_relaxing_rounds && solution.posture != home; ++round) {
    if (equations.linearise(solution.posture) || equations.work().is_spent()) {
      break;
    }
    std::vector<Precise> pull = equations.step_between(solution.posture, home);
    const Precise way = largest_of(pull);
    pull = allowed_part(equations, std::move(pull));
    if (largest_of(pull) <= shifted(size, tuning::mechanism_no_pull_exponent)) {
      break;
    }
    Attempt trial = descend(equations, equations.moved(solution.posture, pull, share));
    // The dearest motion's rounding may hide a gain in the cheaper kinds, so only a clear loss counts.
    const Precise cost = motion_between(equations, home, solution.posture);
    if (!trial.rivals(solution) ||
        motion_between(equations, home, trial.posture) > cost + shifted(cost, tuning::mechanism_small_pull_exponent)) {
      share = shifted(share, -1);
      continue;
    }
    const Precise gained = change_between(equations.program(), solution.posture, trial.posture).travel;
    solution = std::move(trial);
    if (gained <= shifted(way, tuning::mechanism_small_pull_exponent)) {
      break;
    }
  }
  return solution;
}

bool leaves_freedom(Equations& equations, const Posture& from, const Posture& to) {
  if (equations.linearise(from)) {
    return true;
  }
  const std::vector<Precise> way = equations.step_between(from, to);
  const std::vector<Precise> once = allowed_part(equations, way);
  // Damping lets a little through near a dead point, but a second pass stops most of that.
  return largest_of(once) > shifted(largest_of(way), tuning::mechanism_freedom_exponent) &&
         2 * largest_of(allowed_part(equations, once)) > largest_of(once);
}

Precise motion_between(const Equations& equations, const Posture& from, const Posture& to) {
  // A turn through the program's size costs this power of two, which leaves room above and digits below.
  constexpr int unit_exponent = 40;
  const Program& program = equations.program();
  const std::vector<Precise> step = equations.step_between(from, to);
  Precise sum = 0;
  for (std::size_t index = 0; index < step.size(); ++index) {
    const int exponent =
        unit_exponent + weight_of(program, equations.coordinates()[index], Weights::graded) - exponent_of(program.size);
    sum += shifted(step[index], exponent / 2) * shifted(step[index], exponent - exponent / 2);
  }
  return sum;
}

Precise random_share(Random& random) { return Precise(random.between(-1, 1)); }

}  // namespace pawl::mechanisms
