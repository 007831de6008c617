// Marks, pickups, noises, rounds, and what frames show of them.
#include <gtest/gtest.h>

#include <algorithm>

#include "arena/pickups.hpp"
#include "arena/ring.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

/// Player a starts at the origin, and b far away. A pickup of each kind lies along x, at 3 m, 6 m and so on.
World shop() {
  World world = floor_with({{}, {0, 0, -30}});
  Fixed x;
  for (const char* word : {"rifle", "shotgun", "grenades", "ammunition", "life", "armour", "key"}) {
    add_mark(world, word, {{x += 3, 0, 0}});
  }
  add_water(world, {.min = {50, -2, 50}, .max = {60, 0, 60}});
  return world;
}

void visit(Ring& ring, Pickup::Kind kind) {
  ring.put(0, {3 * (static_cast<int>(kind) + 1), 0, 0});
  ring.wait(1);
}

bool shows(const Frame& frame, Effect::Kind kind) {
  return std::ranges::count(frame.effects, kind, &Effect::kind) == 1;
}

/// Of the loudest noise while player a follows the orders.
double loudness(Ring& ring, const Orders& orders, int ticks) {
  Fixed loudest;
  for (int tick = 0; tick < ticks; ++tick) {
    ring.play(orders);
    for (const Noise& noise : ring.battle().noises) {
      loudest = std::max(loudest, noise.loudness);
    }
  }
  return real(loudest);
}

/// Player a shoots b dead.
void score_a_kill(Ring& ring) {
  ring.put(0, ring.feet(1) + Vector3{0, 0, 2});
  ring.play({.aim = Aim{.pitch = -0.2_fx}, .strike = true, .weapon = Weapon::shotgun});
  ring.wait(1);
}

TEST(ArenaMarks, ASceneWithNoneIsLeftToThePhysics) {
  World alone = shipped("harbour");
  Simulation simulation(alone, Arena{});
  for (int tick = 0; tick < 60; ++tick) {
    alone.step();
    simulation.step({});
  }
  EXPECT_EQ(simulation.world().hash(), alone.hash());
  Frame plain;
  Frame shown;
  alone.present(plain);
  simulation.present(shown);
  EXPECT_TRUE(shown == plain);
}

TEST(ArenaMarks, AreNeverSeenAndAMisspeltOneIsNamed) {
  World world = floor_with();
  add_mark(world, "life.upstairs", {{1, 0, 0}, {2, 0, 0}});
  add_mark(world, "rifel", {{}});
  Simulation simulation(world, Arena{});
  for (int tick = 0; tick < 2; ++tick) {
    Frame frame;
    simulation.present(frame);
    EXPECT_EQ(frame.items.size(), 1U + 2 * 2) << "the floor, and two pickups on their pads";
    EXPECT_EQ(frame.text, std::vector<std::string>{"The scene has an unknown mark: arena.rifel"});
    simulation.step({});
  }
}

TEST(ArenaPickups, ArmAPlayerWhoStartsWithTheSword) {
  Ring ring(shop());
  ring.play({.weapon = Weapon::rifle});
  visit(ring, Pickup::Kind::ammunition);
  EXPECT_EQ(ring.frame().players[0].status, "Sword, grenades 1");
  visit(ring, Pickup::Kind::rifle);
  EXPECT_TRUE(shows(ring.frame(), Effect::Kind::pickup));
  EXPECT_EQ(ring.frame().players[0].status, "Rifle 24, grenades 1");
  for (const auto kind :
       {Pickup::Kind::shotgun, Pickup::Kind::grenades, Pickup::Kind::ammunition, Pickup::Kind::armour}) {
    visit(ring, kind);
  }
  EXPECT_EQ(ring.frame().players[0].status, "Rifle 48, grenades 3, armour");
  ring.play({.next_weapon = true});
  EXPECT_EQ(ring.frame().players[0].status, "Shotgun 12, grenades 3, armour");
}

TEST(ArenaPickups, ARifleFiresFourShotsASecondUntilItIsEmpty) {
  Ring ring(shop());
  visit(ring, Pickup::Kind::rifle);
  ring.play({.aim = Aim{}, .attack = true}, 5 * 60);
  EXPECT_EQ(ring.fighter().rifle.shots, 4);
  ring.play({.aim = Aim{}, .attack = true}, 60);
  EXPECT_EQ(ring.fighter().weapon, Weapon::sword);
}

TEST(ArenaPickups, LifeIsLeftByTheHealthyAndComesBackAfterFifteenSeconds) {
  Ring ring(shop());
  visit(ring, Pickup::Kind::life);
  damage(ring.world(), ring.fighter().body, 80);
  ring.wait(2);
  EXPECT_EQ(ring.fighter().life, 70);
  ring.wait(15 * 60 - 1);
  EXPECT_EQ(ring.fighter().life, 70);
  ring.wait(1);
  EXPECT_EQ(ring.fighter().life, 100);
}

TEST(ArenaWeather, TheKeyFreezesAndMeltsButNotTwiceInThreeSeconds) {
  Ring ring(shop());
  ring.play({.weather = true}, 180);
  EXPECT_TRUE(ring.frame().waters.at(0).frozen);
  ring.play({.weather = true});
  EXPECT_FALSE(is_frosty(ring.world()));
  EXPECT_EQ(ring.frame().text.back(), "The ice has melted");
  visit(ring, Pickup::Kind::key);
  EXPECT_TRUE(is_frosty(ring.world()));
}

TEST(ArenaNoises, EachHasItsLoudness) {
  constexpr Orders walking{.velocity = {0, 0, -walk_speed}, .aim = Aim{}};
  Ring ring(floor_with({{0, 0, 30}}));
  EXPECT_EQ(loudness(ring, walking, 60), 0);
  EXPECT_EQ(loudness(ring, {.velocity = {0, 0, -run_speed}, .aim = Aim{}}, 60), 1.5);
  ring.wait(30);
  ring.world().add({.name = "puddle.1",
                    .type = BodyType::immovable,
                    .shape = Cylinder{2, 0.04_fx},
                    .position = ring.feet() - Vector3{0, 0, 3}});
  EXPECT_EQ(loudness(ring, walking, 90), 1);
  add_water(ring.world(), {.min = ring.feet() - Vector3{2, 1, 4}, .max = ring.feet() + Vector3{2, 0.05_fx, 0}});
  EXPECT_EQ(loudness(ring, walking, 90), 1);
  ring.world().add({.name = "can",
                    .shape = Cylinder{0.09_fx, 0.26_fx},
                    .position = ring.feet() + Vector3{0, 0.13_fx, -1},
                    .mass = 0.5_fx});
  EXPECT_EQ(loudness(ring, walking, 30), 1.5);
  EXPECT_EQ(loudness(ring, {.strike = true, .weapon = Weapon::sword}, 30), 2);
  EXPECT_EQ(loudness(ring, {.strike = true, .weapon = Weapon::rifle}, 1), 5);
}

TEST(ArenaNoises, ADoorIsHeardOnceAsItSetsOff) {
  World world = floor_with({{}});
  const BodyId door = world.add({.name = "door", .type = BodyType::kinematic, .position = {3, 1, 0}});
  set_path(world, door, {.points = {{Vector3{3, 9, 0}}}, .start = std::nullopt});
  Ring ring(world);
  start_path(ring.world(), door);
  EXPECT_NEAR(loudness(ring, {}, 2), 1.2, 1e-9);
  EXPECT_EQ(loudness(ring, {}, 60), 0);
}

TEST(ArenaRounds, TwentyKillsWinAndTheNextStartsAfterABreak) {
  Ring ring(floor_with({{}, {10, 0, 0}}), 2);
  for (int kill = 0; kill < 20; ++kill) {
    EXPECT_FALSE(ring.battle().round.over);
    score_a_kill(ring);
    ring.wait(301);
  }
  EXPECT_EQ(ring.frame().players[0].score, 20);
  EXPECT_EQ(ring.frame().text.front(), "a wins round 1");
  score_a_kill(ring);
  EXPECT_TRUE(ring.lives(1)) << "nobody is hurt in the break";
  ring.wait(60);
  EXPECT_EQ(ring.frame().players[0].score, 0);
  EXPECT_EQ(ring.frame().text, std::vector<std::string>{"Round 2, first to 20, 5:00"});
}

TEST(ArenaRounds, AfterFiveMinutesTheFirstToLeadWinsAndTheLevelIsRestored) {
  World start = floor_with({{}, {10, 0, 0}});
  start.add({.name = "arena.bounds", .type = BodyType::immovable, .shape = Box{{80, 80, 80}}, .sensor = true});
  const BodyId crate = start.add({.position = {20, 0.5_fx, 20}});
  const BodyId pane =
      start.add({.name = "pane", .type = BodyType::immovable, .position = {-20, 3, 0}, .material = Material::glass});
  set_health(start, pane, {.health = 15, .shatter = ShatterDef{}});
  add_water(start, {.min = {50, -2, 50}, .max = {60, 0, 60}});
  Ring ring(start, 2);
  ring.world().set_velocity(crate, {5, 0, 0});
  damage(ring.world(), pane, 15);
  ring.play({.weather = true});
  ring.wait(300 * 60);
  EXPECT_EQ(ring.frame().text.front(), "Round 1: the next to lead wins");
  score_a_kill(ring);
  EXPECT_TRUE(ring.battle().round.over);
  ring.simulation = Simulation::load(ring.simulation.save(), Arena{});
  ring.wait(6 * 60);
  EXPECT_LT(real(length(ring.at(crate) - Vector3{20, 0.5_fx, 20})), 0.01);
  EXPECT_EQ(health(ring.world(), ring.world().find("pane").value_or(pane)), Fixed(15));
  EXPECT_FALSE(is_frosty(ring.world()));
}

TEST(ArenaRounds, WhoeverTakesASeatInMidRoundIsShieldedAndInheritsNothing) {
  Ring ring(floor_with({{}, {10, 0, 0}}), 2);
  score_a_kill(ring);
  ASSERT_EQ(ring.fighter().score, 1);
  ring.simulation.step({.changes = {{.kind = SeatChange::Kind::left}, {.name = "c"}}});
  EXPECT_EQ(ring.fighter().score, 0);
  EXPECT_EQ(ring.frame().text.size(), 1U) << "the kill is no longer shown";
  for (const int life : {100, 90}) {
    damage(ring.world(), ring.fighter().body, 10);
    ring.wait(120);
    EXPECT_EQ(ring.fighter().life, life);
  }
}

TEST(ArenaFrames, AFigureIsAsTallAsItsFighterAndSwingsItsLegs) {
  Ring ring(floor_with({{}, {10, 0, 0}}), 2);
  ring.play({.velocity = {0, 0, -run_speed}, .aim = Aim{}}, 10);
  const Frame frame = ring.frame();
  const Item& trunk = *frame.find(frame.players[0].item);
  EXPECT_NEAR(real(bounds_of(trunk.look.shape).min.y), 0, 1e-6);
  EXPECT_NEAR(real(bounds_of(trunk.look.shape).max.y), 1.8, 1e-6);
  EXPECT_NE(trunk.look.tint, frame.find(frame.players[1].item)->look.tint);
  const auto is_swung = [](const Item& item) { return rotate(item.pose.rotation, up).y < 0.9_fx; };
  EXPECT_EQ(std::ranges::count_if(frame.items, is_swung), 2);
}

TEST(ArenaFrames, AShotShowsItsFlashItsMarkAndItsWound) {
  Ring ring(floor_with({{}, {0, 0, -3}}), 2);
  ring.play({.aim = Aim{}, .strike = true});
  const Frame frame = ring.frame();
  EXPECT_TRUE(shows(frame, Effect::Kind::gunfire));
  const auto shot = std::ranges::find(frame.effects, Effect::Kind::shot, &Effect::kind);
  ASSERT_NE(shot, frame.effects.end());
  EXPECT_NEAR(real(shot->direction.z), -1, 1e-6);
  const Spot spot = shot->spot.value_or(Spot{});
  ASSERT_EQ(spot.item, frame.players[1].item);
  EXPECT_LT(real(length(transform(frame.find(spot.item)->pose, spot.point) - shot->position)), 1e-6);
  ring.wait(1);
  EXPECT_TRUE(shows(ring.frame(), Effect::Kind::hurt));
  EXPECT_EQ(ring.frame().players[1].life, 0.75_fx);
}

TEST(ArenaState, ASnapshotWithAnUnknownWeaponIsRefused) {
  Battle battle;
  battle.fighters.emplace_back().id = FighterId{0};
  Bytes bytes = pack(battle);
  EXPECT_NO_THROW(unpack<Battle>(bytes));
  battle.fighters[0].weapon = Weapon::rifle;
  *std::ranges::mismatch(bytes, pack(battle)).in1 = 3;
  EXPECT_THROW(unpack<Battle>(bytes), InputError);
}

}  // namespace
}  // namespace pawl::arena
