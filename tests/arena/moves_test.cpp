// Inputs, legs, hands and vehicles.
#include <gtest/gtest.h>

#include <algorithm>

#include "arena/hands.hpp"
#include "arena/ring.hpp"
#include "pawl/sim/trigger.hpp"

namespace pawl::arena {
namespace {

constexpr Orders forwards{.velocity = {0, 0, -walk_speed}, .aim = Aim{}};

/// One player at rest at the origin, facing along -z.
class ArenaPlayer : public testing::Test, public Ring {
 protected:
  ArenaPlayer() : Ring(floor_with()) { play({.aim = Aim{}}); }

  BodyId crate(const Vector3& position, Fixed mass = 10) {
    return world().add({.shape = Box{{0.8_fx, 0.8_fx, 0.8_fx}}, .position = position, .mass = mass});
  }
};

TEST(ArenaInput, FiveBytesKeepTheOrders) {
  const Orders given{.velocity = {3, 0, -4},
                     .aim = Aim{-2.5_fx, 0.4_fx},
                     .attack = true,
                     .lock = true,
                     .kick = true,
                     .weapon = Weapon::shotgun};
  EXPECT_EQ(encode(given).input.size(), 5U);
  const Orders taken = decode(encode(given));
  EXPECT_LT(real(length(taken.velocity - given.velocity)), 0.25);
  EXPECT_NEAR(real(taken.aim.value_or(Aim{}).heading), -2.5, 0.001);
  EXPECT_NEAR(real(taken.aim.value_or(Aim{}).pitch), 0.4, 0.001);
  EXPECT_TRUE(taken.attack && taken.lock && taken.kick && !taken.jump);
  EXPECT_EQ(taken.weapon, Weapon::shotgun);
}

TEST(ArenaInput, EachButtonHasItsMeaning) {
  constexpr Button press{.pressed = true};
  EXPECT_TRUE(orders_of({.primary = press}).strike);
  EXPECT_TRUE(orders_of({.secondary = {.held = true}}).lock);
  EXPECT_TRUE(orders_of({.use = press}).use);
  EXPECT_TRUE(orders_of({.extra = {press, {}, {}, {}}}).next_weapon);
  EXPECT_TRUE(orders_of({.extra = {{{}, press, {}, {}}}}).kick);
  EXPECT_TRUE(orders_of({.extra = {{{}, {}, press, {}}}}).grenade);
  EXPECT_TRUE(orders_of({.extra = {{{}, {}, {}, press}}}).weather);
  EXPECT_EQ(orders_of({.number = 2}).weapon, Weapon::rifle);
  EXPECT_EQ(orders_of({.number = 4}).weapon, std::nullopt);
}

/// Steps with random bytes for every seat.
void babble(Ring& ring, Random& random, int ticks) {
  for (int step = 0; step < ticks; ++step) {
    Tick tick;
    for (const Occupant& occupant : ring.simulation.occupants()) {
      Bytes bytes(random.below(8));
      std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random.next()); });
      const Intent intent{bytes, {bytes, {static_cast<std::uint8_t>(random.below(24))}}};
      ASSERT_LE(real(length(decode(intent).velocity)), real(run_speed) + 1e-6);
      ASSERT_LE(abs(decode(intent).aim.value_or(Aim{}).pitch), steepest_aim);
      tick.intents.push_back({occupant.seat, intent});
    }
    ring.simulation.step(tick);
  }
}

TEST(ArenaInput, AFullMatchTakesAnyBytesAndASnapshotHasTheSameFuture) {
  Ring ring(shipped("arena"), max_seats);
  Random random(1);
  babble(ring, random, 150);
  Ring loaded(World{}, 0);
  loaded.simulation = Simulation::load(ring.simulation.save(), Arena{});
  Random same = random;
  babble(ring, random, 60);
  babble(loaded, same, 60);
  EXPECT_EQ(loaded.simulation.hash(), ring.simulation.hash());
  EXPECT_FALSE(ring.battle().corpses.empty());
}

TEST(ArenaInput, AnyBytesAtTheEdgeOfTheWorld) {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{20, 2, 20}}, .position = {1'000'000, -999'999, 0}});
  world.add_spawn({999'999, -999'998, 0});
  Ring ring(world, 8);
  Random random(2);
  EXPECT_NO_THROW(babble(ring, random, 400));
}

TEST_F(ArenaPlayer, WalksWhereTheCameraLooksAndStops) {
  play(orders_of({.forward = 1, .yaw = pi / 2}), 60);
  EXPECT_LT(real(length(world().velocity(fighter().body) - Vector3{-walk_speed, 0, 0})), 0.05);
  play(orders_of({.right = 1, .run = {.held = true}}), 60);
  EXPECT_LT(real(length(world().velocity(fighter().body) - Vector3{run_speed, 0, 0})), 0.05);
  wait(90);
  EXPECT_FALSE(world().is_awake(fighter().body));
}

TEST_F(ArenaPlayer, JumpsOnlyFromTheGround) {
  Fixed highest;
  for (int tick = 0; tick < 180; ++tick) {
    play({.jump = true});
    highest = std::max(highest, feet().y);
  }
  EXPECT_NEAR(real(highest), 5.1 * 5.1 / (2 * 9.81), 0.05);
}

TEST_F(ArenaPlayer, SlidesOnIce) {
  world().add(
      {.type = BodyType::immovable, .shape = Box{{30, 0.1_fx, 30}}, .position = {0, 1, 0}, .friction = 0.01_fx});
  put(0, {0, 1.05_fx, 10});
  wait(2);
  play(forwards, 30);
  EXPECT_NEAR(real(world().velocity(fighter().body).z), -4 * 0.5, 0.1);
  const Fixed start = feet().z;
  wait(120);
  EXPECT_NEAR(real(start - feet().z), 2.0 * 2.0 / (2 * 4), 0.05);
  EXPECT_FALSE(world().is_awake(fighter().body));
}

TEST(ArenaVehicle, GoesWhereItsDriverWouldWalkAndStopsToLetThemOff) {
  Ring ring(shipped("cart"));
  const BodyId cart = ring.world().find("cart").value_or(BodyId{});
  ring.put(0, {-10, 0, 2});
  ring.play({.use = true});
  ring.play({.velocity = {0, 0, walk_speed}, .aim = Aim{}}, 210);
  EXPECT_LT(real(length(ring.world().velocity(cart) - Vector3{0, 0, walk_speed * driving_pace})), 0.5);
  EXPECT_LT(real(length(ring.feet() - ring.at(cart))), 0.5);
  ring.wait(120);
  ring.play({.use = true});
  ring.play(forwards, 90);
  EXPECT_LT(real(length(ring.world().velocity(cart))), 0.05);
  EXPECT_NEAR(real(ring.feet().y), 0, 0.01);
}

TEST_F(ArenaPlayer, WorksASwitchWithinReach) {
  const BodyId door = crate({9, 1, 0});
  add_trigger(world(), {.kind = TriggerDef::Kind::use, .position = {0, 1, -1}, .actions = {{.body = door}}});
  play({.use = true});
  wait(2);
  EXPECT_FALSE(world().contains(door));
}

TEST_F(ArenaPlayer, CarriesAndThrows) {
  const BodyId load = crate({0, 0.4_fx, -1.2_fx});
  play({.use = true});
  play(forwards, 60);
  EXPECT_NEAR(real(at(load).y), 1.2, 0.1);
  EXPECT_NEAR(real(feet().z - at(load).z), 1.15, 0.2);
  play({.strike = true});
  EXPECT_NEAR(real(world().velocity(load).z), -15, 0.01);
  EXPECT_TRUE(battle().noises.empty()) << "the gun stayed silent";
}

TEST_F(ArenaPlayer, PutsALoadDownAgain) {
  const BodyId load = crate({0, 0.4_fx, -1.2_fx});
  for (const double height : {1.2, 0.4}) {
    play({.use = true});
    wait(60);
    EXPECT_NEAR(real(at(load).y), height, 0.1);
  }
}

TEST_F(ArenaPlayer, CannotLiftWhatIsHeavyOutOfReachOrBehindAWall) {
  crate({0.9_fx, 0.4_fx, -0.5_fx}, 61);
  crate({0, 0.4_fx, 1.2_fx});
  crate({0, 0.4_fx, -1.6_fx});
  world().add({.type = BodyType::immovable, .shape = Box{{4, 4, 0.1_fx}}, .position = {0, 0, -1}});
  play({.use = true});
  EXPECT_EQ(fighter().load, BodyId{});
}

TEST_F(ArenaPlayer, KicksWhatIsLightFasterThanWhatIsHeavy) {
  const BodyId light = crate({-0.5_fx, 2, -1.2_fx});
  const BodyId heavy = crate({0.5_fx, 2, -1.2_fx}, 200);
  play({.kick = true});
  EXPECT_NEAR(real(length(world().velocity(light))), 9, 0.1);
  EXPECT_NEAR(real(length(world().velocity(heavy))), 400.0 / 200, 0.1);
}

TEST_F(ArenaPlayer, DiesOfFallingOffAndComesBack) {
  put(0, {45, 0, 0});
  wait(120);
  EXPECT_FALSE(lives(0));
  wait(180);
  EXPECT_NEAR(real(length(feet())), 12, 0.01);
}

TEST_F(ArenaPlayer, ThingsThatFallOffComeBackToo) {
  const BodyId thing = crate({45, 0, 0});
  wait(240);
  EXPECT_NEAR(real(at(thing).y), 0.4, 0.01);
  EXPECT_LT(real(length(at(thing))), 2);
}

TEST_F(ArenaPlayer, LeavingTakesTheBodyAway) {
  simulation.step({.changes = {{.kind = SeatChange::Kind::left, .seat = Seat{0}}}});
  EXPECT_EQ(world().bodies().size(), 1U);
}

TEST(ArenaSpawns, AFullMatchStandsSideBySide) {
  Ring ring(floor_with(), max_seats);
  for (std::size_t place = 0; place < max_seats; ++place) {
    EXPECT_NEAR(real(ring.feet(place).y), 0, 0.01);
    EXPECT_EQ(ring.world().near_point(ring.feet(place) + up, fighter_radius - 0.05_fx).size(), 1U);
  }
}

TEST(ArenaSpawns, PlayersAppearOnTerrainAboveOrBelowTheOriginAndUnderARoof) {
  for (const int height : {-30, 30}) {
    World world;
    world.add({.type = BodyType::immovable, .shape = HeightField{{0, 4, 0, 4}, 2, 40}, .position = {0, height - 2, 0}});
    const Vector3 feet = free_spot(world, {}, fighter_size);
    EXPECT_NEAR(real(feet.y - feet.x / 10), height, 0.2);
  }
  World hall = floor_with();
  hall.add({.type = BodyType::immovable, .shape = Box{{40, 1, 40}}, .position = {0, 3, 0}});
  EXPECT_NEAR(real(length(free_spot(hall, {}, fighter_size))), 0, 0.11);
}

}  // namespace
}  // namespace pawl::arena
