// A character on ground that does not move.
#include "sim/characters/course.hpp"

namespace pawl::testing {
namespace {

constexpr double jump_height = 4.5 * 4.5 / (2 * g);

TEST(Walking, StandsWithItsFeetOnTheGroundAndSleepsThroughRepeatedOrders) {
  Course course;
  const BodyId ground = course.add_ground();
  const BodyId body = course.add_walker({});
  for (int tick = 0; tick < 60; ++tick) {
    set_walk(course, body, {});
    set_facing(course, body, Vector3{3, 1, 4});
    course.step();
  }
  EXPECT_LT(distance(course.position(body), {}), 0.0002);
  EXPECT_FALSE(course.is_awake(body));
  EXPECT_EQ(character_status(course, body).ground, ground);
  set_walk(course, body, {1, 0, 0});
  course.run(1);
  EXPECT_NEAR(course.x(body), walked(1, 1), 0.005);
  EXPECT_LT(distance(character_status(course, body).facing, at(0.6, 0, 0.8)), 1e-6);
  set_facing(course, body, {});
  course.run(0.3);
  EXPECT_LT(distance(character_status(course, body).facing, {1, 0, 0}), 1e-4);
}

TEST(Walking, WalksRunsAndStops) {
  constexpr double half_tick = 0.5 / 60;
  for (const double speed : {0.01, 2.0, 8.0}) {
    Course course;
    course.add_ground();
    const BodyId body = course.add_walker({}, at(0.6 * speed, 5, 0.8 * speed));
    EXPECT_EQ(course.follow(body, 2).ticks_off_ground, 0);
    EXPECT_NEAR(distance(course.position(body), {}), walked(speed, 2), half_tick * speed);
    set_walk(course, body, {});
    course.run(1.5);
    EXPECT_NEAR(distance(course.position(body), {}), 2 * speed, half_tick * speed);
    EXPECT_FALSE(course.is_awake(body));
  }
}

TEST(Walking, JumpsOnceAndLandsAtTheSpeedItLeftWith) {
  Course course;
  course.add_ground();
  const BodyId body = course.add_walker({});
  jump(course, body);
  course.run(0.2);
  jump(course, body);
  const Trip trip = course.follow(body, 2);
  EXPECT_NEAR(trip.highest, jump_height, 0.005);
  ASSERT_EQ(trip.landings.size(), 1U);
  EXPECT_NEAR(trip.landings[0], 4.5, 0.01);
}

TEST(Walking, ReportsTheSpeedOfAnyFall) {
  for (const std::uint32_t rate : {30U, 60U, 240U}) {
    for (int drop = 0; drop < 20; ++drop) {
      const double height = 0.1 * std::pow(1.37, drop);
      Course course({.tick_rate = rate});
      course.add_ground();
      const Trip trip = course.follow(course.add_walker(at(0, height, 0)), std::sqrt(2 * height / g) + 0.2);
      ASSERT_EQ(trip.landings.size(), 1U) << height << " m at " << rate;
      EXPECT_NEAR(trip.landings[0], std::sqrt(2 * g * height), 0.02) << height << " m at " << rate;
    }
  }
}

TEST(Walking, GlidesAlongAWallOfManyPiecesAndStopsInTheCorner) {
  Course course;
  course.add_ground();
  for (int piece = 0; piece < 12; ++piece) {
    course.add({.type = BodyType::immovable, .shape = Box{{1, 3, 1}}, .position = at(piece, 1.5, 0.8)});
  }
  course.add_block(10, 11, 0, 3);
  const BodyId body = course.add_walker({}, {3, 0, 2});
  EXPECT_EQ(course.follow(body, 3).ticks_off_ground, 0);
  EXPECT_NEAR(course.x(body), walked(3, 3), 0.01);
  course.run(1);
  EXPECT_LT(distance(course.position(body), at(9.7, 0, 0)), 0.002);
  EXPECT_NEAR(course.follow(body, 1, true).highest, jump_height, 0.005);
}

struct Stairs {
  double rise = 0;
  double tread = 0;
  double speed = 0;
  std::uint32_t rate = 60;
  bool mesh = false;
  double origin = 0;
};

TEST(Steps, AreTakenUpAndDownAtFullSpeedWithoutLeavingTheGround) {
  for (const Stairs& stairs : {Stairs{0.2, 0.4, 2},
                               {0.3, 0.4, 2},
                               {0.3, 0.3, 7},
                               {0.18, 0.25, 4},
                               {0.02, 0.5, 5},
                               {0.3, 0.4, 0.3},
                               {0.3, 0.4, 2, 20},
                               {0.3, 0.3, 1, 1000},
                               {0.3, 0.4, 2, 60, true},
                               {0.17, 0.28, 6, 60, true},
                               {0.3, 0.4, 2, 60, true, 900'000}}) {
    SCOPED_TRACE(std::to_string(stairs.rise) + " at " + std::to_string(stairs.speed) + " m/s and " +
                 std::to_string(stairs.rate) + (stairs.mesh ? " on a mesh" : ""));
    Course course({.tick_rate = stairs.rate});
    std::vector<std::array<double, 2>> profile{{-9, 0}};
    for (int step = 0; step < 4; ++step) {
      const double x = 1 + step * stairs.tread;
      profile.insert(profile.end(), {{x, step * stairs.rise}, {x, (step + 1) * stairs.rise}});
      if (!stairs.mesh) {
        course.add_block(x, 20, step * stairs.rise, (step + 1) * stairs.rise);
      }
    }
    profile.push_back({20, 4 * stairs.rise});
    const Vector3 origin = at(stairs.origin, stairs.origin, stairs.origin);
    stairs.mesh ? course.add_strip(profile, origin) : course.add_ground();
    const BodyId body = course.add_walker(origin, at(stairs.speed, 0, 0));
    const double seconds = std::ceil(3 / stairs.speed);
    const Trip up = course.follow(body, seconds);
    EXPECT_NEAR(course.x(body) - stairs.origin, walked(stairs.speed, seconds), 0.03);
    EXPECT_NEAR(up.highest - stairs.origin, 4 * stairs.rise, 0.002);
    set_walk(course, body, at(-stairs.speed, 0, 0));
    const Trip down = course.follow(body, seconds + 1);
    EXPECT_NEAR(course.height(body) - stairs.origin, 0, 0.002);
    EXPECT_EQ(up.ticks_off_ground + down.ticks_off_ground, 0);
  }
}

TEST(Steps, AreClimbedAtASlantAndFromRestAgainstThem) {
  for (const Vector3& velocity : {at(2, 0, 0), at(0.3, 0, 2), at(1, 0, -1)}) {
    Course course;
    course.add_ground();
    course.add_block(0.3, 9, 0, 0.3);
    const BodyId body = course.add_walker({}, velocity);
    course.run(1.5);
    EXPECT_NEAR(course.height(body), 0.3, 0.002);
  }
}

TEST(Steps, IncludeRailsAndLogs) {
  Course course;
  course.add_ground();
  course.add_block(1, 1.03, 0, 0.25);
  course.add({.type = BodyType::immovable,
              .shape = Cylinder{0.12_fx, 4},
              .position = at(3, 0.12, 0),
              .rotation = turned({1, 0, 0}, 90)});
  const BodyId body = course.add_walker({}, {2, 0, 0});
  EXPECT_LT(course.follow(body, 3).highest, 0.26);
  EXPECT_NEAR(course.x(body), walked(2, 3), 0.15);
}

TEST(Steps, ThatAreTooHighOrTooNarrowAreWalls) {
  for (const double speed : {1.0, 8.0}) {
    Course high;
    high.add_strip({{-5, 0}, {3, 0}, {3, 0.32}, {9, 0.32}});
    const BodyId stopped = high.add_walker({}, at(speed, 0, 0));
    EXPECT_LT(high.follow(stopped, 4).highest, 0.002);
    EXPECT_NEAR(high.x(stopped), 2.7, 0.002);

    Course narrow;
    narrow.add_ground();
    for (int layer = 0; layer < 12; ++layer) {
      narrow.add_block(3 + 0.05 * layer, 9, 0.2 * layer, 0.2 * (layer + 1));
    }
    const BodyId body = narrow.add_walker({}, at(speed, 0, 0));
    EXPECT_LT(narrow.follow(body, 4).highest, 0.02);
    EXPECT_LT(narrow.follow(body, 4, true).highest, jump_height + 0.05);
  }
}

TEST(Steps, HoldACharacterThatStopsHalfWayUp) {
  Course course;
  course.add_ground();
  course.add_block(0, 9, 0, 0.3);
  const Vector3 start = at(-0.26, std::sqrt(0.3 * 0.3 - 0.26 * 0.26), 0);
  const BodyId body = course.add_walker(start);
  EXPECT_EQ(course.follow(body, 2).ticks_off_ground, 0);
  EXPECT_LT(distance(course.position(body), start), 0.002);
  EXPECT_FALSE(course.is_awake(body));
}

TEST(Steps, UnderALowCeilingAreTakenOnlyIfThereIsRoom) {
  for (const double ceiling : {2.02, 1.9}) {
    Course course;
    course.add_ground();
    course.add_block(2, 9, 0, 0.2);
    course.add_block(-1, 9, ceiling, 3);
    const BodyId body = course.add_walker({}, {2, 0, 0});
    EXPECT_LT(course.follow(body, 3).highest, ceiling - 1.8 + 0.002);
    EXPECT_EQ(course.x(body) > 5.8, ceiling > 2);
    EXPECT_LT(course.follow(body, 1, true).highest, ceiling - 1.8 + 0.002);
  }
}

TEST(Ledges, AreLeftInFreeFall) {
  Course course;
  course.add_ground();
  course.add_block(-5, 2, 0, 2);
  const BodyId body = course.add_walker({0, 2, 0}, {5, 0, 0});
  const Trip trip = course.follow(body, 2);
  ASSERT_EQ(trip.landings.size(), 1U);
  EXPECT_NEAR(trip.landings[0], std::sqrt(2 * g * 2), 0.03);
  EXPECT_NEAR(course.x(body), walked(5, 2), 0.02);
}

TEST(Ledges, HoldACharacterOnlyNearTheirEdge) {
  for (const double overhang : {0.15, 0.25}) {
    Course course;
    course.add_ground();
    course.add_block(-5, 0, 0, 2);
    const BodyId body = course.add_walker(at(overhang, 1.7 + std::sqrt(0.09 - overhang * overhang), 0));
    course.run(2);
    EXPECT_NEAR(course.height(body), overhang < 0.2 ? 1.96 : 0, 0.002);
  }
}

TEST(Ledges, CanBeJumpedOnto) {
  Course course;
  course.add_ground();
  course.add_block(0.3, 9, 0, 0.9);
  const BodyId body = course.add_walker({}, {2, 0, 0});
  course.run(0.5);
  jump(course, body);
  course.run(2);
  EXPECT_NEAR(course.height(body), 0.9, 0.002);
}

TEST(Slopes, SlowAClimbAndAreDescendedWithoutHopping) {
  for (const double degrees : {10.0, 30.0, 45.0}) {
    SCOPED_TRACE(degrees);
    Course course;
    course.add_ground();
    const double run = 5 / std::tan(in_radians(degrees));
    course.add_ramp(1, degrees, 5);
    course.add_block(1 + run, 90, 0, 5);
    const BodyId body = course.add_walker({}, {6, 0, 0});
    int ticks_off_ground = course.follow(body, 1).ticks_off_ground;
    EXPECT_NEAR(course.speed(body), 6 * (1 - std::sin(in_radians(degrees)) / 2), 0.01);
    ticks_off_ground += course.follow(body, 6).ticks_off_ground;
    EXPECT_NEAR(course.height(body), 5, 0.002);
    set_walk(course, body, {-6, 0, 0});
    ticks_off_ground += course.follow(body, 8).ticks_off_ground;
    EXPECT_NEAR(course.height(body), 0, 0.002);
    EXPECT_EQ(ticks_off_ground, 0);
  }
}

TEST(Slopes, ThatCanBeWalkedHoldOneWhoLandsOnThem) {
  for (const double degrees : {5.0, 30.0, 44.0}) {
    Course course;
    course.add_ramp(0, degrees, 4);
    const double x = 2 / std::tan(in_radians(degrees));
    const BodyId body = course.add_walker(at(x, 5, 0));
    course.run(3);
    EXPECT_NEAR(course.x(body), x, 0.06) << degrees;
    EXPECT_FALSE(course.is_awake(body)) << degrees;
    const Vector3 start = course.position(body);
    for (int tick = 0; tick < 600; ++tick) {
      course.wake(body);
      course.step();
    }
    EXPECT_LT(distance(course.position(body), start), 0.0002) << degrees;
  }
}

TEST(Slopes, ThatAreSteepAreSlidDownWithoutFriction) {
  Course course;
  course.add_ramp(0, 60, 10);
  const BodyId body = course.add_walker(at(5, 5 * std::sqrt(3.0) + 0.3, 0), {2, 0, 0});
  course.run(1);
  EXPECT_EQ(course.footing(body), Footing::sliding);
  EXPECT_NEAR(course.speed(body), g * std::sin(in_radians(60)), 0.1);
}

TEST(Slopes, ThatAreSteepCannotBeClimbedByRunningOrJumping) {
  for (const double degrees : {47.0, 60.0, 80.0}) {
    Course course;
    std::vector<std::array<double, 2>> profile{{-5, 0}};
    for (int piece = 0; piece <= 30; ++piece) {
      profile.push_back({4 + 0.15 * piece / std::tan(in_radians(degrees)), 0.15 * piece});
    }
    course.add_strip(profile);
    const BodyId body = course.add_walker({}, at(8, 0, 0.3));
    EXPECT_LT(course.follow(body, 2).highest, 0.05) << degrees;
    EXPECT_LT(course.follow(body, 5, true).highest, jump_height + 0.1) << degrees;
  }
}

TEST(Slopes, AreJudgedAgainstGravity) {
  for (const double degrees : {30.0, 60.0}) {
    Course course(slope(degrees));
    course.add_ground();
    const BodyId body = course.add_walker({});
    course.run(2);
    EXPECT_NEAR(course.x(body), degrees < 45 ? 0 : 2 * g * std::sin(in_radians(degrees)), degrees < 45 ? 0.001 : 0.05);
  }
}

TEST(Slopes, ThatWedgeACharacterLetItJumpOut) {
  Course course;
  course.add_strip({{-2, 4}, {0, 0}, {2, 4}});
  const BodyId body = course.add_walker({0, 1, 0});
  course.run(2);
  EXPECT_EQ(course.footing(body), Footing::grounded);
  const double bottom = course.height(body);
  jump(course, body);
  EXPECT_NEAR(course.follow(body, 1).highest, bottom + jump_height, 0.01);
}

TEST(Walking, KeepsToRollingHills) {
  std::vector<Fixed> heights;
  for (int row = 0; row < 41; ++row) {
    for (int column = 0; column < 41; ++column) {
      heights.push_back(fixed(0.5 * std::sin(0.5 * column) * std::cos(0.4 * row)));
    }
  }
  for (int trial = 0; trial < 8; ++trial) {
    Course course;
    course.add({.type = BodyType::immovable, .shape = HeightField{heights, 41, 0.5_fx}});
    const BodyId body = course.add_walker({0, 1, 0});
    course.run(1);
    const Vector3 start = course.position(body);
    const double speed = 1 + trial;
    const Vector3 heading = at(std::cos(0.785398 * trial * trial / 3), 0, std::sin(0.785398 * trial * trial / 3));
    set_walk(course, body, heading * fixed(speed));
    EXPECT_EQ(course.follow(body, 9 / speed).ticks_off_ground, 0) << trial;
    const Vector3 way = course.position(body) - start;
    EXPECT_GT(real(dot(way, heading)), 6) << trial;
    EXPECT_LT(std::abs(real(cross(way, heading).y)), 0.15) << trial;
  }
}

TEST(Walking, PassesWhatItsMaskLeavesOutAndJumpsUpThroughOneWayPlatforms) {
  Course course;
  course.add_ground();
  course.add({.type = BodyType::immovable, .position = at(2, 0, 0), .sensor = true});
  course.add({.type = BodyType::immovable, .position = at(4, -0.3, 0), .layers = 2});
  course.add({.type = BodyType::immovable, .shape = Box{at(40, 0.1, 4)}, .position = at(0, 0.75, 0), .one_way = true});
  const BodyId body = add_character(course, {.walk = {3, 0, 0}, .mask = 1});
  EXPECT_LT(course.follow(body, 2).highest, 0.001);
  EXPECT_NEAR(course.x(body), walked(3, 2), 0.01);
  jump(course, body);
  course.run(1);
  EXPECT_NEAR(course.height(body), 0.8, 0.002);
}

}  // namespace
}  // namespace pawl::testing
