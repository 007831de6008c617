// The limits of `pawl ode`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::ode {

inline constexpr std::size_t most_equations = 256;
/// Over all runs of one command. The second bounds the steps times the characters typed, to a minute or so.
inline constexpr std::uint64_t most_steps = 10'000'000;
inline constexpr std::uint64_t most_work = 200'000'000;
/// The difference of two times then fits in a Fixed.
inline constexpr Fixed latest_time = 1'000'000'000;
/// A shorter step changes a value of order 1 by so few bits that rounding rules.
inline constexpr Fixed shortest_step = 0.000001_fx;
/// Times the scale, it fits in a Fixed. The scale is what a TimeStep holds beyond one.
inline constexpr Fixed longest_step = 100'000;
inline constexpr int step_scale = 1 << 14;
inline constexpr int default_steps = 100;
/// By this much the two ends may be off together, and so may the scale times a step that has been halved.
inline constexpr Fixed time_rounding = Fixed::from_raw(2);
/// Roundings add up like a random walk. An error under this many units, times the root of the steps, may be no more.
inline constexpr double rounding_units = 2;
/// In bytes, of what the user typed, in a message.
inline constexpr std::size_t longest_quote = 120;

}  // namespace pawl::ode
