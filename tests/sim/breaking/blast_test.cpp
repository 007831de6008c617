// Explosions: their damage and push, what shelters from them, and chains.
#include <gtest/gtest.h>

#include <algorithm>

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/frame.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

constexpr BodyType fixture = BodyType::immovable;

BodyId add_target(World& world, const BodyDef& definition, const HealthDef& health = {.health = 1000}) {
  const BodyId body = world.add(definition);
  set_health(world, body, health);
  return body;
}

double harm_to(const World& world, BodyId body) { return 1000 - real(health(world, body).value()); }

Mesh sheet() { return {{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}}, {Triangle{0, 1, 2}, Triangle{0, 2, 3}}}; }

/// Its faces are at x = 1 and x = 1.2.
BodyDef wall(double height = 4) {
  return {.type = fixture, .shape = Box{at(0.2, height, 8)}, .position = at(1.1, height / 2, 0)};
}

TEST(Blast, DamageFallsLinearlyToTheNearestPoint) {
  for (const Vector3& origin : {Vector3{}, Vector3{-999'000, 500'000, 999'000}}) {
    Yard yard(space);
    const BodyId around = add_target(yard, {.shape = cube(0.2), .position = origin});
    const BodyId box = add_target(yard, {.type = fixture, .position = origin + at(1.5, 0, 0)});
    const BodyId ball = add_target(yard, {.shape = Sphere{}, .position = origin + at(-1.5, 0, 2)});
    const BodyId floor =
        add_target(yard, {.type = BodyType::kinematic, .shape = sheet(), .position = origin + at(3, -3, 0)});
    const BodyId beyond = add_target(yard, {.position = origin + at(0, 3.4, -3.4)});
    explode(yard, {.position = origin, .radius = 4, .damage = 100});
    EXPECT_NEAR(harm_to(yard, around), 100, 1e-4);
    EXPECT_NEAR(harm_to(yard, box), 75, 1e-4);
    EXPECT_NEAR(harm_to(yard, ball), 50, 1e-4);
    EXPECT_NEAR(harm_to(yard, floor), 25, 1e-4);
    EXPECT_EQ(harm_to(yard, beyond), 0);
    EXPECT_EQ(yard.speed(beyond), 0);
  }
}

TEST(Blast, PushesByDistanceAndByMassOverArea) {
  Yard yard(space);
  const BodyId crate = yard.add({.position = at(1.5, 0, 0)});
  const BodyId further = yard.add({.position = at(3.5, 0, 0)});
  const BodyId can = yard.add({.shape = cube(0.1), .position = at(0, 0, -1.05), .mass = 0.1_fx});
  explode(yard, {.radius = 4});
  EXPECT_LT(distance(yard.velocity(crate), at(16 * 0.75 * 400 / 1400, 0, 0)), 1e-4);
  EXPECT_LT(distance(yard.velocity(further), at(16 * 0.25 * 400 / 1400, 0, 0)), 1e-4);
  EXPECT_LT(distance(yard.velocity(can), at(0, 0, -16 * 0.75 * 4 / 4.1)), 1e-4);
  EXPECT_LT(real(length(yard.angular_velocity(crate))), 1e-4);
}

TEST(Blast, WakesASleeperAndTurnsItsNearEndAway) {
  Yard yard;
  yard.add_ground();
  const BodyId post = yard.add({.shape = Box{at(0.5, 2, 0.5)}, .position = {2, 1, 0}, .mass = 50});
  yard.run(1);
  ASSERT_FALSE(yard.is_awake(post));
  explode(yard, {.push = 10});
  EXPECT_GT(yard.velocity(post).x, 4);
  EXPECT_GT(yard.velocity(post).y, 0);
  EXPECT_GT(yard.angular_velocity(post).z, 1);
  EXPECT_LT(yard.angular_velocity(post).z, yard.velocity(post).x);
}

TEST(Blast, AWallSheltersEvenAsItIsDestroyed) {
  Yard yard;
  yard.add_ground();
  const BodyId barrier = add_target(yard, wall(), {.health = 1, .shatter = ShatterDef{}});
  const BodyId crate = add_target(yard, {.position = at(2.5, 0.5, 0)});
  explode(yard, {.position = at(0, 0.5, 0)});
  EXPECT_FALSE(yard.contains(barrier));
  EXPECT_EQ(harm_to(yard, crate), 0);
  EXPECT_EQ(yard.speed(crate), 0);
  explode(yard, {.position = at(0, 0.5, 0)});
  EXPECT_NEAR(harm_to(yard, crate), 60, 1e-4);
}

TEST(Blast, APartlyCoveredBodyIsHit) {
  for (const Shape& shape : {Shape(Box{{1, 2, 1}}), Shape(Capsule{0.3_fx, 2}), Shape(Sphere{1}), Shape(Cone{1, 2})}) {
    for (const double height : {0.85, 2.0}) {
      Yard yard;
      yard.add_ground();
      yard.add(wall(height));
      const BodyId body = add_target(yard, {.shape = shape, .position = at(2.3, 1, 0)});
      explode(yard, {.position = at(0, 0.3, 0)});
      EXPECT_EQ(harm_to(yard, body) > 0, height < 2) << "shape " << shape.index() << " behind " << height << " m";
    }
  }
}

TEST(Blast, OneAtOrJustInsideAWallComesOutOnTheNearSideOnly) {
  for (const Vector3& centre : {at(1, 1, 0), at(1.05, 1, 0), at(1, 0, 0), at(1.02, -0.02, 0), at(0.5, -0.1, 0)}) {
    Yard yard;
    yard.add_ground();
    yard.add(wall());
    const BodyId before = add_target(yard, {.shape = cube(0.1), .position = at(-2, 0.05, 0)});
    const BodyId behind = add_target(yard, {.position = at(2, 0.5, 0)});
    explode(yard, {.position = centre});
    EXPECT_GT(harm_to(yard, before), 30) << real(centre.x) << ", " << real(centre.y);
    EXPECT_EQ(harm_to(yard, behind), 0) << real(centre.x) << ", " << real(centre.y);
  }
}

TEST(Blast, NoKindOfGroundSmothersIt) {
  const Part tile{.shape = Box{{4, 1, 4}}, .position = at(2, -0.5, 0)};
  const Part other_tile{.shape = tile.shape, .position = at(-2, -0.5, 0)};
  for (const auto& [ground, depth] : {std::pair<Shape, double>(sheet(), 0),
                                      {sheet(), 0.005},
                                      {HeightField{{0, 0, 0, 0}, 2, 10}, 0.1},
                                      {Compound{{tile, other_tile}}, 0.05},
                                      {Box{{20, 2, 20}}, -0.1}}) {
    Yard yard;
    yard.add({.type = fixture, .shape = ground});
    const BodyId crate = add_target(yard, {.position = at(2, 1.6, 0)});
    explode(yard, {.position = at(0, -depth, 0)});
    EXPECT_GT(harm_to(yard, crate), 55) << "shape " << ground.index();
  }
}

TEST(Blast, AMeshFloorSheltersWhatRestsOnIt) {
  Yard yard;
  yard.add({.type = fixture, .shape = sheet()});
  const BodyId crate = add_target(yard, {.position = at(0, 0.5, 0)});
  yard.run(1);
  explode(yard, {.position = at(0, -1, 0)});
  EXPECT_EQ(harm_to(yard, crate), 0);
}

TEST(Blast, LooseBodiesShelterOnlyMuchLighterOnesAndSensorsNothing) {
  Yard yard(space);
  yard.add({.type = fixture, .shape = Box{at(0.1, 4, 4)}, .position = at(0.5, 0, 0), .sensor = true});
  yard.add({.position = at(1.5, 0, 0)});
  const BodyId can = add_target(yard, {.shape = cube(0.1), .position = at(2.5, 0, 0)});
  const BodyId equal = add_target(yard, {.position = at(3.5, 0, 0)});
  explode(yard, {});
  EXPECT_EQ(harm_to(yard, can), 0);
  EXPECT_NEAR(harm_to(yard, equal), 40, 1e-4);
}

TEST(Chains, EachLinkWaitsForItsFuse) {
  for (const std::uint32_t tick_rate : {30U, 60U, 200U}) {
    Yard yard({.gravity = {}, .tick_rate = tick_rate});
    std::vector<BodyId> tanks(4);
    int x = 12;
    for (BodyId& tank : tanks) {
      tank =
          add_target(yard, {.type = fixture, .position = {x -= 3, 0, 0}}, {.health = 20, .explosion = ExplosiveDef{}});
    }
    damage(yard, tanks[3], 20);
    EXPECT_EQ(health(yard, tanks[3]), Fixed(0));
    for (std::size_t link = 4; link-- > 0;) {
      yard.run(0.1);
      ASSERT_EQ(blast_events(yard).size(), 1U) << tick_rate;
      EXPECT_EQ(blast_events(yard)[0].source, tanks[link]);
      EXPECT_FALSE(yard.contains(tanks[link]));
    }
  }
}

TEST(Chains, GoOffNearestFirstAndEightInAStep) {
  Yard yard(space);
  std::vector<BodyId> mines(20);
  int x = 21;
  for (BodyId& mine : mines) {
    mine = add_target(yard, {.shape = Sphere{0.1_fx}, .position = {--x, 0, 0}},
                      {.health = 1, .explosion = ExplosiveDef{.push = 0, .fuse = 0}});
  }
  explode(yard, {.radius = 30, .push = 0});
  expect_resumable(yard, 4);
  std::vector<BodyId> order;
  // The first step also reports the blast that began it.
  for (const std::size_t count : {9U, 8U, 4U, 0U}) {
    yard.step();
    Frame frame;
    yard.present(frame);
    EXPECT_EQ(static_cast<std::size_t>(std::ranges::count(frame.effects, Effect::Kind::blast, &Effect::kind)), count);
    for (const BreakEvent& event : break_events(yard)) {
      order.insert(order.begin(), event.body);
    }
  }
  EXPECT_EQ(order, mines);
}

TEST(Chains, NewHealthPutsAFuseOut) {
  Yard yard(space);
  const HealthDef tank{.explosion = ExplosiveDef{}};
  const BodyId body = add_target(yard, {}, tank);
  damage(yard, body, 100);
  set_health(yard, body, tank);
  yard.run(1);
  EXPECT_EQ(health(yard, body), Fixed(100));
}

}  // namespace
}  // namespace pawl::testing
