// Bodies that touch nothing.
#include <gtest/gtest.h>

#include "numbers/algebra.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

TEST(Motion, AThrowFollowsItsParabolaAtEveryTickRate) {
  for (const std::uint32_t rate : {1U, 60U, 1000U}) {
    Yard yard({.tick_rate = rate});
    const BodyId ball = yard.add({.shape = Sphere{}, .velocity = {3, 4, 0}});
    yard.run(2);
    EXPECT_LT(distance(yard.position(ball), at(6, 8 - 2 * g, 0)), 1e-5) << rate;
    EXPECT_LT(distance(yard.velocity(ball), at(3, 4 - 2 * g, 0)), 1e-6) << rate;
  }
}

TEST(Motion, DampingIsExponentialAndSetsATerminalSpeed) {
  Yard yard(awake);
  const BodyId body = yard.add(
      {.velocity = {5, 0, 0}, .angular_velocity = {0, 0.002_fx, 0}, .linear_damping = 2, .angular_damping = 0.5_fx});
  yard.run(4);
  EXPECT_NEAR(real(yard.velocity(body).x), 5 * std::exp(-8), 1e-7);
  EXPECT_NEAR(real(yard.velocity(body).y), -g / 2 * (1 - std::exp(-8)), 1e-3);
  EXPECT_NEAR(real(yard.angular_velocity(body).y), 0.002 * std::exp(-2), 1e-7);
}

TEST(Motion, ImpulsesWorkFromTheSmallestBodyToTheLargest) {
  for (const auto& [side, mass] : {std::pair{0.01, 1e-4}, {1, 7}, {250, 1e11}}) {
    Yard yard(space);
    const BodyId body = yard.add({.shape = cube(side), .mass = scaled(mass)});
    yard.apply_impulse(body, {scaled(0.5 * mass), 0, 0}, at(0, 0.4 * side, 0));
    EXPECT_NEAR(real(yard.velocity(body).x), 0.5, 1e-8);
    EXPECT_NEAR(real(yard.angular_velocity(body).z) / (-0.5 * 0.4 * 6 / side), 1, 1e-6);
  }
}

TEST(Motion, ForcesAndTorquesLastOneStep) {
  Yard yard(space);
  const BodyId ball = yard.add({.shape = Sphere{2}, .mass = 5});
  for (int tick = 0; tick < 60; ++tick) {
    yard.apply_force(ball, {10, 0, 0});
    yard.apply_torque(ball, {0, 4, 0});
    yard.step();
  }
  yard.run(1);
  EXPECT_NEAR(real(yard.velocity(ball).x), 2, 1e-6);
  EXPECT_NEAR(real(yard.position(ball).x), 3, 1e-6);
  EXPECT_NEAR(real(yard.angular_velocity(ball).y), 4 / (0.4 * 5 * 4), 1e-6);
}

TEST(Motion, ACapsuleHasTheMassAndInertiaOfItsSlices) {
  constexpr double radius = 0.3;
  constexpr double tip = 0.9;
  double mass = 0;
  double along = 0;
  double across = 0;
  constexpr int slices = 20'000;
  for (int slice = 0; slice < slices; ++slice) {
    const double y = tip * (slice + 0.5) / slices;
    const double squared = radius * radius - std::pow(std::max(y - (tip - radius), 0.0), 2);
    const double both_discs = 2 * 700 * std::numbers::pi * squared * tip / slices;
    mass += both_discs;
    along += both_discs * squared / 2;
    across += both_discs * (squared / 4 + y * y);
  }
  Yard yard(space);
  const BodyId body = yard.add({.shape = Capsule{fixed(radius), fixed(2 * tip)}, .material = Material::wood});
  yard.apply_angular_impulse(body, {10, 10, 0});
  EXPECT_NEAR(real(yard.mass(body)), mass, 1e-4);
  EXPECT_NEAR(real(yard.angular_velocity(body).x), 10 / across, 1e-6);
  EXPECT_NEAR(real(yard.angular_velocity(body).y), 10 / along, 1e-6);
}

struct Tumble {
  double momentum_change = 0;
  double energy_change = 0;
  bool flipped = false;
};

Tumble tumble(const Vector3& size, const Vector3& spin) {
  Yard yard(space);
  const BodyId body = yard.add({.shape = Box{size}, .angular_velocity = spin});
  const Vector3 moments = splat(dot(size, size)) - each_times(size, size);
  const auto momentum = [&] {
    const Quaternion rotation = yard.pose(body).rotation;
    return rotate(rotation, each_times(moments, rotate(inverse(rotation), yard.angular_velocity(body))));
  };
  const Vector3 start = momentum();
  Tumble worst;
  for (int tick = 0; tick < 3600; ++tick) {
    yard.step();
    worst.momentum_change = std::max(worst.momentum_change, distance(momentum(), start) / real(length(start)));
    worst.energy_change = std::max(worst.energy_change,
                                   std::abs(real(dot(momentum(), yard.angular_velocity(body)) / dot(start, spin)) - 1));
    worst.flipped = worst.flipped || rotate(yard.pose(body).rotation, {0, 1, 0}).y < -0.9_fx;
  }
  return worst;
}

TEST(Motion, ABookFlipsAndKeepsItsMomentumAndEnergyForAMinute) {
  const Tumble book = tumble(at(0.1, 0.4, 1), at(0.1, 10, 0.1));
  EXPECT_TRUE(book.flipped);
  EXPECT_LT(book.momentum_change, 1e-5);
  EXPECT_LT(book.energy_change, 1e-3);
}

TEST(Motion, AThinRibbonTumblesWithoutGainingEnergy) {
  const Tumble ribbon = tumble(at(0.002, 0.01, 10), at(5, 7, 60));
  EXPECT_LT(ribbon.momentum_change, 1e-4);
  EXPECT_LT(ribbon.energy_change, 1e-3);
}

TEST(Motion, ASymmetricTopPrecessesAtMomentumOverInertia) {
  Yard yard(space);
  const BodyId top = yard.add({.shape = Box{{2, 1, 2}}, .angular_velocity = {1, 20, 0}});
  yard.run(3);
  const Vector3 momentum_over_inertia = at(1, 20 * 8.0 / 5, 0);
  const Quaternion precession = Quaternion::from_axis_angle(momentum_over_inertia, length(momentum_over_inertia) * 3);
  EXPECT_LT(distance(rotate(yard.pose(top).rotation, {0, 1, 0}), rotate(precession, {0, 1, 0})), 1e-6);
}

TEST(Motion, ABodyTurnsAboutItsCentreOfMass) {
  Yard yard(space);
  const BodyId body = yard.add({.angular_velocity = {0, 0, pi}, .centre_of_mass = at(0.25, 0, 0)});
  yard.run(1);
  EXPECT_LT(distance(yard.position(body), at(0.5, 0, 0)), 1e-6);
  EXPECT_EQ(yard.centre_of_mass(body), at(0.25, 0, 0));
}

TEST(Motion, SpeedsAreClampedAndABodyThatLeavesTheRangeIsRemoved) {
  Yard yard(space);
  const BodyId body = yard.add({.position = {999'990, 0, 0}});
  yard.apply_impulse(body, {scaled(1e30), 0, 0}, at(999'990, 0.5, 0));
  EXPECT_NEAR(yard.speed(body), 500, 1e-6);
  yard.step();
  EXPECT_TRUE(yard.lost_bodies().empty());
  yard.step();
  EXPECT_FALSE(yard.contains(body));
  ASSERT_EQ(yard.lost_bodies().size(), 1U);
  EXPECT_EQ(yard.lost_bodies()[0], body);
}

}  // namespace
}  // namespace pawl::testing
