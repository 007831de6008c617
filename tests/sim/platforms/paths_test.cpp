#include <gtest/gtest.h>

#include "pawl/sim/character.hpp"
#include "pawl/sim/platform.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using Mode = PathDef::Mode;

constexpr std::optional<Fixed> until_told = std::nullopt;

/// A deck whose top is at its origin.
BodyId add_deck(World& world, const PathDef& path, const Vector3& position = {}) {
  const Compound deck{{Part{.shape = Box{{4, 0.5_fx, 4}}, .position = {0, -0.25_fx, 0}}}};
  const BodyId body = world.add({.type = BodyType::kinematic, .shape = deck, .position = position});
  set_path(world, body, path);
  return body;
}

Waypoint floor_at(double height, std::optional<Fixed> wait = Fixed()) {
  return {.position = at(0, height, 0), .wait = wait};
}

/// Each pair is a time, and the height that the body must have then.
void expect_heights(Yard& yard, BodyId body, std::initializer_list<std::pair<double, double>> timetable) {
  for (const auto& [seconds, height] : timetable) {
    yard.run(seconds - static_cast<double>(yard.tick()) / yard.definition().tick_rate);
    EXPECT_NEAR(yard.height(body), height, 1e-7) << "at " << seconds << " s";
  }
}

TEST(Paths, AreFollowedAtConstantSpeedAndEndExactly) {
  for (const std::uint32_t tick_rate : {10U, 60U, 1000U}) {
    for (const Vector3& origin : {Vector3{}, Vector3{900'000, -900'000, 900'000}}) {
      Yard yard({.tick_rate = tick_rate});
      const Vector3 end = origin + at(0.77, 1.3, 0);
      const BodyId lift = add_deck(
          yard, {.points = {{origin}, {origin + at(0.77, 0, 0)}, {end}}, .speed = 0.9_fx, .start = 0.5_fx}, origin);

      yard.run(0.5);
      EXPECT_EQ(yard.position(lift), origin);
      yard.run(1);
      EXPECT_LT(distance(yard.position(lift), origin + at(0.77, 0.13, 0)), 1e-8);
      EXPECT_LT(distance(yard.velocity(lift), at(0, 0.9, 0)), 1e-6);
      yard.run(1.5);
      EXPECT_EQ(yard.position(lift), end);
      EXPECT_EQ(path_state(yard, lift), PathState::idle);
    }
  }
}

TEST(Paths, AShuttleHasItsOwnSpeedAndWaitAtEachEnd) {
  Yard yard;
  const BodyId lift = add_deck(
      yard, {.points = {floor_at(0, 3), floor_at(4, 1)}, .speed = 2, .return_speed = 1, .mode = Mode::shuttle});

  expect_heights(yard, lift, {{1, 2}, {2, 4}, {3, 4}, {4, 3}, {7, 0}, {10, 0}, {11, 2}});
}

TEST(Paths, ALoopKeepsTimeForAnHour) {
  Yard yard({.tick_rate = 20});
  const BodyId car =
      add_deck(yard, {.points = {{at(0.3, 0, 0)}, {at(0.3, 0.4, 0)}}, .speed = 0.7_fx, .mode = Mode::loop});

  // 2,100 laps of a triangle of 1.2 m, whose corners fall between ticks, and then 0.35 m.
  yard.run(3600.5);

  EXPECT_LT(distance(yard.position(car), at(0.3, 0.05, 0)), 1e-5);
}

TEST(Paths, ADoorTurnsAboutItsPivotAndShutsExactly) {
  Yard yard;
  const Vector3 shut = at(0.5, 1, 0);
  const BodyId door = yard.add({.type = BodyType::kinematic, .shape = Box{{1, 2, 0.1_fx}}, .position = shut});
  set_path(yard, door,
           {.points = {{.turn = {0, pi / 2, 0}, .wait = 1}},
            .turn_speed = pi / 2,
            .return_turn_speed = pi / 4,
            .mode = Mode::round_trip,
            .pivot = at(-0.5, 0, 0)});

  yard.run(0.5);
  EXPECT_LT(distance(yard.position(door), at(std::sqrt(0.125), 1, -std::sqrt(0.125))), 1e-7);
  EXPECT_LT(distance(yard.angular_velocity(door), {0, pi / 2, 0}), 1e-6);
  yard.run(1.5);
  EXPECT_LT(distance(yard.position(door), at(0, 1, -0.5)), 1e-7);
  yard.run(2.1);
  EXPECT_LT(distance(yard.position(door), shut), 1e-8);
  EXPECT_FALSE(yard.is_awake(door));
}

TEST(Paths, ATurntableMakesWholeTurnsAndCarriesItsLoadByFriction) {
  Yard yard;
  const BodyId table = add_deck(yard, {.points = {{.turn = {0, 2 * pi, 0}}}, .turn_speed = pi / 4, .mode = Mode::loop});
  const BodyId crate = yard.add({.shape = cube(0.4), .position = at(1, 0.2, 0)});

  yard.run(18);

  EXPECT_LT(distance(rotate(yard.pose(table).rotation, {1, 0, 0}), {0, 0, -1}), 1e-6);
  // It slips by v^2 / 2 mu g = 5 cm while it gets up to speed.
  EXPECT_NEAR(distance(yard.position(crate), at(0, 0.2, -1)), 0.052, 0.01);
}

TEST(Paths, StartStopReverseAndToggle) {
  Yard yard;
  const BodyId lift = add_deck(yard, {.points = {floor_at(4)}, .return_speed = 2, .start = until_told});

  reverse_path(yard, lift);
  expect_heights(yard, lift, {{1, 0}});
  start_path(yard, lift);
  expect_heights(yard, lift, {{4, 3}});
  stop_path(yard, lift);
  expect_heights(yard, lift, {{5, 3}});
  reverse_path(yard, lift);
  reverse_path(yard, lift);
  expect_heights(yard, lift, {{6, 1}});
  toggle_path(yard, lift);
  expect_heights(yard, lift, {{7, 2}, {10, 4}});
  toggle_path(yard, lift);
  expect_heights(yard, lift, {{11, 2}, {13, 0}});
  toggle_path(yard, lift);
  expect_heights(yard, lift, {{14, 1}});
}

TEST(Paths, ALiftWaitsAtAFloorUntilItIsCalled) {
  Yard yard;
  const BodyId lift = add_deck(yard, {.points = {floor_at(0), floor_at(1, until_told), floor_at(2)}});

  expect_heights(yard, lift, {{3, 1}});
  start_path(yard, lift);
  expect_heights(yard, lift, {{5, 2}});
  reverse_path(yard, lift);
  expect_heights(yard, lift, {{8, 1}});
  reverse_path(yard, lift);
  expect_heights(yard, lift, {{10, 0}});
}

TEST(Paths, StartingARoundTripAgainHoldsItOpenOrReopensIt) {
  Yard yard;
  const BodyId door = add_deck(yard, {.points = {floor_at(2, 2)}, .mode = Mode::round_trip});

  expect_heights(yard, door, {{3, 2}});
  EXPECT_EQ(path_state(yard, door), PathState::waiting);
  start_path(yard, door);
  expect_heights(yard, door, {{5, 2}, {6, 1}});
  start_path(yard, door);
  expect_heights(yard, door, {{7, 2}, {9, 2}, {11, 0}, {12, 0}});
  start_path(yard, door);
  expect_heights(yard, door, {{13, 1}});
}

TEST(Paths, ALoopRunsBackwardsThroughItsFirstPoint) {
  Yard yard;
  const BodyId car = add_deck(yard, {.points = {{Vector3{3, 0, 0}}, {Vector3{3, 4, 0}}}, .mode = Mode::loop});
  yard.run(1);

  reverse_path(yard, car);

  expect_heights(yard, car, {{2, 0}, {4.5, 2}, {7, 4}, {9, 2}});
}

TEST(Paths, ADisplacedBodyReturnsAtAboutItsOwnSpeed) {
  Yard yard;
  const BodyId lift = add_deck(yard, {.points = {floor_at(1)}});
  yard.run(0.5);

  yard.set_pose(lift, {.position = {3, 1, 0}});
  yard.run(1);

  EXPECT_NEAR(yard.speed(lift), 1.5, 1e-6);
  yard.run(1.2);
  EXPECT_EQ(yard.position(lift), at(0, 1, 0));
}

TEST(Paths, EndWithTheirBodyOrWhenItIsNoLongerKinematic) {
  Yard yard(space);
  const BodyId gone = add_deck(yard, {.points = {floor_at(9)}, .start = until_told});
  const BodyId freed = add_deck(yard, {.points = {{Vector3{20, 1, 0}}}}, {20, 0, 0});
  const BodyId halted = add_deck(yard, {.points = {{Vector3{40, 9, 0}}}}, {40, 0, 0});
  yard.run(0.5);

  yard.remove(gone);
  const BodyId heir = yard.add({.type = BodyType::kinematic});
  BodyDef loose = yard.definition(freed);
  loose.type = BodyType::dynamic;
  yard.redefine(freed, loose);
  remove_path(yard, halted);
  start_path(yard, heir);
  yard.run(2);

  EXPECT_THROW(start_path(yard, gone), InputError);
  EXPECT_EQ(path_state(yard, heir), PathState::none);
  EXPECT_EQ(yard.height(heir), 0);
  EXPECT_NEAR(yard.height(freed), 2.5, 1e-6);
  EXPECT_NEAR(yard.height(halted), 0.5, 1e-6);
}

TEST(Lifts, CarryAStackAndLetItSleepWhileTheyWait) {
  for (const double speed : {0.2, 1.0, 3.0}) {
    Yard yard;
    const BodyId lift = add_deck(yard, {.points = {floor_at(2)}, .speed = fixed(speed), .start = 2});
    const BodyId top = yard.add_tower(3).back();

    yard.run(1.9);
    EXPECT_FALSE(yard.is_awake(lift) || yard.is_awake(top));
    yard.run(3 + 2 / speed);

    EXPECT_LT(distance(yard.position(top), at(0, 4.5, 0)), 0.01) << speed;
    EXPECT_FALSE(yard.is_awake(lift) || yard.is_awake(top));
  }
}

TEST(Lifts, DropAwayFromSleepingCargoWhichFallsFreely) {
  for (const double speed : {3.0, 20.0, 200.0}) {
    for (const Shape& shape : {Shape(cube(1)), Shape(Sphere{})}) {
      Yard yard;
      add_deck(yard, {.points = {floor_at(-500)}, .speed = fixed(speed), .start = 2});
      const BodyId cargo = yard.add({.shape = shape, .position = at(0, 0.5, 0)});

      yard.run(2.3);

      EXPECT_NEAR(0.5 - yard.height(cargo), g * 0.3 * 0.3 / 2, 0.002) << speed;
    }
  }
}

TEST(Lifts, CarryACharacterSideways) {
  Yard yard;
  add_deck(yard, {.points = {{Vector3{4, 0, 3}}}, .start = 1});
  const BodyId rider = add_character(yard, {});

  yard.run(7);

  EXPECT_LT(distance(yard.position(rider), {4, 0, 3}), 0.03);
}

TEST(Conveyors, BringALoadUpToSpeedByFriction) {
  for (const double speed : {0.5, 3.0}) {
    Yard yard;
    yard.add({.type = BodyType::immovable,
              .shape = Box{{40, 2, 4}},
              .position = {0, -1, 0},
              .friction = 0.5_fx,
              .surface_velocity = at(speed, 0, 0)});
    const BodyId slab = yard.add({.shape = Box{at(1, 0.4, 1)}, .position = at(0, 0.2, 0), .friction = 0.5_fx});

    yard.run(3);

    EXPECT_NEAR(real(yard.position(slab).x), 3 * speed - speed * speed / g, 0.01);
    EXPECT_NEAR(yard.speed(slab), speed, 0.001);
  }
}

TEST(Conveyors, AddTheirSpeedToThatOfTheirPath) {
  Yard yard;
  const BodyId belt = yard.add(
      {.type = BodyType::kinematic, .shape = Box{{20, 2, 4}}, .position = {0, -1, 0}, .surface_velocity = {1, 0, 0}});
  set_path(yard, belt, {.points = {{Vector3{0, -1, 9}}}, .speed = 0.5_fx});
  const BodyId crate = yard.add_tower(1)[0];

  yard.run(2);

  EXPECT_LT(distance(yard.velocity(crate), at(1, 0, 0.5)), 0.001);
}

TEST(Paths, RefuseWhatCannotBeFollowed) {
  const auto refused_key = [](const PathDef& path) -> std::string {
    try {
      World world;
      add_deck(world, path);
    } catch (const DefinitionError& error) {
      return error.key();
    }
    return "nothing";
  };
  EXPECT_EQ(refused_key({}), "points");
  EXPECT_EQ(refused_key({.points = {floor_at(2e6)}}), "points");
  EXPECT_EQ(refused_key({.points = {floor_at(0)}, .mode = Mode::loop}), "points");
  EXPECT_EQ(refused_key({.points = {floor_at(9000)}, .speed = 0.001_fx}), "points");
  EXPECT_EQ(refused_key({.points = {floor_at(1)}, .speed = 0}), "speed");
  EXPECT_EQ(refused_key({.points = {floor_at(1)}, .return_speed = 501}), "return_speed");
  EXPECT_EQ(refused_key({.points = {{.turn = {0, 1, 0}}}, .turn_speed = 9, .pivot = {99, 0, 0}}), "turn_speed");
  EXPECT_EQ(refused_key({.points = {floor_at(1, -1)}}), "wait");
  EXPECT_EQ(refused_key({.points = {floor_at(1)}, .start = -1}), "start");
  EXPECT_EQ(refused_key({.points = {floor_at(0)}}), "nothing");
}

TEST(Paths, ResumeAtEveryTick) {
  Yard yard;
  int place = 0;
  for (const Mode mode : {Mode::once, Mode::round_trip, Mode::shuttle, Mode::loop}) {
    const Vector3 start{10 * place++, 0, 0};
    const Waypoint end{.position = start + at(0, 0.31, 0), .turn = {0, 0.2_fx, 0}, .wait = 0.11_fx};
    const BodyId lift = add_deck(yard, {.points = {end}, .return_speed = 2, .start = 0.1_fx, .mode = mode}, start);
    yard.add({.position = start + at(0, 0.5, 0)});
    yard.schedule({.tick = 50, .kind = Action::Kind::toggle, .body = lift});
    yard.schedule({.tick = 60, .kind = Action::Kind::stop, .body = lift});
    yard.schedule({.tick = 65, .kind = Action::Kind::start, .body = lift});
    yard.schedule({.tick = 80, .kind = Action::Kind::remove, .body = lift});
  }
  expect_resumable(yard, 90);
}

}  // namespace
}  // namespace pawl::testing
