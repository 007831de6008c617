#include <gmock/gmock.h>

#include <cmath>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/scene.hpp"
#include "pawl/sim/teleporter.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Range : public Yard {
 public:
  using Yard::Yard;

  [[nodiscard]] Vector3 place(ProjectileId shot) const { return projectile_state(*this, shot).position; }
  [[nodiscard]] Vector3 pace(ProjectileId shot) const { return projectile_state(*this, shot).velocity; }
  [[nodiscard]] bool rests(ProjectileId shot) const { return projectile_state(*this, shot).at_rest; }

  std::vector<ProjectileEvent> hits_in(int ticks) {
    std::vector<ProjectileEvent> hits;
    for (int tick = 0; tick < ticks; ++tick) {
      step();
      hits.insert(hits.end(), projectile_events(*this).begin(), projectile_events(*this).end());
    }
    return hits;
  }
};

HeightField flat_field() { return {std::vector<Fixed>(std::size_t{81} * 81), 81, 0.5_fx}; }

Mesh square_mesh() { return {{{-5, 0, -5}, {5, 0, -5}, {5, 0, 5}, {-5, 0, 5}}, {{0, 2, 1}, {0, 3, 2}}}; }

TEST(Projectile, FollowsTheClosedFormWithDragAndWindAtAnyTickRateAndPlace) {
  for (const std::uint32_t tick_rate : {60U, 1000U}) {
    Range range({.tick_rate = tick_rate});
    const Vector3 start{900'000, 100, -900'000};
    const ProjectileId shot = launch(
        range,
        {.position = start, .velocity = {200, 0, 0}, .drag = 0.3_fx, .wind = {0, 0, 5}, .integrator = Integrator::rk4});
    range.run(4);
    const double decay = (1 - std::exp(-0.3 * 4)) / 0.3;
    EXPECT_LT(distance(range.place(shot) - start, at(200 * decay, g / 0.3 * (decay - 4), 5 * (4 - decay))), 1e-6);
  }
}

TEST(Projectile, AppearsAfterItsDelayAndIsGoneAfterItsLifetime) {
  Range range(space);
  const ProjectileId shot = launch(range, {.name = "shot", .velocity = {3, 0, 0}, .delay = 0.5_fx, .lifetime = 1});
  range.run(0.49);
  EXPECT_TRUE(range.markers().empty());
  range.step();
  ASSERT_EQ(range.markers().size(), 1U);
  EXPECT_EQ(range.markers()[0].pose.position, Vector3{});
  range.run(1);
  EXPECT_LT(distance(range.place(shot), {3, 0, 0}), 1e-7);
  range.step();
  EXPECT_FALSE(contains(range, shot));
  EXPECT_THROW(remove_projectile(range, shot), InputError);
}

TEST(Projectile, BouncesToTheSquareOfItsRestitution) {
  Range range;
  range.add_ground();
  const ProjectileId ball = launch(range, {.position = {0, 5.1_fx, 0}, .radius = 0.1_fx, .restitution = 0.8_fx});
  range.run(1.2);
  double top = 0;
  for (int tick = 0; tick < 60; ++tick) {
    range.step();
    top = std::max(top, real(range.place(ball).y) - 0.1);
  }
  EXPECT_NEAR(top, 5 * 0.64, 0.002);
}

TEST(Projectile, NeverPassesAThinShape) {
  const Outline square{{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};
  for (const Shape& shape : std::vector<Shape>{Box{{10, 0.001_fx, 10}}, Polygon{square}, square_mesh(), flat_field(),
                                               Cylinder{5, 0.002_fx}}) {
    Range range(space);
    const Quaternion tilt = turned({1, 2, 3}, 50);
    range.add({.type = BodyType::immovable, .shape = shape, .rotation = tilt});
    for (int shot = 0; shot < 100; ++shot) {
      const Vector3 aim = at(shot % 5 * 0.5, 0, shot % 7 * 0.25);
      const Vector3 way = normalized(at(std::sin(shot) * 3, -1, std::cos(shot)));
      launch(range, {.position = rotate(tilt, aim - way * fixed(1 + shot * 0.1)),
                     .velocity = rotate(tilt, way * 499),
                     .radius = 0.0005_fx,
                     .restitution = 0.5_fx});
    }
    EXPECT_EQ(range.hits_in(5).size(), 100U) << shape.index();
    for (const ProjectileState& shot : projectiles(range)) {
      EXPECT_GT(rotate(inverse(tilt), shot.position).y, 0) << shape.index();
    }
  }
}

TEST(Projectile, IsStruckByAFastPlateAndLeavesAtTwiceItsSpeed) {
  Range range(space);
  range.add({.type = BodyType::kinematic, .shape = Box{{0.002_fx, 2, 2}}, .velocity = {100, 0, 0}});
  const ProjectileId ball = launch(range, {.position = {4, 0, 0}, .restitution = 1});
  range.run(0.1);
  EXPECT_LT(distance(range.pace(ball), {200, 0, 0}), 1e-6);
  EXPECT_NEAR(real(range.place(ball).x), 4 + 200 * (0.1 - 3.989 / 100), 0.001);
}

TEST(Projectile, IsStruckByASpinningBlade) {
  Range range(space);
  range.add({.type = BodyType::kinematic, .shape = Box{{4, 1, 0.002_fx}}, .angular_velocity = {0, 40, 0}});
  const ProjectileId ball = launch(range, {.position = {0, 0, -1}, .restitution = 1, .friction = 0});
  EXPECT_EQ(range.hits_in(3).size(), 1U);
  EXPECT_NEAR(real(length(range.pace(ball))), 80, 0.5);
}

TEST(Projectile, PassesCloseByASpinningBallAtFullSpeed) {
  Range range(space);
  range.add({.shape = Sphere{0.5_fx}, .angular_velocity = {0, 0, 30}});
  for (const Fixed side : {-0.52_fx, 0.52_fx}) {
    launch(range, {.position = {-4, side, 0}, .velocity = {490, 0, 0}});
  }
  const ProjectileId hitting = launch(range, {.position = {-4, 0.49_fx, 0}, .velocity = {490, 0, 0}});
  const auto hits = range.hits_in(2);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].projectile, hitting);
}

TEST(Projectile, ThatStopsSharesItsMomentumAndIsGone) {
  Range range({.gravity = {}});
  const BodyId block = range.add({.mass = 2});
  range.run(1);
  ASSERT_FALSE(range.is_awake(block));
  const ProjectileId shot = launch(range, {.position = {-2, 0, 0},
                                           .velocity = {300, 0, 0},
                                           .mass = 0.02_fx,
                                           .on_hit = OnHit::stop,
                                           .damage = 7,
                                           .user_id = 9});
  const auto hits = range.hits_in(1);
  EXPECT_NEAR(range.speed(block), 0.02 * 300 / 2.02, 1e-6);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(std::tuple(hits[0].body, hits[0].speed, hits[0].damage, hits[0].user_id), std::tuple(block, 300, 7, 9U));
  EXPECT_LT(distance(hits[0].point, at(-0.5, 0, 0)), 1e-5);
  Frame frame;
  range.present(frame);
  ASSERT_EQ(frame.effects.size(), 1U);
  EXPECT_NEAR(real(frame.find(frame.effects[0].source)->pose.position.x), -0.51, 1e-5);
  range.step();
  EXPECT_FALSE(contains(range, shot));
}

TEST(Projectile, AnElasticHitOffCentreKeepsMomentumAndEnergy) {
  for (const double mass : {0.01, 1.0, 100.0}) {
    Range range(space);
    const BodyId block = range.add({.mass = 6});
    const ProjectileId shot = launch(
        range,
        {.position = at(-0.6, 0.3, 0), .velocity = {10, 0, 0}, .mass = scaled(mass), .restitution = 1, .friction = 0});
    range.step();
    const double own = real(range.pace(shot).x);
    const double spin = real(range.angular_velocity(block).z);
    EXPECT_NEAR(mass * own + 6 * range.speed(block), mass * 10, mass * 1e-6);
    EXPECT_NEAR(spin, -0.3 * mass * (10 - own), 1e-5);
    EXPECT_NEAR(mass * own * own + 6 * std::pow(range.speed(block), 2) + spin * spin, mass * 100, mass * 1e-4);
  }
}

TEST(Projectile, ARicochetKeepsItsShareOfTheDamage) {
  Range range(space);
  for (const int x : {-2, 2}) {
    range.add({.type = BodyType::immovable, .position = {x, 0, 0}});
  }
  launch(range, {.velocity = {40, 0, 0}, .restitution = 0.5_fx, .damage = 100});
  const auto hits = range.hits_in(15);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_NEAR(real(hits[1].damage), 25, 1e-6);
}

TEST(Projectile, PassesItsShooterSensorsOtherLayersAndOneWayBodiesFromBelow) {
  Range range(space);
  const BodyId shooter = range.add({});
  range.add({.type = BodyType::immovable, .position = {0, 2, 0}, .sensor = true});
  range.add({.type = BodyType::immovable, .position = {0, 4, 0}, .layers = 2});
  const BodyId ledge = range.add({.type = BodyType::immovable, .position = {0, 6, 0}, .one_way = true});
  const BodyId roof = range.add({.type = BodyType::immovable, .position = {0, 8, 0}});
  launch(range, {.velocity = {0, 10, 0}, .restitution = 1, .ignore = shooter, .mask = 1});
  const auto hits = range.hits_in(54);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(std::pair(hits[0].body, hits[1].body), std::pair(roof, ledge));
}

TEST(Projectile, GoesThroughATeleporterWithinATickAndHitsWhatIsBeyond) {
  Range range(space);
  add_teleporter(range, {.position = {2, 0, 0}, .radius = 0.5_fx, .destination = {0, 50, 0}});
  add_teleporter(range, {.position = {0, 50, 0}, .radius = 0.5_fx, .destination = {2, 0, 0}});
  range.add({.type = BodyType::immovable, .position = {4, 0, 0}});
  const BodyId beyond = range.add({.type = BodyType::immovable, .position = {3, 50, 0}});
  launch(range, {.position = {0, 0.2_fx, 0}, .velocity = {480, 0, 0}});
  const auto hits = range.hits_in(1);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].body, beyond);
  EXPECT_LT(distance(hits[0].point, at(2.5, 50.2, 0)), 1e-6);
  Frame frame;
  range.present(frame);
  EXPECT_EQ(std::ranges::count(frame.effects, Effect::Kind::teleport, &Effect::kind), 1);
}

TEST(Projectile, SlidesAsFarAsFrictionSaysOverSeamsAndThenRests) {
  for (const std::uint32_t tick_rate : {20U, 60U, 1000U}) {
    Range range({.tick_rate = tick_rate});
    range.add({.type = BodyType::immovable, .shape = flat_field(), .friction = 0.3_fx});
    const ProjectileId casing =
        launch(range, {.position = at(-5, 0.01, 0.1), .velocity = {6, 0, 0}, .friction = 0.3_fx});
    EXPECT_TRUE(range.hits_in(3 * static_cast<int>(tick_rate)).empty());
    EXPECT_LT(distance(range.place(casing), at(-5 + 36 / (2 * 0.3 * g), 0.01, 0.1)), 0.01) << tick_rate;
    EXPECT_TRUE(range.rests(casing));
  }
}

TEST(Projectile, ComesToRestOnRoughGroundAtAnyTickRate) {
  for (const std::uint32_t tick_rate : {1U, 60U, 240U}) {
    Range range({.tick_rate = tick_rate});
    Random random(tick_rate);
    std::vector<Fixed> heights(std::size_t{61} * 61);
    std::ranges::generate(heights, [&] { return random.between(0, 0.5_fx); });
    range.add({.type = BodyType::immovable, .shape = HeightField{heights, 61}});
    for (int casing = 0; casing < 50; ++casing) {
      launch(range, {.position = {random.between(-5, 5), 2, random.between(-5, 5)},
                     .restitution = 0.4_fx,
                     .friction = random.between(0.1_fx, 0.6_fx)});
    }
    range.run(20);
    for (const ProjectileState& casing : projectiles(range)) {
      EXPECT_TRUE(casing.at_rest) << tick_rate;
      EXPECT_NEAR(real(range.near_point(casing.position, 9).at(0).distance), 0.01, 0.0002) << tick_rate;
    }
  }
}

TEST(Projectile, HoldsOnAGentleSlopeAndSlidesDownASteepOne) {
  for (const double degrees : {25.0, 40.0}) {
    Range range(slope(degrees));
    range.add_ground();
    const ProjectileId casing = launch(range, {.position = {0, 0.01_fx, 0}});
    range.run(2);
    const double angle = in_radians(degrees);
    EXPECT_NEAR(real(range.place(casing).x), 2 * g * std::max(std::sin(angle) - 0.6 * std::cos(angle), 0.0), 0.002);
  }
}

TEST(Projectile, SlidesAlongAGrooveAndComesToRestInItsCorner) {
  Range range(slope(20));
  for (const double side : {-1.0, 1.0}) {
    range.add({.type = BodyType::immovable, .shape = Box{{20, 0.1_fx, 4}}, .rotation = turned({1, 0, 0}, 60 * side)});
  }
  range.add({.type = BodyType::immovable, .position = {4.5_fx, 0, 0}});
  const ProjectileId casing = launch(range, {.position = {0, 0.13_fx, 0}, .friction = 0});
  range.run(1);
  EXPECT_NEAR(real(range.place(casing).x), g * std::sin(in_radians(20)) / 2, 0.02);
  range.run(2);
  EXPECT_LT(distance(range.place(casing), at(3.99, 0.12, 0)), 0.001);
  EXPECT_TRUE(range.rests(casing));
}

TEST(Projectile, LetsTheCrateUnderItSleepAndFallsWhenThatIsGone) {
  Range range;
  range.add_ground();
  const BodyId crate = range.add({.position = {0, 0.5_fx, 0}, .mass = 5});
  const ProjectileId casing = launch(range, {.position = {0.2_fx, 2, 0}, .restitution = 0.4_fx});
  range.run(3);
  EXPECT_TRUE(range.rests(casing));
  EXPECT_FALSE(range.is_awake(crate));
  range.remove(crate);
  range.run(2);
  EXPECT_NEAR(real(range.place(casing).y), 0.01, 0.0002);
}

TEST(Projectile, RidesALiftAndIsSweptAlongByAPusher) {
  Range range;
  range.add_ground();
  range.add({.type = BodyType::kinematic, .shape = Box{{9, 0.01_fx, 9}}, .position = {0, 1, 9}, .velocity = {1, 2, 0}});
  range.add({.type = BodyType::kinematic, .position = {-2, 0.5_fx, 0}, .velocity = {1, 0, 0}});
  const ProjectileId rider = launch(range, {.position = {0, 1.0151_fx, 9}, .velocity = {1, 2, 0}});
  const ProjectileId lying = launch(range, {.position = {0, 0.01_fx, 0}});
  range.run(4);
  EXPECT_LT(distance(range.place(rider), at(4, 9.015, 9)), 0.001);
  EXPECT_LT(distance(range.place(lying), at(2.51, 0.01, 0)), 0.002);
}

TEST(Projectile, StaysAboveAMeshUnderAFallingCrate) {
  Range range;
  range.add({.type = BodyType::immovable, .shape = square_mesh()});
  range.add({.position = {0, 3, 0}});
  const ProjectileId casing = launch(range, {.position = {0.1_fx, 0.005_fx, 0}, .radius = 0.005_fx});
  range.run(4);
  EXPECT_GT(real(range.place(casing).y), 0.004);
}

TEST(Projectile, ResumesFromAnyTick) {
  Range range;
  range.add_ground();
  const BodyId crate = range.add_tower(2)[1];
  range.schedule({.tick = 100, .kind = Action::Kind::remove, .body = crate});
  for (int shot = 0; shot < 10; ++shot) {
    launch(range, {.name = shot % 2 == 0 ? std::to_string(shot) : "",
                   .position = at(-2, 0.3 * shot + 0.1, 0),
                   .velocity = {2 * shot, 1, 0},
                   .drag = 0.2_fx,
                   .integrator = static_cast<Integrator>(shot % 5),
                   .delay = Fixed(shot) / 10,
                   .lifetime = 1.5_fx,
                   .on_hit = shot == 4 ? OnHit::stop : OnHit::bounce,
                   .restitution = 0.3_fx});
  }
  launch(range, {.position = {0, 2.1_fx, 0}});
  expect_resumable(range, 130);
}

TEST(Projectile, MistakesInASceneNameTheLine) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"radius = 0", "s:3: radius must be from 0.0005"},
           {"velocity = [0, 501, 0]", "s:3: velocity must be at most 500"},
           {"drag = 121", "s:3: drag must be at most 120 at this tick rate"},
           {"mass = 0", "s:3: mass must be from"},
           {"lifetime = -1", "s:3: lifetime must be from 0"},
           {"integrator = 'rk5'", "rk4"},
           {"ignore = 'nobody'", "s:3: ignore 'nobody' is the name of no body"},
           {"[[projectile]]\nname = 'shot'", "s:4: name 'shot' is already used on line 2"}}) {
    const std::string scene = "[[projectile]]\nname = 'shot'\n" + text;
    EXPECT_THAT([&] { parse_scene(scene, "s"); }, ThrowsMessage<InputError>(HasSubstr(error)));
  }
}

}  // namespace
}  // namespace pawl::testing
