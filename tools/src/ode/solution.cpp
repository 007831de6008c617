#include "ode/solution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ode/ode_tuning.hpp"

namespace pawl::ode {
namespace {

/// The problem as the integrator sees it, with the variables in its order.
class System {
 public:
  explicit System(const Problem& problem) : problem_(problem), arguments_(problem.names.size() + 1) {}

  /// Returns them in the order of the equations.
  std::span<const Fixed> accept(const Values& state) {
    for (std::size_t place = 0; place < state.size(); ++place) {
      const std::size_t variable = problem_.order[place];
      if (abs(state[place]) == Fixed::max()) {
        throw InputError(fmt::format("overflow: {} passes {} in size", problem_.names[variable], round(Fixed::max())));
      }
      arguments_[variable] = state[place];
    }
    return std::span(arguments_).first(state.size());
  }

  Values rates(Fixed time, const Values& state) {
    accept(state);
    arguments_.back() = time;
    Values rates(state.size());
    for (std::size_t place = 0; place < state.size(); ++place) {
      rates[place] = problem_.rates[problem_.order[place]].evaluate(arguments_);
    }
    return rates;
  }

 private:
  const Problem& problem_;
  Values arguments_;
};

Fixed time_after(const Problem& problem, const Pacing& pacing, std::uint64_t steps) {
  if (!pacing.even) {
    return pacing.step.advance(problem.from, steps);
  }
  // The span times steps over their number, in two parts that each fit.
  const auto span = static_cast<std::uint64_t>((problem.until - problem.from).raw());
  const std::uint64_t passed =
      span / pacing.steps * steps + (span % pacing.steps * steps + pacing.steps / 2) / pacing.steps;
  return problem.from + Fixed::from_raw(static_cast<std::int64_t>(passed));
}

}  // namespace

double real(Fixed value) { return std::ldexp(static_cast<double>(value.raw()), -Fixed::fraction_bits); }

std::vector<Pacing> pacings_of(const Problem& problem, std::uint32_t halvings) {
  const std::uint64_t allowed = std::min(most_steps, most_work / problem.size);
  std::vector<Pacing> pacings;
  double total = 0;
  for (TimeStep step = problem.step; pacings.size() <= halvings; step = step / 2) {
    if (step.seconds() < shortest_step) {
      throw InputError("--halvings makes the step shorter than " + brief(shortest_step));
    }
    const double seconds = real(step.advance(0, step_scale)) / step_scale;
    const double span = real(problem.until - problem.from);
    const double nearest = std::max(std::round(span / seconds), 1.0);
    const bool even = std::abs(span - nearest * seconds) <= real(time_rounding) * (1 + nearest / step_scale);
    const double steps = even ? nearest : std::ceil(span / seconds);
    total += steps;
    if (total > static_cast<double>(allowed)) {
      throw InputError(fmt::format("this takes {}{:.0f} steps, and these equations may take {}; raise --dt",
                                   pacings.size() < halvings ? "over " : "", total, allowed));
    }
    pacings.push_back({step, static_cast<std::uint64_t>(steps), even});
  }
  return pacings;
}

Values solve(const Problem& problem, const Pacing& pacing, const Visitor& visit) {
  System system(problem);
  const auto rates = [&](Fixed time, const Values& state) { return system.rates(time, state); };
  Values values = problem.initial;
  Values state(values.size());
  std::ranges::transform(problem.order, state.begin(), [&](std::size_t variable) { return values[variable]; });
  Fixed time = problem.from;
  for (std::uint64_t step = 0;; ++step) {
    if (visit) {
      visit(step, time, values);
    }
    if (step == pacing.steps) {
      return values;
    }
    const bool partial = step + 1 == pacing.steps && !pacing.even;
    try {
      state = integrate(problem.method, rates, time, state, partial ? TimeStep(problem.until - time) : pacing.step);
      std::ranges::copy(system.accept(state), values.begin());
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}, in the step of {} from t = {}", error.what(), brief(pacing.step.seconds()), brief(time)));
    }
    time = partial ? problem.until : time_after(problem, pacing, step + 1);
  }
}

Values exact_at(const Problem& problem, Fixed time) {
  Values values(problem.exact.size());
  try {
    std::ranges::transform(problem.exact, values.begin(),
                           [&](const Formula& each) { return each.evaluate({&time, 1}); });
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, at t = {}", error.what(), brief(time)));
  }
  return values;
}

double distance(const Values& a, const Values& b) {
  double sum = 0;
  for (std::size_t place = 0; place < a.size(); ++place) {
    const double difference = real(a[place]) - real(b[place]);
    sum += difference * difference;
  }
  return std::sqrt(sum);
}

std::vector<Trial> run_trials(const Problem& problem, std::span<const Pacing> pacings) {
  const Values exact = exact_at(problem, problem.until);
  std::vector<Trial> trials;
  trials.reserve(pacings.size());
  for (const Pacing& pacing : pacings) {
    Trial trial{.step = pacing.step.seconds(), .values = solve(problem, pacing)};
    if (!exact.empty() || !trials.empty()) {
      trial.error = distance(trial.values, exact.empty() ? trials.back().values : exact);
      trial.rounding =
          *trial.error < rounding_units * real(Fixed::epsilon()) * std::sqrt(static_cast<double>(pacing.steps));
    }
    if (!trials.empty() && trials.back().error && !trials.back().rounding && !trial.rounding) {
      trial.ratio = *trials.back().error / *trial.error;
    }
    trials.push_back(std::move(trial));
  }
  return trials;
}

}  // namespace pawl::ode
