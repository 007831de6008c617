// Bodies that touch, against closed-form mechanics.
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

const Box slab{{1, 0.4_fx, 1}};

TEST(Friction, StopsASlideInTheRightDistanceAndDirection) {
  for (const double heading : {0.0, 35.0, 200.0}) {
    Yard yard;
    yard.add_ground(0.8_fx);
    const Vector3 direction = at(std::cos(in_radians(heading)), 0, std::sin(in_radians(heading)));
    const BodyId body = yard.add(
        {.shape = Box{{2, 0.2_fx, 0.5_fx}}, .position = at(0, 0.1, 0), .velocity = direction * 5, .friction = 0.2_fx});
    yard.run(3);
    EXPECT_LT(distance(yard.position(body), direction * fixed(25 / (2 * 0.4 * g)) + at(0, 0.1, 0)), 0.02) << heading;
  }
}

TEST(Friction, HoldsBelowItsAngleAndSlidesAbove) {
  const auto travel = [](double degrees, double seconds) {
    Yard yard(slope(degrees));
    yard.add_ground();
    const BodyId body = yard.add({.shape = slab, .position = at(0, 0.2, 0)});
    yard.run(seconds);
    return real(yard.position(body).x);
  };
  EXPECT_NEAR(travel(30, 61), travel(30, 1), 1e-5);
  EXPECT_NEAR(travel(35, 4), 8 * g * (std::sin(in_radians(35)) - 0.6 * std::cos(in_radians(35))), 0.07);
}

TEST(Friction, StopsASpinOnTheSpot) {
  Yard yard(awake);
  yard.add_ground();
  const BodyId body = yard.add({.shape = slab, .position = at(0, 0.2, 0), .angular_velocity = {0, 10, 0}});
  yard.run(0.2);
  // The load stands on the four corners.
  EXPECT_NEAR(real(yard.angular_velocity(body).y), 10 - 0.2 * 0.6 * g * std::sqrt(0.5) * 6, 0.1);
  yard.run(1);
  EXPECT_LT(real(length(yard.angular_velocity(body))), 1e-4);
}

TEST(Friction, MakesBallsOfEverySizeRoll) {
  for (const double radius : {0.005, 0.5, 100.0}) {
    Yard yard(slope(20));
    yard.add_ground();
    const BodyId ball = yard.add({.shape = Sphere{fixed(radius)}, .position = at(0, radius, 0)});
    yard.run(2);
    const double wanted = 2 * 5.0 / 7 * g * std::sin(in_radians(20));
    EXPECT_NEAR(real(yard.velocity(ball).x), wanted, wanted / 500) << radius;
    EXPECT_NEAR(-real(yard.angular_velocity(ball).z) * radius, wanted, wanted / 500) << radius;
  }
}

TEST(Friction, MakesALyingCapsuleRollStraight) {
  Yard yard(slope(10));
  yard.add_ground();
  const BodyId log =
      yard.add({.shape = Capsule{0.25_fx, 2}, .position = at(0, 0.25, 0), .rotation = turned({1, 0, 0}, 90)});
  yard.run(3);
  const double inertia = (1.5 / 2 + 1.0 / 3 * 0.4) / (1.5 + 1.0 / 3);
  EXPECT_NEAR(real(yard.velocity(log).x), 3 * g * std::sin(in_radians(10)) / (1 + inertia), 0.01);
  EXPECT_NEAR(real(yard.position(log).z), 0, 0.002);
}

TEST(Restitution, ScalesEachPeakByItsSquare) {
  for (const Shape& shape : {Shape(Sphere{}), Shape(Box{})}) {
    for (const double restitution : {0.7, 1.0}) {
      Yard yard(awake);
      yard.add_ground();
      const BodyId body = yard.add({.shape = shape, .position = at(0, 2.5, 0), .restitution = fixed(restitution)});
      double wanted = 2;
      for (int bounce = 0; bounce < 3; ++bounce) {
        do {
          yard.step();
        } while (yard.velocity(body).y < 0);
        while (yard.velocity(body).y > 0) {
          yard.step();
        }
        EXPECT_NEAR(yard.height(body) - 0.5, wanted *= restitution * restitution, 0.01) << shape.index();
      }
    }
  }
}

TEST(Restitution, DoesNothingBelowAMetreASecond) {
  Yard yard(space);
  yard.add_ground();
  const BodyId ball =
      yard.add({.shape = Sphere{}, .position = at(0, 0.6, 0), .velocity = at(0, -0.9, 0), .restitution = 1});
  yard.run(1);
  EXPECT_LT(yard.speed(ball), 1e-3);
}

TEST(Restitution, AHeadOnCollisionKeepsMomentumAtAnyMassRatio) {
  for (const double ratio : {1e-3, 1.0, 3.0, 1e9}) {
    Yard yard(space);
    const BodyId a =
        yard.add({.shape = Sphere{}, .position = {-2, 0, 0}, .velocity = {4, 0, 0}, .mass = 1, .restitution = 1});
    const BodyId b = yard.add({.shape = Sphere{}, .mass = scaled(ratio)});
    yard.run(1);
    EXPECT_NEAR(real(yard.velocity(a).x), 4 * (1 - ratio) / (1 + ratio), 1e-4) << ratio;
    EXPECT_NEAR(real(yard.velocity(b).x), 8 / (1 + ratio), 1e-4) << ratio;
  }
}

TEST(Contacts, EveryShapeComesToRestAtEverySizeAndTickRate) {
  for (const std::uint32_t rate : {30U, 60U, 240U}) {
    for (const double size : {0.016, 1.0, 125.0}) {
      Yard yard({.tick_rate = rate});
      yard.add_ground();
      const Quaternion tilt = turned({1, 0, 1}, 15);
      const std::array bodies{yard.add({.shape = cube(size), .position = at(0, 1.5 * size, 0), .rotation = tilt}),
                              yard.add({.shape = Sphere{fixed(size / 2)}, .position = at(-5 * size, 1.5 * size, 0)}),
                              yard.add({.shape = Capsule{fixed(size / 2), fixed(2 * size)},
                                        .position = at(5 * size, 1.5 * size, 0),
                                        .rotation = turned({0, 0, 1}, 80)})};
      yard.run(4 + 4 * std::sqrt(size));
      for (const BodyId body : bodies) {
        EXPECT_NEAR(yard.height(body), size / 2, 0.001) << rate << " " << size << " " << body.index;
        EXPECT_FALSE(yard.is_awake(body)) << rate << " " << size << " " << body.index;
      }
    }
  }
}

TEST(Contacts, TheLargestBlockTipsOverAndRests) {
  Yard yard;
  yard.add_ground();
  const BodyId block = yard.add({.shape = cube(250), .position = {0, 200, 0}, .rotation = turned({1, 0, 1}, 15)});
  yard.run(90);
  EXPECT_NEAR(yard.height(block), 125, 0.001);
  EXPECT_FALSE(yard.is_awake(block));
}

TEST(Contacts, AFlatLandingNeitherHopsNorSlides) {
  Yard yard;
  yard.add_ground();
  const BodyId body = yard.add({.position = {0, 20, 0}});
  yard.run(4);
  EXPECT_LT(distance(yard.position(body), at(0, 0.5, 0)), 0.001);
}

TEST(Contacts, ATowerOfThirtyStands) {
  Yard yard(awake);
  yard.add_ground();
  const BodyId top = yard.add_tower(30).back();
  yard.run(30);
  EXPECT_LT(distance(yard.position(top), at(0, 29.5, 0)), 0.07);
}

TEST(Contacts, ATowerOfTwentySagsUnderThreeCentimetres) {
  Yard yard(awake);
  yard.add_ground();
  const BodyId top = yard.add_tower(20).back();
  yard.run(30);
  EXPECT_LT(distance(yard.position(top), at(0, 19.5, 0)), 0.03);
}

TEST(Contacts, ALightCubeCarriesAHundredTimesItsMass) {
  Yard yard(awake);
  yard.add_ground();
  yard.add({.position = at(0, 0.5, 0), .mass = 1});
  const BodyId heavy = yard.add({.position = at(0, 1.5, 0), .mass = 100});
  yard.run(10);
  EXPECT_LT(distance(yard.position(heavy), at(0, 1.5, 0)), 0.01);
}

TEST(Contacts, AStackAndATrainArePushedAlongWhole) {
  Yard yard;
  yard.add_ground(0.2_fx);
  const auto tower = yard.add_tower(3);
  std::vector<BodyId> train(10);
  std::ranges::generate(train, [&, x = 0]() mutable { return yard.add({.position = at(x++, 0.5, 5)}); });
  yard.run(1);
  yard.add({.type = BodyType::kinematic,
            .shape = Box{{1, 0.8_fx, 12}},
            .position = at(-1, 0.5, 2),
            .velocity = at(0.1, 0, 0)});
  yard.run(10);
  EXPECT_LT(distance(yard.position(tower.back()), at(1, 2.5, 0)), 0.02);
  EXPECT_LT(distance(yard.position(train.back()), at(10, 0.5, 5)), 0.02);
}

TEST(Contacts, ARaftCarriesMoreBodiesThanThereAreColours) {
  Yard yard(awake);
  yard.add_ground();
  yard.add({.shape = Box{{22, 1, 22}}, .position = at(9, 0.5, 9)});
  std::vector<BodyId> load;
  for (int x = 0; x < 10; ++x) {
    for (int z = 0; z < 10; ++z) {
      load.push_back(yard.add({.position = at(2 * x, 1.6, 2 * z)}));
    }
  }
  yard.run(2);
  for (const BodyId body : load) {
    EXPECT_NEAR(yard.height(body), 1.5, 0.001);
  }
}

TEST(Contacts, AHalfBuriedBoxRisesWithoutBeingThrown) {
  Yard yard;
  yard.add_ground();
  const BodyId body = yard.add({});
  for (int tick = 0; tick < 60; ++tick) {
    yard.step();
    // Were the push-out speed of 3 m/s a real velocity, it would rise 0.46 m too far.
    ASSERT_LT(yard.height(body), 0.51);
  }
  EXPECT_NEAR(yard.height(body), 0.5, 0.001);
}

TEST(Contacts, AFastBallStopsAtAThinWall) {
  Yard yard(space);
  yard.add({.type = BodyType::immovable, .shape = Box{{0.02_fx, 10, 10}}});
  const BodyId ball = yard.add({.shape = Sphere{0.05_fx}, .position = {-20, 0, 0}, .velocity = {499, 0, 0}});
  yard.run(0.5);
  EXPECT_NEAR(real(yard.position(ball).x), -0.06, 0.002);
}

TEST(Contacts, BehaviourIsTheSameFarFromTheOrigin) {
  const auto path = [](const Vector3& offset) {
    Yard yard;
    yard.add({.type = BodyType::immovable, .shape = Box{{50, 2, 50}}, .position = offset + Vector3{0, -1, 0}});
    yard.add({.shape = Capsule{}, .position = offset + Vector3{1, 1, 0}});
    const BodyId body =
        yard.add({.position = offset + Vector3{0, 2, 0}, .rotation = turned({1, 0, 1}, 15), .velocity = {2, 0, 0}});
    yard.run(3);
    return yard.position(body) - offset;
  };
  EXPECT_EQ(path({}), path(at(586'507.123, -900'000.7, 0.001)));
}

TEST(Contacts, ALockedRotationKeepsACapsuleUpright) {
  Yard yard;
  yard.add_ground();
  const BodyId body = yard.add({.shape = Capsule{}, .position = at(0, 0.5, 0), .lock_rotation = all_axes});
  yard.apply_impulse(body, yard.mass(body) * Vector3{3, 0, 0}, at(0, 1, 0));
  yard.run(2);
  EXPECT_EQ(yard.pose(body).rotation, Quaternion{});
  EXPECT_NEAR(real(yard.position(body).x), 9 / (2 * 0.6 * g), 0.01);
}

TEST(Kinematic, ALiftCarriesItsLoadAndIsNotSlowed) {
  Yard yard;
  const BodyId lift = yard.add(
      {.type = BodyType::kinematic, .shape = Box{{9, 1, 9}}, .position = at(0, -0.5, 0), .velocity = {1, 0.5_fx, 0}});
  const BodyId load = yard.add({.position = at(0, 0.5, 0), .mass = 1'000'000});
  yard.run(4);
  EXPECT_LT(distance(yard.position(lift), at(4, 1.5, 0)), 1e-6);
  EXPECT_LT(distance(yard.velocity(load), yard.velocity(lift)), 1e-3);
  EXPECT_NEAR(yard.height(load), 2.5, 0.001);
}

TEST(Kinematic, ATurntableTakesItsLoadRound) {
  Yard yard;
  yard.add({.type = BodyType::kinematic,
            .shape = Box{{9, 1, 9}},
            .position = at(0, -0.5, 0),
            .angular_velocity = {0, pi / 4, 0}});
  const BodyId load = yard.add(
      {.shape = slab, .position = at(2, 0.2, 0), .velocity = {0, 0, -pi / 2}, .angular_velocity = {0, pi / 4, 0}});
  yard.run(18);
  EXPECT_LT(distance(yard.position(load), at(0, 0.2, -2)), 0.01);
  EXPECT_NEAR(real(yard.angular_velocity(load).y), real(pi / 4), 1e-3);
}

TEST(Events, ALandingBeginsOneContactAndAJumpEndsIt) {
  Yard yard(space);
  const BodyId ground = yard.add_ground();
  const BodyId ball = yard.add({.shape = Sphere{}, .position = {3, 1, 0}, .velocity = {0, -2, 0}, .mass = 5});
  std::vector<ContactEvent> events;
  const auto watch = [&] {
    for (int tick = 0; tick < 60; ++tick) {
      yard.step();
      events.insert(events.end(), yard.contact_events().begin(), yard.contact_events().end());
    }
  };
  watch();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].kind, ContactEvent::Kind::began);
  EXPECT_EQ(std::pair(events[0].touch.first, events[0].touch.second), std::pair(ground, ball));
  EXPECT_LT(distance(events[0].touch.point, {3, 0, 0}), 0.001);
  EXPECT_EQ(events[0].touch.normal, (Vector3{0, 1, 0}));
  EXPECT_NEAR(real(events[0].impulse), 10, 0.01);
  ASSERT_EQ(yard.touches(ball).size(), 1U);
  EXPECT_EQ(yard.touches(ball)[0].normal, (Vector3{0, -1, 0}));

  yard.set_velocity(ball, {0, 1, 0});
  watch();
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[1].kind, ContactEvent::Kind::ended);
  EXPECT_TRUE(yard.touches(ball).empty());
}

}  // namespace
}  // namespace pawl::testing
