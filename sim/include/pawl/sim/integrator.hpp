// One step of any system y' = F(t, y), by five methods. docs/ode.md compares them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl {

/// `symplectic` and `verlet` take the first half of y for positions, and the rest for velocities.
enum class Integrator : std::uint8_t {
  euler,       ///< First order.
  midpoint,    ///< Second order.
  symplectic,  ///< First order: velocities first, then positions from the new velocities.
  verlet,      ///< Second order, also with drag: the closing half-kick uses the predicted end velocity.
  rk4,         ///< Fourth order.
};

/// The length of a step, with more fraction bits than Fixed has: 1/1000 as a Fixed is off by 7 parts in 10^8, and
/// so would be every distance that is integrated with it.
class TimeStep {
 public:
  /// One of so many equal parts of a time: TimeStep(1, 60) is a tick. It saturates at 131,072 seconds.
  explicit TimeStep(Fixed seconds, std::int64_t parts = 1)
      : units_(detail::divide(detail::product(seconds.raw(), std::int64_t{1} << extra_bits), parts)) {}

  [[nodiscard]] Fixed seconds() const { return advance(0, 1); }

  /// value + step * rate, rounded once. It is at plus or minus Fixed::max() if that overflows.
  [[nodiscard]] Fixed advance(Fixed value, Fixed rate) const { return sum(value, times(rate)); }

  /// The same for Simpson's mean of four rates, weighted 1, 2, 2 and 1.
  [[nodiscard]] Fixed advance(Fixed value, Fixed first, Fixed second, Fixed third, Fixed fourth) const {
    const TimeStep outer = *this / 6;
    const TimeStep inner = *this / 3;
    return sum(value, outer.times(first) + inner.times(second) + inner.times(third) + outer.times(fourth));
  }

  friend TimeStep operator/(TimeStep step, int parts) {
    step.units_ /= parts;
    return step;
  }

 private:
  static constexpr int extra_bits = 14;
  static constexpr int bits = Fixed::fraction_bits + extra_bits;

  [[nodiscard]] detail::Wide times(Fixed rate) const { return detail::product(units_, rate.raw()); }

  static Fixed sum(Fixed value, detail::Wide change) {
    return Fixed::from_raw(detail::round_shift(detail::product(value.raw(), std::int64_t{1} << bits) + change, bits));
  }

  std::int64_t units_;
};

namespace detail {

/// Advances the part of `y` from `begin` to `end`.
template <class State>
State advanced(State y, TimeStep step, const State& rates, std::size_t begin, std::size_t end) {
  for (std::size_t index = begin; index < end; ++index) {
    y[index] = step.advance(y[index], rates[index]);
  }
  return y;
}

template <class State>
State advanced(const State& y, TimeStep step, const State& rates) {
  return advanced(y, step, rates, 0, y.size());
}

template <class State, class Rates>
State symplectic_step(const Rates& rates, Fixed time, const State& y, TimeStep step) {
  const std::size_t positions = y.size() / 2;
  const State kicked = advanced(y, step, rates(time, y), positions, y.size());
  return advanced(kicked, step, rates(time, kicked), 0, positions);
}

template <class State, class Rates>
State verlet_step(const Rates& rates, Fixed time, const State& y, TimeStep step) {
  const std::size_t positions = y.size() / 2;
  const TimeStep half_step = step / 2;
  const State opening = rates(time, y);
  const State middle = advanced(y, half_step, opening);
  State end = advanced(y, step, rates(time + half_step.seconds(), middle), 0, positions);
  const State closing = rates(time + step.seconds(), advanced(end, step, opening, positions, y.size()));
  for (std::size_t index = positions; index < y.size(); ++index) {
    end[index] = half_step.advance(middle[index], closing[index]);
  }
  return end;
}

template <class State, class Rates>
State rk4_step(const Rates& rates, Fixed time, State y, TimeStep step) {
  const TimeStep half_step = step / 2;
  const Fixed middle = time + half_step.seconds();
  const State first = rates(time, y);
  const State second = rates(middle, advanced(y, half_step, first));
  const State third = rates(middle, advanced(y, half_step, second));
  const State fourth = rates(time + step.seconds(), advanced(y, step, third));
  for (std::size_t index = 0; index < y.size(); ++index) {
    y[index] = step.advance(y[index], first[index], second[index], third[index], fourth[index]);
  }
  return y;
}

}  // namespace detail

/// Returns y one step later. A State is a std::array or std::vector of Fixed, and `rates(t, y)` returns y' as one.
template <class State, class Rates>
[[nodiscard]] State integrate(Integrator method, const Rates& rates, Fixed time, const State& y, TimeStep step) {
  switch (method) {
    case Integrator::midpoint: {
      const TimeStep half_step = step / 2;
      const State middle = detail::advanced(y, half_step, rates(time, y));
      return detail::advanced(y, step, rates(time + half_step.seconds(), middle));
    }
    case Integrator::symplectic:
      return detail::symplectic_step(rates, time, y, step);
    case Integrator::verlet:
      return detail::verlet_step(rates, time, y, step);
    case Integrator::rk4:
      return detail::rk4_step(rates, time, y, step);
    case Integrator::euler:
      break;
  }
  return detail::advanced(y, step, rates(time, y));
}

}  // namespace pawl
