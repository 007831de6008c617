// What games need of a body: locks, layers, sensors, one-way platforms, changes, and queries that respect them.
#include <gtest/gtest.h>

#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

TEST(Locks, KeepATumblingBodyExactlyInItsPlane) {
  Yard yard;
  yard.add({.type = BodyType::immovable,
            .shape = Box{{90, 2, 90}},
            .position = {0, -1, 0},
            .rotation = turned({1, 0, 0}, 20)});
  const BodyId body = yard.add({.shape = Ramp{{2, 1, 1}},
                                .position = {0, 3, 0},
                                .rotation = turned({0, 0, 1}, 50),
                                .velocity = {3, 0, 0},
                                .restitution = 0.5_fx,
                                .lock_position = {.z = true},
                                .lock_rotation = {.x = true, .y = true}});
  const Fixed depth = yard.centre_of_mass(body).z;
  yard.apply_impulse(body, {0, 0, 900}, Vector3{1, 4, 0});
  yard.run(8);
  EXPECT_EQ(yard.centre_of_mass(body).z, depth);
  EXPECT_EQ(rotate(yard.pose(body).rotation, {0, 0, 1}), (Vector3{0, 0, 1}));
  EXPECT_NEAR(real(yard.near_shape(yard.shape(body), yard.pose(body), 1, {.except = body}).at(0).distance), 0, 0.001);
  EXPECT_FALSE(yard.is_awake(body));
}

TEST(Locks, LeaveTheInertiaAboutTheFreeAxis) {
  Yard yard(space);
  const BodyId body = yard.add({.shape = Box{{1, 2, 3}},
                                .rotation = turned({1, 0, 0}, 45),
                                .mass = 12,
                                .lock_rotation = {.x = true, .z = true}});
  yard.apply_angular_impulse(body, {7, 15, 7});
  yard.run(1);
  EXPECT_LT(distance(yard.angular_velocity(body), at(0, 15 / ((10.0 + 5) / 2), 0)), 1e-6);
}

TEST(Locks, ABodyLockedInHeightCarriesALoad) {
  Yard yard;
  const BodyId deck =
      yard.add({.shape = Box{{4, 1, 4}}, .mass = 100, .lock_position = {.y = true}, .lock_rotation = all_axes});
  const BodyId load = yard.add({.position = at(0, 1.5, 0), .velocity = {1, 0, 0}, .mass = 300});
  yard.run(2);
  EXPECT_EQ(yard.height(deck), 0);
  EXPECT_NEAR(yard.height(load), 1, 0.002);
  EXPECT_NEAR(real(yard.velocity(deck).x), 0.75, 0.001);
}

TEST(GravityScale, ScalesTheFallAndTheLoad) {
  Yard yard;
  yard.add_ground();
  const BodyId balloon = yard.add({.position = {0, 5, 0}, .gravity_scale = -0.5_fx});
  const BodyId anvil = yard.add({.position = {5, 5, 0}, .gravity_scale = 20});
  yard.run(2);
  EXPECT_NEAR(yard.height(balloon), 5 + g, 1e-5);
  EXPECT_NEAR(yard.height(anvil), 0.5, 0.001);
  EXPECT_FALSE(yard.is_awake(anvil));
}

TEST(RollingResistance, StopsABallInTheRightDistance) {
  Yard yard;
  yard.add_ground();
  const BodyId ball = yard.add({.shape = Sphere{},
                                .position = at(0, 0.5, 0),
                                .velocity = {3, 0, 4},
                                .angular_velocity = {8, 1, -6},
                                .rolling_resistance = 0.1_fx});
  yard.run(10);
  EXPECT_LT(distance(yard.position(ball), at(0.6, 0, 0.8) * fixed(25 * 1.4 / (2 * 0.1 * g)) + at(0, 0.5, 0)), 0.05);
  EXPECT_FALSE(yard.is_awake(ball));
}

TEST(RollingResistance, HoldsABallOnAGentleSlope) {
  Yard yard(slope(5));
  yard.add_ground();
  const BodyId ball = yard.add({.shape = Sphere{}, .position = at(0, 0.5, 0), .rolling_resistance = 0.1_fx});
  yard.run(20);
  EXPECT_LT(distance(yard.position(ball), at(0, 0.5, 0)), 1e-3);
}

TEST(Layers, BothBodiesMustAgree) {
  Yard yard;
  yard.add({.type = BodyType::immovable,
            .shape = Box{{20, 1, 20}},
            .position = at(0, -0.5, 0),
            .layers = 0b10,
            .mask = 0b101});
  const BodyId held = yard.add({.position = {0, 1, 0}, .layers = 0b100});
  const BodyId unseen = yard.add({.position = {2, 1, 0}, .velocity = {0, -400, 0}, .layers = 0b10});
  const BodyId blind = yard.add({.position = {4, 1, 0}, .mask = 0b1});
  yard.run(1);
  EXPECT_NEAR(yard.height(held), 0.5, 0.001);
  EXPECT_LT(std::max(yard.height(unseen), yard.height(blind)), -3);
}

TEST(OneWay, LetsABodyUpAndThenHoldsIt) {
  for (const double speed : {8.0, 40.0}) {
    Yard yard;
    yard.add({.type = BodyType::immovable, .shape = Box{{4, 0.2_fx, 4}}, .position = at(0, 1.9, 0), .one_way = true});
    const BodyId body = yard.add({.shape = cube(0.4), .velocity = at(0, speed, 0)});
    yard.run(0.5);
    EXPECT_NEAR(real(yard.velocity(body).y), speed - g / 2, 1e-3);
    yard.run(10);
    EXPECT_NEAR(yard.height(body), 2.2, 0.001) << speed;
  }
}

TEST(OneWay, DropsABodyThatDidNotClearIt) {
  Yard yard;
  yard.add({.type = BodyType::immovable, .shape = Box{{4, 0.2_fx, 4}}, .position = at(0, 1.9, 0), .one_way = true});
  const BodyId body = yard.add({.velocity = at(0, std::sqrt(2 * g * 2.3), 0)});
  yard.run(2);
  EXPECT_LT(yard.height(body), 0);
}

class Sensors : public ::testing::Test {
 public:
  /// "+" for each entry and "-" for each leave.
  std::string watch(int ticks) {
    std::string seen;
    for (int tick = 0; tick < ticks; ++tick) {
      yard.step();
      for (const SensorEvent& event : yard.sensor_events()) {
        seen += event.sensor != sensor ? "?" : (event.kind == SensorEvent::Kind::entered ? "+" : "-");
      }
    }
    return seen;
  }

  Yard yard;
  BodyId ground = yard.add_ground();
  BodyId sensor =
      yard.add({.type = BodyType::immovable, .shape = Cylinder{1, 2}, .position = {0, 1, 0}, .sensor = true});
};

TEST_F(Sensors, KeepABodyWhileItSleepsAndLoseItWhenItGoes) {
  const BodyId body = yard.add({.position = {0, 4, 0}});
  EXPECT_EQ(watch(180), "+");
  EXPECT_NEAR(yard.height(body), 0.5, 0.001);
  EXPECT_FALSE(yard.is_awake(body));
  EXPECT_EQ(yard.sensed_by(sensor), std::vector{body});
  yard.set_pose(sensor, {.position = {9, 1, 0}});
  EXPECT_EQ(watch(60), "-");
  yard.set_pose(sensor, {.position = {0, 1, 0}});
  EXPECT_EQ(watch(60), "+");
  yard.remove(body);
  EXPECT_EQ(watch(1), "-");
}

TEST_F(Sensors, NoticeABulletButNotOneThatPassesTheirCorner) {
  yard.add({.shape = Sphere{0.01_fx}, .position = {-12, 1, 0}, .velocity = {480, 0, 0}});
  yard.add({.shape = Sphere{0.01_fx}, .position = at(-12, 1, -10.5), .velocity = {300, 0, 300}});
  EXPECT_EQ(watch(6), "+-");
}

TEST_F(Sensors, NoticeAKinematicBodyThatRestsInThem) {
  yard.add({.type = BodyType::kinematic, .position = {5, 1, 0}});
  EXPECT_EQ(watch(5), "");
  yard.set_pose(sensor, {.position = {5, 1, 0}});
  EXPECT_EQ(watch(5), "+");
}

TEST(Redefining, KeepsTheIdAndWakesWhatRestedOnTheBody) {
  Yard yard;
  yard.add_ground();
  const BodyId shelf = yard.add({.type = BodyType::immovable, .position = {0, 3, 0}, .user_id = 77});
  const BodyId load = yard.add({.position = {0, 4, 0}});
  yard.run(2);
  BodyDef changed = yard.definition(shelf);
  changed.type = BodyType::dynamic;
  changed.shape = Cylinder{1, 0.5_fx};
  yard.redefine(shelf, changed);
  yard.run(3);
  EXPECT_EQ(yard.user_id(shelf), 77U);
  EXPECT_NEAR(real(yard.mass(shelf)), 500 * std::numbers::pi, 1e-3);
  EXPECT_NEAR(yard.height(load), 1, 0.001);

  const Hash before = yard.hash();
  changed.shape = Hull{};
  EXPECT_THROW(yard.redefine(shelf, changed), DefinitionError);
  EXPECT_EQ(yard.hash(), before);
}

TEST(Redefining, AFallingBodyMadeStaticStops) {
  Yard yard;
  const BodyId body = yard.add({});
  yard.run(1);
  BodyDef changed = yard.definition(body);
  changed.type = BodyType::immovable;
  yard.redefine(body, changed);
  yard.run(1);
  EXPECT_EQ(yard.position(body), changed.position);
}

TEST(Queries, GiveTheNearestFirstAndRespectTheFilter) {
  Yard yard(space);
  const BodyId far = yard.add({.type = BodyType::immovable, .position = {8, 0, 0}, .layers = 0b10});
  const BodyId near =
      yard.add({.shape = Compound{{{Sphere{}, {0, 0, 0}}, {Sphere{}, {-2, 0, 0}}}}, .position = {5, 0, 0}});
  const BodyId twin = yard.add({.position = {8, 0, 0}});
  const BodyId sensor = yard.add({.type = BodyType::immovable, .position = {1, 0, 0}, .sensor = true});
  std::vector<BodyId> order;
  for (const Hit& hit : yard.cast_ray_all({}, {10, 0, 0})) {
    order.push_back(hit.body);
  }
  EXPECT_EQ(order, (std::vector{near, far, twin}));
  EXPECT_LT(distance(yard.cast_ray({}, {10, 0, 0})->point, at(2.5, 0, 0)), 1e-7);
  EXPECT_EQ(yard.cast_ray({}, {10, 0, 0}, {.mask = 0b10})->body, far);
  EXPECT_EQ(yard.cast_ray({}, {10, 0, 0}, {.mask = 0b1, .except = near})->body, twin);
  EXPECT_EQ(yard.cast_ray({}, {10, 0, 0}, {.sensors = true})->body, sensor);
  EXPECT_EQ(yard.cast_ray({5, 0, 0}, {0, 9, 0})->fraction, 0);
  EXPECT_TRUE(yard.near_point({4, 0, 0}).empty());
  const auto around = yard.near_point({6, 0, 0}, 2);
  ASSERT_EQ(around.size(), 3U);
  EXPECT_EQ(around[0].distance, 0.5_fx);
  EXPECT_EQ(around[2].body, twin);
  EXPECT_THROW(static_cast<void>(yard.cast_ray({}, {2'000'000, 0, 0})), DefinitionError);
}

TEST(Queries, RaysFindNoCracksAndAShapeSlidesOnWhatItTouches) {
  Yard yard;
  yard.add({.type = BodyType::immovable, .shape = HeightField{std::vector<Fixed>(121), 11, 1}});
  for (int x = -4; x <= 4; ++x) {
    const auto hit = yard.cast_ray({x, 3, x}, {0, -4, 0});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(real(hit->fraction), 0.75, 1e-8);
    EXPECT_EQ(hit->normal, (Vector3{0, 1, 0}));
  }
  EXPECT_EQ(yard.cast_shape(Sphere{}, {at(0.3, 0.5, 0.1)}, {0, -1, 0})->fraction, 0);
  EXPECT_FALSE(yard.cast_shape(Sphere{}, {at(0.3, 0.5, 0.1)}, {0, 1, 0}));
  EXPECT_FALSE(yard.cast_shape(Sphere{}, {at(0.3, 0.5, 0.1)}, {4, 0, 0}));
  EXPECT_FALSE(yard.cast_shape(Box{}, {at(0.3, 0.5, 0.1)}, {4, 0, 1}));
}

}  // namespace
}  // namespace pawl::testing
