// Projectiles and particles in water and in blasts, and the harm that projectiles do.
#include <gtest/gtest.h>

#include <cmath>

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/particle.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/water.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

/// A projectile and a particle that are alike.
class Twins : public Yard {
 public:
  Twins(const Vector3& position, double radius, double density, const WorldDef& world = {}) : Yard(world) {
    const Scaled mass = Scaled(fixed(radius)) * fixed(radius) * fixed(radius) * fixed(density) * (pi * 4 / 3);
    shot_ = launch(*this, {.position = position, .radius = fixed(radius), .mass = mass});
    particle_ = add_particle(*this, {.position = position, .stuff = {.radius = fixed(radius), .mass = mass}});
  }

  [[nodiscard]] std::array<Vector3, 2> places() const {
    return {projectile_state(*this, shot_).position, particle_state(*this, particle_).position};
  }
  [[nodiscard]] std::array<Vector3, 2> paces() const {
    return {projectile_state(*this, shot_).velocity, particle_state(*this, particle_).velocity};
  }

 private:
  ProjectileId shot_{};
  ParticleId particle_{};
};

const WaterDef lake{.min = {-50, -50, -50}, .max = {50, 0, 50}};

TEST(Specks, SinkAsFastAsABodyAndDriftWithTheCurrent) {
  Twins twins({0, -1, 0}, 0.1, 3000);
  WaterDef river = lake;
  river.current = {1, 0, 0};
  add_water(twins, river);
  const BodyId stone = twins.add({.shape = Sphere{0.1_fx}, .position = {0, -1, 5}, .density = 3000});
  twins.run(5);
  for (const Vector3& pace : twins.paces()) {
    EXPECT_LT(distance(pace, twins.velocity(stone)), 0.02);
  }
  expect_resumable(twins, 5);
}

TEST(Specks, OfHalfTheDensityOfWaterFloatHalfUnderAtAnyDragAndTickRate) {
  for (const std::uint32_t tick_rate : {30U, 60U, 500U}) {
    for (const Fixed drag : {0, 1}) {
      Twins twins({0, 1, 0}, 0.1, 500, {.tick_rate = tick_rate, .sleep = false});
      WaterDef pool = lake;
      pool.drag = drag;
      add_water(twins, pool);
      twins.run(10);
      for (const Vector3& place : twins.places()) {
        EXPECT_NEAR(real(place.y), 0, 1e-3) << tick_rate;
      }
    }
  }
}

TEST(Specks, OfFoamComeToRestAtTheSurface) {
  for (const double radius : {0.001, 0.02, 1.0}) {
    Twins twins(at(0, -2 * radius, 0), radius, 10);
    add_water(twins, lake);
    twins.run(20);
    for (std::size_t twin = 0; twin < 2; ++twin) {
      EXPECT_NEAR(real(twins.places()[twin].y), radius, 0.01 + radius / 8) << radius;
      EXPECT_LT(real(length(twins.paces()[twin])), 1e-3) << radius;
    }
  }
}

TEST(Specks, ComeToRestOnTheBottom) {
  Twins twins({0, 3, 0}, 0.02, 1500);
  twins.add_ground();
  add_water(twins, {.min = {-5, 0, -5}, .max = {5, 2, 5}});
  twins.run(10);
  for (std::size_t twin = 0; twin < 2; ++twin) {
    EXPECT_NEAR(real(twins.places()[twin].y), 0.02, 0.002);
    EXPECT_EQ(twins.paces()[twin], Vector3{});
  }
}

TEST(Specks, AreWokenAndThrownByABlastUnlessAWallSheltersThem) {
  for (const bool sheltered : {false, true}) {
    Twins twins(at(2, 0.05, 0), 0.05, 1);
    twins.add_ground();
    if (sheltered) {
      twins.add({.type = BodyType::immovable, .shape = Box{at(0.2, 4, 4)}, .position = {1, 0, 0}});
    }
    twins.run(2);
    explode(twins, {.position = at(0, 0.05, 0), .radius = 4, .push = 10});
    for (const Vector3& pace : twins.paces()) {
      EXPECT_NEAR(real(pace.x), sheltered ? 0 : 5, 0.01);
    }
    expect_resumable(twins, 5);
    twins.run(0.2);
    for (const Vector3& place : twins.places()) {
      EXPECT_NEAR(real(place.x), sheltered ? 2 : 3 - 0.6 * g * 0.2 * 0.2 / 2, 0.02);
    }
  }
}

TEST(Projectile, WithNoDamageGivenDealsAPointForEachHundredJoules) {
  Yard yard(space);
  const BodyId wall = yard.add({.type = BodyType::immovable, .position = {3, 0, 0}});
  set_health(yard, wall, {.health = 100});
  launch(yard, {.velocity = {200, 0, 0}, .mass = 0.1_fx});
  launch(yard, {.velocity = {200, 0, 0}, .mass = 0.1_fx, .damage = 0});
  expect_resumable(yard, 2);
  yard.run(0.1);
  EXPECT_NEAR(real(health(yard, wall).value()), 100 - 0.1 * (200 * 200 - 2 * 2) / 2 / 100, 1e-5);
}

}  // namespace
}  // namespace pawl::testing
