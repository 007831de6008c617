#include "ode/charts.hpp"

#include <fmt/core.h>

#include <cmath>

namespace pawl::ode {
namespace {

/// The exact solution is drawn through so many points, however long the steps.
constexpr int exact_points = 600;

/// In the order of Integrator.
constexpr std::array orders{1, 2, 1, 2, 4};

}  // namespace

Chart solution_chart(const Problem& problem, const Pacing& pacing) {
  const std::size_t count = problem.names.size();
  std::vector<Thinner> thinners(count, Thinner(static_cast<std::size_t>(pacing.steps)));
  solve(problem, pacing, [&](std::uint64_t /*step*/, Fixed time, const Values& values) {
    for (std::size_t variable = 0; variable < count; ++variable) {
      thinners[variable].add({real(time), real(values[variable])});
    }
  });
  Chart chart{.title = listed(problem.equations),
              .subtitle = fmt::format("{}, dt = {}", problem.method_name(), brief(pacing.step.seconds())),
              .x_label = "t"};
  for (std::size_t variable = 0; variable < count; ++variable) {
    chart.curves.push_back({problem.names[variable], variable, false, thinners[variable].finish()});
  }
  for (std::size_t variable = 0; variable < problem.exact.size(); ++variable) {
    chart.curves.push_back({problem.names[variable] + " exact", variable, true});
  }
  for (int point = 0; point <= exact_points; ++point) {
    const Fixed time = problem.from + (problem.until - problem.from) * (Fixed(point) / exact_points);
    const Values exact = exact_at(problem, time);
    for (std::size_t variable = 0; variable < exact.size(); ++variable) {
      chart.curves[count + variable].points.push_back({real(time), real(exact[variable])});
    }
  }
  return chart;
}

Chart convergence_chart(const Problem& problem, std::span<const Trial> trials) {
  Curve errors{.name = "error"};
  for (const Trial& trial : trials) {
    if (trial.error > 0) {
      errors.points.push_back({real(trial.step), *trial.error});
    }
  }
  const int order = orders[static_cast<std::size_t>(problem.method)];
  Curve slope{.name = fmt::format("order {}", order), .number = 1, .dashed = true};
  for (const Point& point : errors.points) {
    const Point& first = errors.points.front();
    slope.points.push_back({point.x, first.y * std::pow(point.x / first.x, order)});
  }
  return {.title = listed(problem.equations),
          .subtitle = fmt::format("{}: the distance at t = {} from {}", problem.method_name(), brief(problem.until),
                                  problem.exact.empty() ? "the result with twice the step" : "the exact solution"),
          .x_label = "dt",
          .logarithmic = true,
          .curves = {errors, slope}};
}

}  // namespace pawl::ode
