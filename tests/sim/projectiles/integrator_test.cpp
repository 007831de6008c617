#include "pawl/sim/integrator.hpp"

#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "sim/reals.hpp"

namespace pawl::testing {
namespace {

using Pair = std::array<Fixed, 2>;

template <class Rates>
Pair solved(Integrator method, const Rates& rates, Pair y, Fixed until, int steps) {
  for (int step = 0; step < steps; ++step) {
    y = integrate(method, rates, until * step / steps, y, TimeStep(until, steps));
  }
  return y;
}

TEST(Integrator, TwoEulerStepsGiveTheTextbookValues) {
  using State = std::vector<Fixed>;
  const auto rates = [](Fixed /*time*/, const State& y) { return State{y[1] - y[0], y[0] - 2 * y[1]}; };
  const State first = integrate(Integrator::euler, rates, 0, State{0, 1}, TimeStep(0.5_fx));
  EXPECT_EQ(integrate(Integrator::euler, rates, 0.5_fx, first, TimeStep(0.5_fx)), (State{0.25_fx, 0.25_fx}));
}

TEST(Integrator, EachHasItsOrderOnADrivenSpringWithDrag) {
  // From (0, 1), x is sin t.
  const auto rates = [](Fixed time, const Pair& y) { return Pair{y[1], cos(time) - y[0] - y[1]}; };
  for (const auto& [method, order] : {std::pair{Integrator::euler, 1},
                                      {Integrator::symplectic, 1},
                                      {Integrator::midpoint, 2},
                                      {Integrator::verlet, 2},
                                      {Integrator::rk4, 4}}) {
    std::array<double, 2> errors{};
    for (const std::size_t halvings : {0U, 1U}) {
      const Pair end = solved(method, rates, {0, 1}, 2, 64 / order << halvings);
      errors[halvings] = std::hypot(real(end[0]) - std::sin(2), real(end[1]) - std::cos(2));
    }
    EXPECT_NEAR(std::log2(errors[0] / errors[1]), order, 0.1);
  }
}

TEST(Integrator, TheSymplecticOnesKeepASpringsEnergy) {
  const auto rates = [](Fixed /*time*/, const Pair& y) { return Pair{y[1], -y[0]}; };
  const auto energy = [&](Integrator method) {
    const Pair end = solved(method, rates, {1, 0}, 1000, 10'000);
    return std::pow(real(end[0]), 2) + std::pow(real(end[1]), 2);
  };
  EXPECT_NEAR(energy(Integrator::symplectic), 1, 0.053);
  EXPECT_NEAR(energy(Integrator::verlet), 1, 0.0025);
  EXPECT_NEAR(energy(Integrator::midpoint), std::pow(1 + 1e-4 / 4, 10'000), 1e-5);
}

TEST(Integrator, OnlyAResultThatOverflowsSaturates) {
  const auto steep = [](Fixed /*time*/, const Pair& /*y*/) { return Pair{2'000'000'000, 2'000'000'000}; };
  const Pair end = integrate(Integrator::rk4, steep, 0, Pair{-2'000'000'000, 0}, TimeStep(1.5_fx));
  EXPECT_EQ(end, (Pair{1'000'000'000, Fixed::max()}));
}

}  // namespace
}  // namespace pawl::testing
