// Runs an integrator over a problem. Everything here throws InputError.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ode/problem.hpp"

namespace pawl::ode {

double real(Fixed value);

/// Equal steps, and a last one that ends exactly at the problem's end.
struct Pacing {
  TimeStep step;
  std::uint64_t steps = 0;
  /// But for rounding, the last is as long as the others.
  bool even = false;
};

/// For the problem's own step, and for each halving of it. It refuses too much work.
std::vector<Pacing> pacings_of(const Problem& problem, std::uint32_t halvings);

/// The values are in the order of the equations.
using Visitor = std::function<void(std::uint64_t step, Fixed time, const Values& values)>;

/// Visits the start and the end of each step, and returns the last values.
Values solve(const Problem& problem, const Pacing& pacing, const Visitor& visit = {});

Values exact_at(const Problem& problem, Fixed time);
/// Euclidean.
double distance(const Values& a, const Values& b);

struct Trial {
  Fixed step{};
  Values values{};
  /// From the exact solution, or else from the trial before.
  std::optional<double> error{};
  /// The error before over this one. There is none where rounding could account for either.
  std::optional<double> ratio{};
  bool rounding = false;
};

std::vector<Trial> run_trials(const Problem& problem, std::span<const Pacing> pacings);

}  // namespace pawl::ode
