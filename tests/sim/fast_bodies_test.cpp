// Nothing tunnels, and nothing is stopped by what it would have missed.
#include <gtest/gtest.h>

#include "sim/oracle.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

Vector3 scattered(Random& random, Fixed size) {
  return {random.between(-size, size), random.between(-size, size), random.between(-size, size)};
}

/// Six walls around the origin, 10 m apart: thin boxes, or a mesh with no thickness at all.
void add_room(Yard& yard, bool mesh) {
  if (mesh) {
    yard.add({.type = BodyType::immovable, .shape = mesh_of(cube(10))});
    return;
  }
  for (int wall = 0; wall < 6; ++wall) {
    BodyDef definition{.type = BodyType::immovable};
    Vector3 size{11, 11, 11};
    size[wall / 2] = 0.02_fx;
    definition.shape = Box{size};
    definition.position[wall / 2] = wall % 2 == 0 ? 5 : -5;
    yard.add(definition);
  }
}

TEST(FastBodies, NothingLeavesAThinRoomHoweverItSpinsAndBounces) {
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    Yard yard(awake);
    add_room(yard, trial % 2 == 0);
    for (std::size_t kind = 0; kind <= triangle_kind; ++kind) {
      const Fixed size = random.chance(0.5_fx) ? 0.02_fx : 0.4_fx;
      const Shape rod = random.chance(0.5_fx) ? Shape(Box{at(0.02, 2, 0.03)}) : Capsule{0.01_fx, 2};
      const BodyId body = yard.add({.shape = kind == triangle_kind ? rod : any_specimen(random, kind, size).shape,
                                    .position = scattered(random, 3.5_fx),
                                    .restitution = random.between(0, 1)});
      yard.set_velocity(body, scattered(random, 500));
      yard.set_angular_velocity(body, scattered(random, 300));
    }
    for (int tick = 0; tick < 40; ++tick) {
      yard.step();
      for (const BodyId body : yard.bodies()) {
        const Vector3 centre = yard.centre_of_mass(body);
        ASSERT_LE(real(std::max({abs(centre.x), abs(centre.y), abs(centre.z)})), 5)
            << "trial " << trial << ", tick " << tick << ", body " << body.index;
      }
    }
  }
}

TEST(FastBodies, EveryKindStopsAtAWallInTheStepThatItArrives) {
  Random random(2);
  for (std::size_t kind = 0; kind < triangle_kind; ++kind) {
    Yard yard(space);
    yard.add({.type = BodyType::immovable, .shape = Box{{0.1_fx, 200, 200}}, .position = at(0.05, 0, 0)});
    const Specimen shot = any_specimen(random, kind, 0.1_fx, {-10, 0, 0});
    const BodyId body = yard.add(
        {.shape = shot.shape, .position = shot.pose.position, .rotation = shot.pose.rotation, .velocity = {450, 0, 0}});
    yard.run(2.0 / 60);
    // It is 7.5 m a step. One that lands on a corner swings away from the wall.
    EXPECT_NEAR(real(yard.centre_of_mass(body).x), -0.25, 0.25) << kind;
    EXPECT_EQ(yard.contact_events().size(), 1U) << kind;
  }
}

TEST(FastBodies, TwoMeetHeadOn) {
  Yard yard(space);
  const BodyId left = yard.add({.shape = cube(0.05), .position = at(-5.3, 0, 0), .velocity = {500, 0, 0}, .mass = 1});
  const BodyId right =
      yard.add({.shape = Sphere{0.02_fx}, .position = at(5.3, 0, 0), .velocity = {-500, 0, 0}, .mass = 1});
  yard.run(0.1);
  EXPECT_LT(yard.position(left).x, yard.position(right).x);
  EXPECT_NEAR(real(yard.velocity(left).x + yard.velocity(right).x), 0, 0.01);
}

TEST(FastBodies, ANearMissIsAMiss) {
  for (const Shape& shape : {Shape(Sphere{0.1_fx}), Shape(cube(0.2)), Shape(Cylinder{0.1_fx, 0.2_fx})}) {
    for (const double speed : {3.0, 5.0, 30.0, 41.0, 87.0, 490.0}) {
      Yard yard(space);
      yard.add({.type = BodyType::immovable, .position = at(0, 0, 0.605)});
      yard.add({.shape = Sphere{}, .position = at(1, 0, -0.605)});
      const BodyId body = yard.add({.shape = shape, .position = at(-2.01, 0, 0), .velocity = at(speed, 0, 0)});
      yard.run(2);
      EXPECT_LT(distance(yard.velocity(body), at(speed, 0, 0)), 1e-3) << shape.index() << " " << speed;
    }
  }
}

TEST(FastBodies, OneThatIsSetFlyingWithinAStepStopsAtTheWall) {
  Yard yard(space);
  yard.add({.type = BodyType::immovable, .shape = Box{{0.01_fx, 9, 9}}, .position = {2, 0, 0}});
  const BodyId ball = yard.add({.shape = Sphere{0.05_fx}, .mass = 1});
  yard.add({.shape = Sphere{0.05_fx}, .position = at(-0.2, 0, 0), .velocity = {490, 0, 0}, .mass = 2});
  for (int tick = 0; tick < 10; ++tick) {
    yard.step();
    ASSERT_LT(yard.position(ball).x, 2);
  }
}

TEST(FastBodies, ASpinningRodHitsWhatLiesInItsCircle) {
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic}) {
    for (const double degrees : {30.0, 100.0, 170.0}) {
      Yard yard(space);
      yard.add({.type = type, .shape = Box{at(4, 0.05, 0.02)}, .angular_velocity = {0, 200, 0}});
      const BodyId ball =
          yard.add({.shape = Sphere{0.02_fx}, .position = rotate(turned({0, 1, 0}, degrees), at(1.5, 0, 0))});
      yard.run(2.0 / 60);
      EXPECT_NEAR(yard.speed(ball), 300, 30) << static_cast<int>(type) << " " << degrees;
    }
  }
}

TEST(FastBodies, AFastKinematicWallTakesASleepingBallWithIt) {
  Yard yard({.gravity = {}});
  const BodyId ball = yard.add({.shape = Sphere{0.02_fx}});
  yard.run(1);
  const BodyId wall = yard.add(
      {.type = BodyType::kinematic, .shape = Box{{0.01_fx, 9, 9}}, .position = {-20, 0, 0}, .velocity = {450, 0, 0}});
  yard.run(0.2);
  EXPECT_NEAR(real(yard.position(ball).x - yard.position(wall).x), 0.025, 0.01);
}

TEST(FastBodies, ASlowlyCrushedBodyStaysOutOfTheGround) {
  Yard yard(awake);
  yard.add({.type = BodyType::immovable, .shape = HeightField{{0, 0, 0, 0}, 2, 100}});
  const BodyId light = yard.add({.position = at(0, 0.5, 0), .mass = 1, .lock_rotation = all_axes});
  for (int tick = 0; tick < 300; ++tick) {
    yard.apply_force(light, {0, -60'000, 0});
    yard.step();
    ASSERT_GT(yard.height(light), 0.25) << tick;
  }
}

TEST(FastBodies, ACrushedBodyStaysOutOfTheGround) {
  Yard yard(awake);
  yard.add({.type = BodyType::immovable, .shape = HeightField{{0, 0, 0, 0}, 2, 100}});
  const BodyId light = yard.add({.position = at(0, 0.5, 0), .mass = 1});
  yard.add({.position = at(0, 2, 0), .velocity = {0, -30, 0}, .mass = 1000});
  for (int tick = 0; tick < 120; ++tick) {
    yard.step();
    ASSERT_GT(yard.height(light), 0.25) << tick;
  }
}

}  // namespace
}  // namespace pawl::testing
