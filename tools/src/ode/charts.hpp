// What `--plot` draws.
#pragma once

#include "ode/chart.hpp"
#include "ode/solution.hpp"

namespace pawl::ode {

/// Each variable against time, with the exact solution dashed. Throws InputError.
Chart solution_chart(const Problem& problem, const Pacing& pacing);

/// The error against the step, beside the slope that the method should have.
Chart convergence_chart(const Problem& problem, std::span<const Trial> trials);

}  // namespace pawl::ode
