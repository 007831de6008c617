// A character in water.
#include "pawl/sim/water.hpp"
#include "sim/characters/course.hpp"

namespace pawl::testing {
namespace {

/// At 850 kg a cubic metre, 85% of the capsule is under water.
constexpr double draft = 0.3 + (0.85 * (1.2 + 0.4) - 0.2);

/// The surface is at y = 5.
class Lake : public Course {
 public:
  explicit Lake(const WorldDef& world = {}, const Vector3& current = {}) : Course(world) {
    add_ground();
    add_water(*this, {.min = {-50, 0, -50}, .max = {50, 5, 50}, .current = current});
  }

  BodyId add_swimmer(const Vector3& walk = {}) { return add_walker(at(0, 5 - draft, 0), walk); }
};

TEST(Swimming, FloatsWithItsHeadOutAndSleeps) {
  Lake lake;
  const BodyId body = lake.add_walker({0, 6, 0});
  EXPECT_TRUE(lake.follow(body, 30).landings.empty());
  EXPECT_NEAR(lake.height(body), 5 - draft, 0.003);
  EXPECT_EQ(lake.footing(body), Footing::swimming);
  EXPECT_FALSE(lake.is_awake(body));
}

TEST(Swimming, GoesNoFasterThanItsSwimSpeedAgainstTheCurrent) {
  Lake lake({}, {0, 0, 1});
  const BodyId body = lake.add_swimmer({6, 0, 0});
  lake.run(3);
  EXPECT_LT(distance(lake.velocity(body), at(1.5, 0, 1)), 0.02);
  EXPECT_NEAR(lake.height(body), 5 - draft, 0.02);
}

TEST(Swimming, DivesAndComesUpButDoesNotFly) {
  Lake lake;
  const BodyId body = lake.add_swimmer({0, -1, 0});
  lake.run(2);
  EXPECT_NEAR(real(lake.velocity(body).y), -1, 0.01);
  lake.run(3);
  EXPECT_NEAR(lake.height(body), 0, 0.002);
  set_walk(lake, body, {0, 9, 0});
  EXPECT_LT(lake.follow(body, 20).highest, 5 - draft + 0.05);
  EXPECT_NEAR(lake.height(body), 5 - draft, 0.01);
}

TEST(Swimming, LandsOnTheBottomOnce) {
  Lake lake({.tick_rate = 500});
  const Trip trip = lake.follow(lake.add_walker({0, 1, 0}, {0, -1, 0}), 2);
  ASSERT_EQ(trip.landings.size(), 1U);
  EXPECT_NEAR(trip.landings[0], 1, 0.05);
}

TEST(Swimming, ClimbsOutAtALowBankOnly) {
  for (const std::uint32_t rate : {30U, 60U, 500U}) {
    for (const double bank : {-0.5, 0.0, 0.55, 0.8}) {
      Lake lake({.tick_rate = rate});
      lake.add_block(1, 30, 0, 5 + bank);
      const BodyId body = lake.add_swimmer(at(1, 0, 0.2));
      const Trip trip = lake.follow(body, 5);
      EXPECT_NEAR(lake.height(body), bank < 0.6 ? 5 + bank : 5 - draft, 0.01) << bank << " at " << rate;
      EXPECT_LT(trip.highest, 5.05 + bank) << bank << " at " << rate;
    }
  }
}

TEST(Swimming, LeavesByABeachOrASteepBank) {
  for (const double degrees : {20.0, 40.0, 60.0}) {
    Lake lake;
    const double slope = std::tan(in_radians(degrees));
    lake.add_strip({{2 - 3 / slope, 0}, {2 + 2.3 / slope, 5.3}, {40, 5.3}});
    const BodyId body = lake.add_swimmer({2, 0, 0});
    lake.run(9);
    EXPECT_NEAR(lake.height(body), 5.3, 0.002) << degrees;
  }
}

TEST(Swimming, WadesMoreSlowlyTheDeeperItIs) {
  Lake lake;
  lake.add_block(-20, 20, 0, 5 - 0.648);
  const BodyId body = lake.add_walker(at(0, 5 - 0.648, 0), at(3.5, 0, 0));
  EXPECT_EQ(lake.follow(body, 2).ticks_off_ground, 0);
  EXPECT_NEAR(lake.speed(body), (3.5 + 1.5) / 2, 0.01);
}

TEST(Swimming, BoardsARaftAndSinksItByItsWeight) {
  Lake lake;
  const BodyId raft = lake.add({.shape = Box{at(4, 0.3, 4)}, .position = at(3, 5.12, 0), .density = 100});
  const BodyId body = lake.add_swimmer({1, 0, 0});
  for (int tick = 0; tick < 900 && lake.x(body) < lake.x(raft) - 0.025; ++tick) {
    lake.step();
  }
  set_walk(lake, body, {});
  lake.run(30);
  EXPECT_EQ(character_status(lake, body).ground, raft);
  EXPECT_NEAR(lake.height(raft), 5.12 - 80.0 / (16 * 1000), 0.002);
  EXPECT_FALSE(lake.is_awake(body));
}

TEST(Swimming, RidesARaftOnWavesWithoutSliding) {
  Course course;
  add_water(course, {.min = {-50, 0, -50}, .max = {50, 5, 50}, .current = {1, 0, 0}, .waves = {{0.25_fx, 12}}});
  const BodyId raft = course.add({.shape = Box{at(3, 0.4, 3)}, .position = at(0, 5.1, 0), .density = 250});
  const BodyId body = course.add_walker(at(0.5, 5.3, 0));
  const auto place = [&] {
    const Pose pose = course.pose(raft);
    return rotate(inverse(pose.rotation), course.position(body) - pose.position);
  };
  course.run(3);
  const Vector3 start = place();
  EXPECT_EQ(course.follow(body, 15).ticks_off_ground, 0);
  EXPECT_LT(distance(place(), start), 0.02);
}

}  // namespace
}  // namespace pawl::testing
