#include "mechanisms/failure.hpp"

#include <algorithm>
#include <set>

#include "mechanisms/descent.hpp"

namespace pawl::mechanisms {
namespace {

/// To a millisecond, with no zeros at the end.
std::string in_seconds(Precise time) {
  const std::int64_t milliseconds = (time * 1000 + Precise::power_of_two(-1)).whole();
  std::string text = std::to_string(milliseconds / 1000) + '.' + std::to_string(1000 + milliseconds % 1000).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

}  // namespace

Failure explain(const Program& program, std::span<const ConstraintIndex> constraints, const Posture& posture,
                Precise time) {
  // A descent that has stalled leaves a little on rows that could be met.
  constexpr int negligible_exponent = -5;
  Failure failure{.time = time, .constraint = constraints.back()};
  Work work{limits::mechanism_survey_work};
  Equations equations(program, constraints, std::vector(posture.size(), Freedom::free), time, work);
  if (const auto fault = equations.linearise(settle(equations, posture).posture)) {
    failure.constraint = fault->constraint;
    failure.cause = fault->cause;
    return failure;
  }
  Precise worst = 0;
  for (const Row& row : equations.rows()) {
    worst = std::max(worst, abs(row.excess));
  }
  for (const Row& row : equations.rows()) {
    if (abs(row.excess) > shifted(worst, negligible_exponent)) {
      failure.constraint = failure.conflict.emplace_back(row.constraint);
    }
  }
  return failure;
}

std::string describe(const Failure& failure, const Program& program, const Origin& origin, std::uint64_t tick) {
  constexpr std::size_t most_lines = 6;
  std::string text = "no solution at " + in_seconds(failure.time) + " s (tick " + std::to_string(tick) + "): ";
  if (!failure.cause.empty()) {
    return text + std::string(failure.cause);
  }
  const std::uint32_t own_line = program.constraints[failure.constraint].line;
  std::set<std::uint32_t> lines;
  for (const ConstraintIndex index : failure.conflict) {
    lines.insert(program.constraints[index].line);
  }
  lines.erase(own_line);
  text += failure.gave_up ? "a tick's work ran out before this line could be met" : "this line cannot be met";
  std::size_t listed = 0;
  for (const std::uint32_t line : lines) {
    if (++listed > most_lines) {
      text += " and others";
      break;
    }
    text += listed == 1 ? " together with " : (listed == lines.size() ? " and " : ", ");
    text += origin.file + ':' + std::to_string(origin.line_of(line));
  }
  return failure.is_blocked ? text + "; an inequality holds until it is released" : text;
}

}  // namespace pawl::mechanisms
