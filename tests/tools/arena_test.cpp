#include "arena/arena.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "arena/space.hpp"
#include "arena/tuning.hpp"
#include "pawl/sim/scene.hpp"
#include "pawl/sim/simulation.hpp"
#include "pawl/sim/trigger.hpp"

namespace pawl::arena {
namespace {

constexpr Seat first{0};
constexpr Wish stand{.aim = Aim{}};
constexpr Wish walk{.velocity = {0, 0, -walk_speed}, .aim = Aim{}};

double real(Fixed value) { return static_cast<double>(value.raw()) / 0x1p32; }

World floor_of(Fixed side) {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{side, 2, side}}, .position = {0, -1, 0}});
  return world;
}

World yard() { return load_scene(PAWL_SCENES "/arena.toml"); }

const Avatar& avatar_in(const Simulation& simulation, Seat seat) {
  return *dynamic_cast<const Arena&>(simulation.game()).avatar(seat);
}

Simulation seated(const World& world, std::uint8_t players) {
  Simulation simulation(world, Arena{});
  Tick tick;
  for (std::uint8_t seat = 0; seat < players; ++seat) {
    tick.changes.push_back({.seat = Seat{seat}, .name = std::string(1, static_cast<char>('a' + seat % 26))});
  }
  simulation.step(tick);
  return simulation;
}

/// Returns the ticks that were taken.
std::vector<Tick> let_bots_play(Simulation& simulation, std::uint64_t seed, int ticks) {
  std::vector<std::unique_ptr<Bot>> bots;
  for (const Occupant& occupant : simulation.occupants()) {
    bots.push_back(simulation.game().make_bot(occupant.seat, seed));
  }
  std::vector<Tick> log(static_cast<std::size_t>(ticks));
  for (Tick& tick : log) {
    for (const auto& bot : bots) {
      tick.intents.push_back({static_cast<Seat>(tick.intents.size()), bot->play(simulation)});
    }
    simulation.step(tick);
  }
  return log;
}

/// One player at rest at the origin, facing along -z.
class ArenaPlayer : public testing::Test {
 protected:
  ArenaPlayer() { play(stand, 30); }

  void play(const Wish& wish, int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      simulation.step({.intents = {{first, encode(wish)}}});
    }
  }
  BodyId crate(const Vector3& position, Fixed mass = 10) {
    return simulation.world().add({.shape = Box{{0.8_fx, 0.8_fx, 0.8_fx}}, .position = position, .mass = mass});
  }
  [[nodiscard]] const Avatar& self() const { return avatar_in(simulation, first); }
  [[nodiscard]] Vector3 at(BodyId body) const { return simulation.world().pose(body).position; }
  [[nodiscard]] Vector3 feet() const { return at(self().body) - up * (player_height / 2); }

  Simulation simulation = seated(floor_of(40), 1);
};

TEST_F(ArenaPlayer, WalksWhereTheCameraLooksAndStops) {
  play(wish_of({.forward = 1, .yaw = pi / 2}), 60);
  const Vector3 velocity = simulation.world().velocity(self().body);
  EXPECT_NEAR(real(velocity.x), -real(walk_speed), 0.1);
  EXPECT_NEAR(real(velocity.z), 0, 0.1);
  play(wish_of({.right = 1, .run = {.held = true}}), 60);
  EXPECT_NEAR(real(simulation.world().velocity(self().body).x), real(run_speed), 0.1);
  play({}, 30);
  EXPECT_LT(real(length(simulation.world().velocity(self().body))), 0.01);
}

TEST_F(ArenaPlayer, DrivesACartWhereItWouldWalkAndGetsOff) {
  simulation = seated(load_scene(PAWL_SCENES "/cart.toml"), 1);
  const BodyId cart = *simulation.world().find("cart");
  simulation.world().set_pose(self().body, {.position = {-10, 1, 2}});
  play(stand, 30);
  play({.grab = true});
  play({.velocity = {0, 0, walk_speed}, .aim = Aim{}}, 210);
  const Vector3 velocity = simulation.world().velocity(cart);
  EXPECT_NEAR(real(velocity.z), real(walk_speed * driving_pace), 0.4);
  EXPECT_NEAR(real(velocity.x), 0, 0.4);
  EXPECT_LT(real(length(at(self().body) - at(cart))), 1.3);
  play(stand, 120);
  play({.grab = true});
  play(walk, 90);
  EXPECT_LT(real(length(simulation.world().velocity(cart))), 0.05);
  EXPECT_NEAR(real(feet().y), 0, 0.01);
}

TEST_F(ArenaPlayer, WorksASwitchWithinReach) {
  const BodyId door = crate({9, 1, 0});
  add_trigger(simulation.world(), {.kind = TriggerDef::Kind::use, .position = {0, 1, -1}, .actions = {{.body = door}}});
  play({.grab = true});
  play(stand, 2);
  EXPECT_FALSE(simulation.world().contains(door));
}

TEST_F(ArenaPlayer, JumpsOnlyFromTheGround) {
  play(stand, 120);
  Fixed highest;
  for (int tick = 0; tick < 180; ++tick) {
    play({.jump = true});
    highest = std::max(highest, feet().y);
  }
  EXPECT_NEAR(real(highest), 1.35, 0.1);
}

TEST_F(ArenaPlayer, PushesACrateButNotABoulder) {
  const BodyId light = crate({0, 0.4_fx, -1}, 20);
  const BodyId heavy = crate({0, 0.4_fx, -5}, 2000);
  play(walk, 180);
  EXPECT_LT(real(at(light).z), -3);
  EXPECT_NEAR(real(at(heavy).z), -5, 0.05);
}

TEST_F(ArenaPlayer, CarriesAndThrows) {
  const BodyId load = crate({0, 0.4_fx, -1.2_fx});
  play({.aim = Aim{}, .grab = true});
  play(walk, 60);
  EXPECT_NEAR(real(at(load).y), 1.4, 0.1);
  EXPECT_NEAR(real(feet().z - at(load).z), 1.2, 0.2);
  play({.aim = Aim{.pitch = 0.3_fx}, .strike = true});
  play(stand, 45);
  EXPECT_GT(real(feet().z - at(load).z), 10);
}

TEST_F(ArenaPlayer, PutsALoadDownAgain) {
  const BodyId load = crate({0, 0.4_fx, -1.2_fx});
  for (const double height : {1.4, 0.4}) {
    play({.grab = true});
    play(stand, 60);
    EXPECT_NEAR(real(at(load).y), height, 0.1);
  }
}

TEST_F(ArenaPlayer, CannotLiftWhatIsHeavyOrOutOfReach) {
  crate({0, 0.4_fx, -1.2_fx}, 200);
  crate({0, 0.4_fx, 1.2_fx});
  crate({0, 0.4_fx, -4});
  play({.grab = true});
  EXPECT_EQ(self().load, BodyId{});
}

TEST_F(ArenaPlayer, ScoresOnceForAllThatAShoveBringsDown) {
  for (int level = 0; level < 5; ++level) {
    crate({0, 0.4_fx + 0.8_fx * level, -1.2_fx});
  }
  play(stand, 30);
  EXPECT_EQ(self().score, 0U);
  play({.strike = true});
  play(stand, 240);
  EXPECT_GE(self().score, 3U);
  EXPECT_LE(self().score, 4U);

  Frame frame;
  simulation.present(frame);
  EXPECT_EQ(frame.text.back(), std::string("a: ").append(std::to_string(self().score)));
}

TEST_F(ArenaPlayer, ComesBackAfterFallingOff) {
  const BodyId before = self().body;
  simulation.world().set_pose(before, {.position = {25, 1, 0}});
  play(stand, 180);
  EXPECT_FALSE(simulation.world().contains(before));
  EXPECT_LT(real(length(feet())), 0.05);
}

TEST_F(ArenaPlayer, ThingsThatFallOffComeBackToo) {
  const BodyId thing = crate({25, 0, 0});
  play(stand, 240);
  EXPECT_NEAR(real(at(thing).y), 0.4, 0.01);
  EXPECT_LT(real(length(at(thing))), 2);
}

TEST_F(ArenaPlayer, ALongDropOntoTheLevelIsNoFall) {
  const BodyId before = self().body;
  simulation.world().set_pose(before, {.position = {5, 30, 0}});
  play(stand, 180);
  EXPECT_EQ(self().body, before);
}

TEST_F(ArenaPlayer, LeavingTakesTheBodyAway) {
  simulation.step({.changes = {{.kind = SeatChange::Kind::left, .seat = first}}});
  EXPECT_EQ(simulation.world().bodies().size(), 1U);
}

TEST(Arena, AnyBytesGiveALawfulWish) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    Bytes bytes(1 + random.below(6));
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random.next()); });
    const Wish wish = decode({.input = bytes, .commands = {bytes, {}}});
    ASSERT_LE(real(length(wish.velocity)), real(run_speed) + 1e-6);
    ASSERT_LE(abs(wish.aim->pitch), steepest_throw);
  }
  EXPECT_EQ(encode(walk).input.size(), 4U);
}

TEST(Arena, AFullMatchStandsSideBySide) {
  const Simulation simulation = seated(floor_of(40), max_seats);
  for (const Occupant& occupant : simulation.occupants()) {
    const Vector3 position = simulation.world().pose(avatar_in(simulation, occupant.seat).body).position;
    EXPECT_LT(real(position.y), 1.1);
    EXPECT_EQ(simulation.world().bodies_in(around(position, player_radius - 0.05_fx)).size(), 1U);
  }
}

TEST(Arena, PlayersAppearAtSpawnPointsOrOnTopOfTheLevel) {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{60, 10, 60}}});
  EXPECT_NEAR(real(length(free_spot(world, 0, player_size) - Vector3{0, 5, 0})), 0, 0.11);
  world.add_spawn({7, 5, 0});
  world.add_spawn({-7, 5, 0});
  EXPECT_NEAR(real(length(free_spot(world, 3, player_size) - Vector3{-7, 5, 0})), 0, 0.11);
}

TEST(Arena, PlayersAppearOnTerrainAboveOrBelowTheOriginAndUnderARoof) {
  for (const int height : {-30, 30}) {
    World world;
    world.add({.type = BodyType::immovable, .shape = HeightField{{0, 4, 0, 4}, 2, 40}, .position = {0, height - 2, 0}});
    const Vector3 feet = free_spot(world, 0, player_size);
    EXPECT_NEAR(real(feet.y - feet.x / 10), height, 0.2);
  }
  World hall = floor_of(40);
  hall.add({.type = BodyType::immovable, .shape = Box{{40, 1, 40}}, .position = {0, 3, 0}});
  EXPECT_NEAR(real(length(free_spot(hall, 0, player_size))), 0, 0.11);
}

TEST_F(ArenaPlayer, ReachesAShapeAndNotItsBoundingBoxOrOrigin) {
  World& world = simulation.world();
  const auto balls = [&](const Vector3& one, const Vector3& other) {
    return world.add(
        {.shape = Compound{{Part{Sphere{0.3_fx}, one}, Part{Sphere{0.3_fx}, other}}}, .position = {0, 1, -9}});
  };
  balls({-3, 0, 8}, {3, 0, 8});
  const BodyId near = balls({0, 0, 8}, {0, 0, 7});
  EXPECT_EQ(within_reach(world, avatar_in(simulation, first)), std::vector{near});
  EXPECT_LT(radius_of(world, near), 1);
}

TEST(Arena, PlaysAtTheEdgeOfTheWorld) {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{20, 2, 20}}, .position = {1'000'000, -999'999, 0}});
  world.add_spawn({999'999, -999'998, 0});
  Simulation simulation = seated(world, 8);
  EXPECT_NO_THROW(let_bots_play(simulation, 1, 30));
}

World shipped(const std::string& name) { return load_scene(PAWL_SCENES "/" + name + ".toml"); }

World after(World world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
  }
  return world;
}

TEST(ShippedScenes, TheGalleryAndTheTowersStand) {
  for (const std::string name : {"gallery", "towers"}) {
    const World start = shipped(name);
    const World end = after(start, 240);
    for (const BodyId body : start.bodies()) {
      if (start.name(body) != "marble") {
        EXPECT_LT(real(length(end.pose(body).position - start.pose(body).position)), 0.02) << name << body.index;
        EXPECT_FALSE(end.is_awake(body)) << name << body.index;
      }
    }
  }
}

TEST(ShippedScenes, EveryDominoFalls) {
  const World end = after(shipped("dominoes"), 1200);
  for (const BodyId body : end.bodies()) {
    EXPECT_LT(real(end.pose(body).position.y), 0.46) << body.index;
  }
  EXPECT_LT(real(end.pose(end.find("last").value_or(BodyId{})).position.y), 0.1);
}

TEST(ShippedScenes, ShapesTumbleDownTheTerrainAndStayOnIt) {
  const World start = shipped("terrain");
  const World end = after(start, 480);
  ASSERT_EQ(end.bodies(), start.bodies());
  for (const BodyId body : end.bodies()) {
    if (end.type(body) == BodyType::dynamic) {
      EXPECT_LT(end.centre_of_mass(body).y, start.centre_of_mass(body).y - 2) << body.index;
      EXPECT_TRUE(end.cast_ray(end.centre_of_mass(body), up * -3, {.except = body})) << body.index;
    }
  }
}

TEST(ShippedScenes, BotsScoreInEach) {
  for (const std::string name : {"gallery", "towers", "dominoes", "terrain"}) {
    Simulation simulation = seated(shipped(name), 3);
    const auto scored = [&](const Occupant& occupant) { return avatar_in(simulation, occupant.seat).score > 0; };
    for (std::uint64_t seed = 0; seed < 10 && std::ranges::none_of(simulation.occupants(), scored); ++seed) {
      let_bots_play(simulation, seed, 180);
    }
    EXPECT_TRUE(std::ranges::any_of(simulation.occupants(), scored)) << name;
  }
}

TEST(Arena, WithNoPlayersItLeavesTheSceneAloneAndTheStacksStand) {
  const World start = yard();
  World alone = start;
  Simulation simulation(start, Arena{});
  for (int tick = 0; tick < 180; ++tick) {
    alone.step();
    simulation.step({});
  }
  EXPECT_EQ(simulation.world().hash(), alone.hash());
  Frame plain;
  Frame shown;
  alone.present(plain);
  simulation.present(shown);
  EXPECT_TRUE(shown == plain);
  for (const BodyId body : alone.bodies()) {
    EXPECT_LT(real(length(alone.pose(body).position - start.pose(body).position)), 0.03) << alone.name(body);
    EXPECT_FALSE(alone.is_awake(body)) << alone.name(body);
  }
}

TEST(Arena, EachPlayerHasAColourAndAnItemToFollow) {
  Frame frame;
  seated(floor_of(40), 2).present(frame);
  ASSERT_EQ(frame.players.size(), 2U);
  EXPECT_NE(frame.find(frame.players[0].item)->look.tint, frame.find(frame.players[1].item)->look.tint);
  EXPECT_TRUE(std::ranges::is_sorted(frame.items, {}, &Item::id));
}

TEST(ArenaBots, KnockStacksOverWithEveryMove) {
  Simulation simulation = seated(yard(), 3);
  Wish used;
  for (const Tick& tick : let_bots_play(simulation, 1, 900)) {
    for (const SeatIntent& intent : tick.intents) {
      const Wish wish = decode(intent.intent);
      used = {.jump = used.jump || wish.jump, .grab = used.grab || wish.grab, .strike = used.strike || wish.strike};
    }
  }
  EXPECT_TRUE(used.jump && used.grab && used.strike);
  std::uint32_t total = 0;
  for (const Occupant& occupant : simulation.occupants()) {
    total += avatar_in(simulation, occupant.seat).score;
  }
  EXPECT_GE(total, 30U);
}

TEST(ArenaBots, FollowTheirSeed) {
  const auto ending = [](std::uint64_t seed) {
    Simulation simulation = seated(floor_of(40), 2);
    let_bots_play(simulation, seed, 60);
    return simulation.hash();
  };
  EXPECT_EQ(ending(1), ending(1));
  EXPECT_NE(ending(1), ending(2));
}

TEST(ArenaBots, ASnapshotInMidMatchHasTheSameFuture) {
  Simulation simulation = seated(yard(), 3);
  let_bots_play(simulation, 2, 150);
  Simulation loaded = Simulation::load(simulation.save(), Arena{});
  for (const Tick& tick : let_bots_play(simulation, 2, 120)) {
    loaded.step(tick);
  }
  EXPECT_EQ(loaded.hash(), simulation.hash());
}

}  // namespace
}  // namespace pawl::arena
