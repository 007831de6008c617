// The scenes on which Pawl is compared with other engines, and how a step of them is timed.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "pawl/sim/body.hpp"
#include "pawl/sim/execution.hpp"

namespace pawl::bench {

inline constexpr std::uint32_t default_steps = 300;
inline constexpr std::uint32_t default_runs = 3;

struct StackScene {
  std::string_view name;
  std::vector<BodyDef> (*bodies)();
};

/// "pyramid", a wall of 990 cubes, and "pile", 4,000 mixed bodies dropped into a bin.
std::span<const StackScene> stack_scenes();

/// CPU milliseconds for each of that many calls.
double time_calls(std::uint32_t calls, const std::function<void()>& call);
/// The same for the steps of a new world of these bodies, with sleep off.
double time_steps(std::span<const BodyDef> bodies, std::uint32_t steps, const Execution& execution);

}  // namespace pawl::bench
