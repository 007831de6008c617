// A character among things that move.
#include "sim/characters/course.hpp"

namespace pawl::testing {
namespace {

/// Its top is at y = 0.
BodyId add_deck(Course& course, const Vector3& velocity = {}, const Vector3& spin = {}) {
  return course.add({.type = BodyType::kinematic,
                     .shape = Box{{12, 1, 12}},
                     .position = at(0, -0.5, 0),
                     .velocity = velocity,
                     .angular_velocity = spin});
}

BodyId add_crate(Course& course, double x, double mass, double y = 0.5, Fixed friction = 0.6_fx) {
  return course.add({.position = at(x, y, 0), .mass = scaled(mass), .friction = friction});
}

TEST(Riding, KeepsItsPlaceAndTurnsOnATurntable) {
  Course course;
  const BodyId deck = add_deck(course, {}, {0, 1, 0});
  const BodyId body = add_character(course, {.position = {4, 0, 0}, .velocity = {0, 0, -4}});
  EXPECT_EQ(course.follow(body, 20).ticks_off_ground, 0);
  const Pose pose = course.pose(deck);
  EXPECT_LT(distance(course.position(body), transform(pose, at(4, 0.5, 0))), 0.005);
  EXPECT_LT(distance(character_status(course, body).facing, rotate(pose.rotation, {0, 0, 1})), 0.001);
}

TEST(Riding, WalksAgainstItsPlatformAndKeepsThatMomentumInTheAir) {
  Course course;
  const BodyId deck = add_deck(course, {8, 1, 0});
  const BodyId body = add_character(course, {.velocity = {8, 1, 0}, .walk = {-2, 0, 0}});
  course.run(1);
  jump(course, body);
  const Trip trip = course.follow(body, 1.5);
  EXPECT_NEAR(course.x(body) - course.x(deck), -walked(2, 2.5), 0.01);
  ASSERT_EQ(trip.landings.size(), 1U);
  EXPECT_NEAR(trip.landings[0], 4.5, 0.02);
  course.run(2);
  EXPECT_EQ(course.footing(body), Footing::airborne);
  EXPECT_NEAR(real(course.velocity(body).x), 6, 0.3);
}

TEST(Riding, IsCarriedByAConveyor) {
  Course course;
  course.add({.type = BodyType::immovable,
              .shape = Box{{40, 1, 4}},
              .position = at(0, -0.5, 0),
              .surface_velocity = {2, 0, 0}});
  const BodyId rider = course.add_walker({0, 0, 1});
  const BodyId against = course.add_walker({0, 0, -1}, {-2, 0, 0});
  course.run(4);
  EXPECT_NEAR(course.x(rider), walked(2, 4), 0.01);
  EXPECT_NEAR(course.x(against), 0, 0.001);
}

TEST(Riding, FallsFreelyWhenItsLiftDropsAway) {
  for (const Vector3& velocity : {Vector3{}, Vector3{2, 0, 0}}) {
    Course course;
    const BodyId deck = add_deck(course);
    const BodyId body = course.add_walker({}, velocity);
    course.run(1);
    course.set_velocity(deck, {0, -3, 0});
    course.run(0.3);
    EXPECT_NEAR(course.height(body), -g * 0.3 * 0.3 / 2, 0.005);
    const Trip trip = course.follow(body, 0.7);
    EXPECT_NEAR(course.height(body), -3, 0.002);
    ASSERT_EQ(trip.landings.size(), 1U);
    EXPECT_NEAR(trip.landings[0], 3, 0.02);
  }
}

TEST(Riding, WalksACartBackwardsAndKeepsTheirCentreOfMassStill) {
  for (const double mass : {60.0, 400.0}) {
    Course course;
    course.add_ground(0);
    const BodyId cart = course.add({.shape = Box{at(10, 0.2, 2)}, .position = at(0, 0.1, 0), .mass = scaled(mass)});
    const BodyId body = course.add_walker(at(0, 0.2, 0), {2, 0, 0});
    course.run(2);
    EXPECT_NEAR(real(course.velocity(cart).x), -2 * 80 / (80 + mass), 0.01);
    set_walk(course, body, {});
    course.run(1);
    EXPECT_NEAR(80 * course.x(body) + mass * course.x(cart), 0, 1);
    EXPECT_LT(course.speed(body), 0.01);
  }
}

TEST(Riding, CrossesALightBoardWithoutFlingingIt) {
  Course course;
  course.add_ground();
  const BodyId board = course.add({.shape = Box{at(4, 0.04, 1)}, .position = at(1, 0.02, 0), .mass = 2});
  const BodyId body = course.add_walker({-2, 0, 0}, {3, 0, 0});
  EXPECT_EQ(course.follow(body, 2).ticks_off_ground, 0);
  EXPECT_NEAR(course.x(body), walked(3, 2) - 2, 0.02);
  EXPECT_NEAR(course.x(board), 1, 0.02);
}

TEST(Riding, WeighsStraightDownOnALooseSlope) {
  Course course;
  course.add_ground(0);
  const BodyId wedge = course.add({.shape = Ramp{{4, 2, 3}}, .position = {0, 1, 0}, .mass = 200});
  const BodyId body = course.add_walker(at(0, 1 + 0.3 * (std::sqrt(1.25) - 1), 0));
  course.run(3);
  EXPECT_NEAR(course.x(wedge), 0, 0.002);
  EXPECT_NEAR(course.x(body), 0, 0.002);
  EXPECT_FALSE(course.is_awake(body));
  ASSERT_EQ(course.touches(body).size(), 1U);
  EXPECT_EQ(course.touches(body)[0].second, wedge);
}

TEST(Pushing, MovesACrateOnlyIfItsFrictionIsUnder600Newtons) {
  for (const std::uint32_t rate : {60U, 240U}) {
    for (const double friction : {100.0, 570.0, 630.0, 3000.0}) {
      Course course({.tick_rate = rate});
      course.add_ground(0.4_fx);
      const BodyId crate = add_crate(course, 2.03, friction / (0.4 * g), 0.5, 0.4_fx);
      course.add_walker({}, {3, 0, 0});
      course.run(4);
      if (friction < 600) {
        EXPECT_GT(course.x(crate), 3) << friction << " N at " << rate;
      } else {
        EXPECT_NEAR(course.x(crate), 2.03, 0.03) << friction << " N at " << rate;
      }
    }
  }
}

TEST(Pushing, GivesAFreeBody600Newtons) {
  for (const double mass : {200.0, 2000.0}) {
    Course course;
    course.add_ground(0);
    const BodyId crate = add_crate(course, 0.8, mass);
    course.add_walker({}, {9, 0, 0});
    course.run(2);
    EXPECT_NEAR(mass * course.speed(crate) / 2, 600, 10);
  }
}

TEST(Pushing, MovesTrainsAndStacksAtItsOwnSpeed) {
  Course course;
  course.add_ground();
  const std::array crates{add_crate(course, 1, 20), add_crate(course, 2.2, 20), add_crate(course, 3.4, 20),
                          add_crate(course, 2.2, 10, 1.5)};
  const BodyId body = course.add_walker({}, {1, 0, 0});
  course.run(5);
  for (const BodyId crate : crates) {
    EXPECT_NEAR(real(course.velocity(crate).x), 1, 0.02);
  }
  EXPECT_NEAR(course.x(crates[2]) - course.x(body), 2.8, 0.02);
  EXPECT_NEAR(course.height(crates[3]), 1.5, 0.01);
}

TEST(Pushing, DoesNotJerkACrateFromUnderItsLoad) {
  Course course;
  course.add_ground();
  const BodyId crate = add_crate(course, 3, 15);
  const BodyId load = course.add({.shape = cube(0.4), .position = at(3, 1.2, 0), .mass = 3});
  course.add_walker({}, {4, 0, 0});
  course.run(3);
  EXPECT_NEAR(course.speed(crate), 4, 0.02);
  EXPECT_NEAR(course.x(load), course.x(crate), 0.1);
}

TEST(Pushing, KicksACanAsideWithoutSlowing) {
  Course course;
  course.add_ground();
  const BodyId can = course.add({.shape = Cylinder{0.05_fx, 0.25_fx}, .position = at(2, 0.125, 0.1), .mass = 0.3_fx});
  const BodyId body = course.add_walker({}, {4, 0, 0});
  course.run(2);
  EXPECT_NEAR(course.x(body), walked(4, 2), 0.05);
  EXPECT_GT(distance(course.position(can), at(2, 0.125, 0.1)), 0.3);
}

TEST(Pushing, MovesOneWhoStandsButNotOneWhoPushesBack) {
  Course course;
  course.add_ground();
  course.add_walker({}, {1, 0, 0});
  const BodyId other = course.add_walker({1, 0, 0});
  course.run(3);
  EXPECT_NEAR(real(course.velocity(other).x), 1, 0.02);
  set_walk(course, other, {-1, 0, 0});
  course.run(3);
  const double held = course.x(other);
  course.run(1);
  EXPECT_NEAR(course.x(other), held, 0.01);
}

TEST(BeingPushed, ByAPlatformAndByAHeavyBody) {
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
    Course course;
    course.add_ground(0);
    const BodyId body = course.add_walker({});
    course.run(1);
    const BodyId ram = course.add({.type = type, .position = at(-1.5, 0.5, 0), .velocity = {2, 0, 0}, .mass = 4000});
    EXPECT_LT(course.follow(body, 2).highest, 0.002);
    EXPECT_NEAR(course.x(body) - course.x(ram), 0.8, 0.01);
    // The impact shares out the momentum, and then it resists with 300 N.
    EXPECT_NEAR(course.speed(ram), type == BodyType::kinematic ? 2 : (8000 - 300 * 1.65) / 4080, 0.02);
  }
}

TEST(BeingPushed, ByAnImpulseItSkidsToAStop) {
  Course course;
  course.add_ground();
  const BodyId body = course.add_walker({});
  course.run(1);
  course.apply_impulse(body, {640, 0, 0});
  course.run(2);
  EXPECT_NEAR(course.x(body), 8.0 * 8 / (2 * 20), 0.03);
}

TEST(BeingPushed, ALaunchOrANewPoseIsNeverUndone) {
  Course course;
  course.add_ground();
  const BodyId body = course.add_walker({}, {2, 0, 0});
  course.run(1);
  course.set_pose(body, {.position = at(50, 0.2, 0), .rotation = turned({1, 0, 1}, 40)});
  course.step();
  EXPECT_GT(course.height(body), 0.05);
  EXPECT_EQ(course.pose(body).rotation.x, 0);
  course.run(1);
  for (const double rise : {0.5, 8.0}) {
    const double start = course.x(body);
    course.set_velocity(body, at(6, rise, 0));
    const double seconds = std::round(60 * rise / g) / 60;
    course.run(seconds);
    EXPECT_NEAR(course.height(body), rise * seconds - g * seconds * seconds / 2, 0.001);
    EXPECT_NEAR(course.x(body) - start, 6 * seconds, 0.001);
    course.run(2);
  }
}

}  // namespace
}  // namespace pawl::testing
