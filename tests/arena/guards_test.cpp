// Guards are watched from outside, through the real game. The player is fighter 0, and the guard is fighter 1.
#include <gtest/gtest.h>

#include <functional>

#include "arena/ring.hpp"
#include "pawl/sim/light.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/senses.hpp"

namespace pawl::arena {
namespace {

constexpr Vector3 far_corner{35, 0, 35};
constexpr Aim facing_south{.heading = pi};

BodyId add_masonry(World& world, const Vector3& size, const Vector3& position, Material material = Material::brick) {
  return world.add({.type = BodyType::immovable, .shape = Box{size}, .position = position, .material = material});
}

/// A guard with one point stands there, and from the origin it faces -z for four seconds.
World guarded_floor(const std::vector<Vector3>& route = {{}}, const std::string& word = "guard") {
  World world = floor_with({far_corner});
  add_mark(world, word, route);
  return world;
}

/// Whether it turns its head at all.
bool stirs(Ring& ring, int ticks = 12) {
  const Aim before = ring.fighter(1).aim;
  ring.wait(ticks);
  return ring.fighter(1).aim.heading != before.heading;
}

bool notices_player(const World& world, Fixed metres, Fixed degrees = 0) {
  Ring ring(world);
  ring.put(0, direction({.heading = radians(degrees)}) * metres);
  return stirs(ring);
}

/// Gives whether the guard came within a metre and a half of the place in that time.
bool guard_reaches(Ring& ring, const Vector3& place, int seconds) {
  for (int tick = 0; tick < 60 * seconds && length(ring.feet(1) - place) > 1.6_fx; ++tick) {
    ring.wait(1);
  }
  return length(ring.feet(1) - place) <= 1.6_fx;
}

TEST(GuardSight, IsAConeOf160Degrees) {
  for (const int side : {-1, 1}) {
    EXPECT_TRUE(notices_player(guarded_floor(), 10, side * 79.9_fx));
    EXPECT_FALSE(notices_player(guarded_floor(), 10, side * 80.1_fx));
  }
}

TEST(GuardSight, TurnsWithTheGuardAndIsShown) {
  Ring ring(guarded_floor());
  ring.put(0, direction({.heading = radians(169.9_fx)}) * 10);
  EXPECT_FALSE(stirs(ring, 200));
  const SightCone before = ring.frame().sight_cones.at(0);
  EXPECT_EQ(before.id, item_of(ring.fighter(1).body));
  EXPECT_NEAR(real(before.angle), real(radians(160)), 1e-8);
  EXPECT_NEAR(real(before.direction.z), -1, 1e-6);

  // A quarter turn to the left just brings the player in.
  ring.wait(90);
  EXPECT_GT(real(ring.frame().sight_cones.at(0).direction.z), 0.9);
}

TEST(GuardSight, IsBlockedByAWallButNotByAWindow) {
  for (const Material material : {Material::brick, Material::glass}) {
    World world = guarded_floor();
    add_masonry(world, {4, 3, 0.2_fx}, {0, 1.5_fx, -5}, material);
    EXPECT_EQ(notices_player(world, 10), material == Material::glass);
  }
}

TEST(GuardSight, CatchesAHeadAboveAWall) {
  for (const Fixed height : {1.55_fx, 1.65_fx}) {
    World world = guarded_floor();
    add_masonry(world, {4, height, 0.2_fx}, {0, height / 2, -9});
    EXPECT_EQ(notices_player(world, 10), height < eye_height);
  }
}

TEST(GuardSight, Reaches20MetresInTheLightAnd5InTheDark) {
  World world = guarded_floor();
  EXPECT_TRUE(notices_player(world, 19.98_fx));
  EXPECT_FALSE(notices_player(world, 20.02_fx));

  set_senses(world, {.daylight = 0});
  EXPECT_TRUE(notices_player(world, 4.98_fx));
  EXPECT_FALSE(notices_player(world, 5.02_fx));

  add_light(world, {.position = {0, 3, -15}, .brightness = 2});
  EXPECT_TRUE(notices_player(world, 15));
}

struct Racket {
  const char* name;
  /// In the scene's units.
  int earshot;
  /// Of a player who starts at the origin, and moves away from the guard if at all.
  Orders orders;
  std::function<void(World&)> furnish = [](World&) {};
};

std::vector<Racket> rackets() {
  const Orders walk{.velocity = {0, 0, walk_speed}, .aim = facing_south};
  const auto puddle = [](World& world) {
    world.add({.name = "puddle", .type = BodyType::immovable, .shape = Box{{2, 0.02_fx, 8}}});
  };
  const auto door = [](World& world) {
    const BodyId body = world.add({.name = "door", .type = BodyType::kinematic, .position = {2, 1, 0}});
    set_path(world, body, {.points = {{Vector3{2, 1, 3}}}, .start = 1});
  };
  const auto can = [](World& world) {
    world.add({.name = "can", .shape = Cylinder{0.1_fx, 0.5_fx}, .position = {0, 0.25_fx, 2}, .mass = 0.5_fx});
  };
  return {{"puddle", 20, walk, puddle},
          {"door", 24, {}, door},
          {"can", 30, walk, can},
          {"running", 30, {.velocity = {0, 0, run_speed}, .aim = facing_south}},
          {"sword", 40, {.aim = facing_south, .attack = true, .weapon = Weapon::sword}},
          {"gun", 100, {.aim = facing_south, .attack = true}}};
}

/// Plays until the first noise, and gives its place.
Vector3 make_racket(Ring& ring, const Racket& racket) {
  for (int tick = 0; tick < 120 && ring.battle().noises.empty(); ++tick) {
    ring.play(racket.orders);
  }
  return ring.battle().noises.at(0).position;
}

/// A rehearsal shows where the noise will be. The guard then stands with its ear that far off, and its back turned.
bool hears_from(const World& world, const Racket& racket, Fixed metres) {
  Ring ring(world);
  Ring rehearsal = ring;
  const Vector3 noise = make_racket(rehearsal, racket);
  const Fixed rise = eye_height - noise.y;
  ring.put(1, {noise.x, 0, noise.z - sqrt(metres * metres - rise * rise)});
  make_racket(ring, racket);
  return stirs(ring, 7);
}

TEST(GuardHearing, ReachesTheStatedUnitsForEachNoiseAndTwiceThatInAnEchoingZone) {
  for (const Racket& racket : rackets()) {
    for (const auto& [unit, echo] : {std::pair(0.25_fx, 1), std::pair(0.125_fx, 1), std::pair(0.15_fx, 2)}) {
      World world = floor_with({{}});
      add_mark(world, "guard", {{0, 0, 35}});
      set_senses(world, {.metres_per_unit = unit});
      if (echo == 2) {
        add_zone(world, {.kind = Zone::Kind::echo, .min = {-3, 0, -1}, .max = {3, 3, 10}});
      }
      racket.furnish(world);
      const Fixed metres = racket.earshot * unit * echo;

      EXPECT_TRUE(hears_from(world, racket, metres - 0.01_fx)) << racket.name << " " << real(metres);
      EXPECT_FALSE(hears_from(world, racket, metres + 0.01_fx)) << racket.name << " " << real(metres);
    }
  }
}

TEST(GuardHearing, MissesAWalkRightBehindIt) {
  Ring ring(guarded_floor());
  ring.put(0, {-3, 0, 1.5_fx});
  ring.play({.velocity = {walk_speed, 0, 0}, .aim = Aim()}, 90);

  EXPECT_EQ(ring.fighter(1).aim.heading, 0);
}

TEST(Guards, WalkTheirRouteAgainAndAgainRoundWhatIsInTheWay) {
  const std::vector<Vector3> route{{0, 0, 0}, {-8, 0, 0}, {-8, 0, -6}};
  World world = guarded_floor(route);
  world.add({.position = {-4, 0.5_fx, 0}, .mass = 2'000});
  Ring ring(world);

  for (const std::size_t point : {1U, 2U, 0U, 1U}) {
    EXPECT_TRUE(guard_reaches(ring, route[point], 9)) << point;
  }
}

TEST(Guards, GoRoundAWallToLookAtANoiseAndComeBack) {
  World world = guarded_floor();
  add_masonry(world, {8, 3, 0.4_fx}, {0, 1.5_fx, 4});
  Ring ring(world);
  ring.put(0, {0, 0, 8});
  ring.play({.aim = facing_south, .attack = true});
  ring.put(0, far_corner);

  EXPECT_TRUE(guard_reaches(ring, {0, 0, 8}, 10));
  EXPECT_TRUE(guard_reaches(ring, {}, 15));
}

TEST(Guards, OnlyFaceANoiseFromAnotherStorey) {
  World world = guarded_floor({{0, 5, 0}});
  add_masonry(world, {12, 1, 12}, {0, 4.5_fx, 0});
  Ring ring(world);
  ring.put(0, {0, 0, 4});
  ring.play({.aim = facing_south, .attack = true});
  ring.wait(60);

  EXPECT_GT(real(facing_of(ring.fighter(1)).z), 0.9);
  EXPECT_LT(real(length(level(ring.feet(1)))), 0.01);
}

TEST(Guards, ChaseToWhereTheyLastSawAPlayerAndThenGiveUp) {
  Ring ring(guarded_floor());
  ring.put(0, {0, 0, -18});
  ring.wait(20);
  ring.put(0, far_corner);

  EXPECT_TRUE(guard_reaches(ring, {0, 0, -18}, 5));
  EXPECT_TRUE(guard_reaches(ring, {}, 12));
  EXPECT_EQ(ring.fighter(0).life, full_life);
}

TEST(Guards, StopAtALedge) {
  World world;
  add_masonry(world, {10, 10, 10}, {0, -5, 0});
  add_masonry(world, {4, 10, 4}, {0, -5, -19});
  world.add_spawn({0, 0, -19});
  add_mark(world, "boss", {{}});
  Ring ring(world);
  const BodyId boss = ring.fighter(1).body;
  ring.wait(400);

  EXPECT_EQ(ring.fighter(1).body, boss);
  EXPECT_NEAR(real(ring.feet(1).y), 0, 0.01);
}

TEST(Guards, AndTheirBossKillAPlayerWhoStandsInView) {
  for (const char* word : {"guard", "boss"}) {
    Ring ring(guarded_floor({{}}, word));
    ring.put(0, {3, 0, -14});
    ring.wait(40);
    EXPECT_EQ(ring.fighter(0).life, full_life) << word;
    for (int tick = 0; tick < 900 && ring.lives(0); ++tick) {
      ring.wait(1);
    }
    ASSERT_FALSE(ring.battle().kills.empty()) << word;
    EXPECT_EQ(ring.battle().kills[0].killer, ring.fighter(1).id);
  }
}

TEST(Guards, TurnOnAShooterWhomTheyCannotHearAndComeBackAfterDying) {
  World world = guarded_floor({{}, {0, 0, -10}});
  set_senses(world, {.metres_per_unit = 0.01_fx});
  Ring ring(world);
  ring.put(0, {0, 0, 6});
  const auto shoot = [&] {
    const World& now = ring.world();
    ring.play({.aim = aim_at(now, ring.fighter(0), point_of(now, ring.fighter(1), chest_height)), .attack = true});
  };
  shoot();
  ring.wait(40);
  EXPECT_GT(real(facing_of(ring.fighter(1)).z), 0.9);

  for (int tick = 0; tick < 200 && ring.lives(1); ++tick) {
    shoot();
  }
  ASSERT_FALSE(ring.lives(1));
  EXPECT_TRUE(ring.frame().sight_cones.empty());
  ring.put(0, far_corner);
  ring.wait(60 * static_cast<int>(round(guard_respawn_time)) + 1);
  ASSERT_TRUE(ring.lives(1));
  EXPECT_TRUE(guard_reaches(ring, {0, 0, -10}, 8));
}

TEST(Guards, CarryOnFromASnapshotAtAnyTickOfAHunt) {
  Ring ring(guarded_floor({{}, {6, 0, 0}}));
  ring.put(0, {0, 0, -15});
  Simulation loaded = ring.simulation;
  for (int tick = 0; tick < 600; ++tick) {
    if (tick == 100) {
      ring.put(0, far_corner);
    }
    if (tick % 25 == 0) {
      loaded = Simulation::load(ring.simulation.save(), Arena{});
    }
    ring.simulation.step({});
    loaded.step({});
    ASSERT_EQ(loaded.hash(), ring.simulation.hash()) << tick;
  }
}

}  // namespace
}  // namespace pawl::arena
