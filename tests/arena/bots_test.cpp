#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "arena/pickups.hpp"
#include "arena/ring.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/trigger.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

/// The first seats are played by bots, and the others stand still.
class Bout : public Ring {
 public:
  explicit Bout(World start, std::size_t bots = 1, std::size_t dummies = 0, std::uint64_t seed = 1)
      : Ring(std::move(start), bots + dummies) {
    for (std::size_t seat = 0; seat < bots; ++seat) {
      bots_.push_back(simulation.game().make_bot(static_cast<Seat>(seat), seed));
    }
  }

  Tick advance() {
    Tick tick;
    for (const std::unique_ptr<Bot>& bot : bots_) {
      tick.intents.push_back({static_cast<Seat>(tick.intents.size()), bot->play(simulation)});
    }
    simulation.step(tick);
    return tick;
  }

  bool comes_to_pass(int seconds, const std::function<bool()>& done) {
    for (int tick = 0; tick < 60 * seconds && !done(); ++tick) {
      advance();
    }
    return done();
  }

 private:
  std::vector<std::unique_ptr<Bot>> bots_;
};

void add_solid(World& world, const Vector3& min, const Vector3& max) {
  world.add({.type = BodyType::immovable, .shape = Box{max - min}, .position = (min + max) / 2});
}

/// Floor that reaches 6 m to either side of the z axis, from one z to another.
void add_strip(World& world, Fixed from, Fixed to, Fixed height = 0) {
  add_solid(world, {-6, -4, from}, {6, height, to});
}

/// Across a strip at z = 5, but for a doorway.
void add_partition(World& world, Fixed from, Fixed to) {
  add_solid(world, {-7, 0, 4.8_fx}, {from, 4, 5.2_fx});
  add_solid(world, {to, 0, 4.8_fx}, {7, 4, 5.2_fx});
}

BodyId add_moving(World& world, const Vector3& size, const Vector3& position, const PathDef& path) {
  const BodyId body = world.add({.type = BodyType::kinematic, .shape = Box{size}, .position = position});
  set_path(world, body, path);
  return body;
}

/// A bot starts at the origin with only a sword, and must get the rifle unhurt.
void expect_fetched(World world, const Vector3& rifle, int seconds) {
  world.add_spawn({});
  add_mark(world, "rifle", {rifle});
  Bout bout(std::move(world));
  const BodyId first_life = bout.fighter().body;

  EXPECT_TRUE(bout.comes_to_pass(seconds, [&] { return bout.fighter().rifle.owned; }));
  EXPECT_EQ(bout.fighter().body, first_life);
  EXPECT_EQ(bout.fighter().life, full_life);
}

TEST(BotsFindTheirWay, ThroughANarrowDoorwayWhereverItIs) {
  for (const Fixed side : {3_fx, 3.3_fx, -4.5_fx}) {
    World world;
    add_strip(world, -3, 12);
    add_partition(world, side, side + 1.1_fx);
    expect_fetched(world, {0, 0, 9}, 8);
  }
}

TEST(BotsFindTheirWay, UpARampAndUpStairs) {
  World world;
  add_strip(world, -3, 6);
  add_strip(world, 6, 12, 2);
  World ramp = world;
  ramp.add({.type = BodyType::immovable, .shape = Ramp{{3, 2, 2}}, .position = {0, 1, 5}});
  add_solid(ramp, {1.5_fx, 0, 4}, {4, 2, 6});
  expect_fetched(ramp, {-4, 2, 9}, 10);

  for (int stair = 1; stair <= 10; ++stair) {
    add_solid(world, {3, 0, 2.7_fx + 0.3_fx * stair}, {5, 0.2_fx * stair, 6});
  }
  expect_fetched(world, {-4, 2, 9}, 10);
}

TEST(BotsFindTheirWay, ByAJumpAndADrop) {
  World world;
  add_strip(world, -3, 4);
  add_strip(world, 4, 7, 1);
  add_strip(world, 7, 12);
  expect_fetched(world, {0, 0, 10}, 8);
}

TEST(BotsFindTheirWay, RoundHeavyCrates) {
  World world;
  add_strip(world, -3, 14);
  for (const int x : {-2, 0, 2}) {
    world.add({.shape = Box{{1.9_fx, 2, 1}}, .position = {x, 1, 5}});
  }
  expect_fetched(world, {0, 0, 11}, 12);
}

TEST(BotsFindTheirWay, ThroughADoorThatHasASwitch) {
  World world;
  add_strip(world, -3, 12);
  add_partition(world, -1, 1);
  const BodyId door =
      add_moving(world, {2, 3, 0.2_fx}, {0, 1.5_fx, 5}, {.points = {{Vector3{0, 4.5_fx, 5}}}, .speed = 3, .start = {}});
  add_trigger(world, {.kind = TriggerDef::Kind::use,
                      .position = {4, 1.2_fx, 4.7_fx},
                      .actions = {{.kind = Action::Kind::start, .body = door}}});
  expect_fetched(world, {0, 0, 9}, 12);
}

TEST(BotsFindTheirWay, UpALiftThatShuttlesOrIsCalled) {
  for (const bool called : {false, true}) {
    World world;
    add_strip(world, -3, 8);
    add_strip(world, 8, 14, 5);
    const std::optional<Fixed> wait = called ? std::nullopt : std::optional<Fixed>(2);
    const Vector3 top{0, 4.9_fx, 6.45_fx};
    const BodyId lift = add_moving(world, {3, 0.2_fx, 3}, top,
                                   {.points = {{top, {}, wait}, {top - up * 4.9_fx, {}, wait}},
                                    .speed = 2,
                                    .start = wait,
                                    .mode = PathDef::Mode::shuttle});
    const std::vector<Action> go{{.kind = Action::Kind::start, .body = lift}};
    add_trigger(world, {.kind = TriggerDef::Kind::use, .position = {3, 1, 3}, .actions = go});
    add_trigger(world, {.kind = TriggerDef::Kind::use, .position = {0, 1, 6.45_fx}, .reach = 1, .actions = go});
    expect_fetched(world, {3, 5, 12}, 25);
  }
}

TEST(BotsFindTheirWay, ByTeleporterAndByJumpPad) {
  World world;
  add_strip(world, -3, 6);
  add_strip(world, 12, 22);
  add_teleporter(world, {.position = {4, 1, 20}, .destination = {4, 1, 3}});
  World gated = world;
  add_teleporter(gated, {.position = {4, 1, 3}, .destination = {4, 1, 20}});
  expect_fetched(gated, {-3, 0, 15}, 8);

  add_jump_pad(world, {.position = {-3, 0, 3}, .target = Vector3{-3, 0, 15}});
  expect_fetched(world, {0, 0, 19}, 8);
}

TEST(BotsFindTheirWay, AcrossALakeAndOutOfIt) {
  World world;
  add_strip(world, -3, 3);
  add_strip(world, 3, 9, -3);
  add_strip(world, 9, 14);
  add_water(world, {.min = {-6, -3, 3}, .max = {6, -0.3_fx, 9}});
  expect_fetched(world, {0, 0, 12}, 12);
}

TEST(BotsFindTheirWay, RoundACrusher) {
  World world;
  add_strip(world, -3, 12);
  add_moving(world, {6, 1, 5}, {0, 3, 5},
             {.points = {{Vector3{0, 0.6_fx, 5}}},
              .speed = 5,
              .mode = PathDef::Mode::shuttle,
              .blocked = PathDef::Blocked::press});
  expect_fetched(world, {0, 0, 10}, 8);
}

TEST(Bots, KillWithTheSwordAndShootFromAfar) {
  World world = floor_with({{}, {0, 0, -6}});
  add_mark(world, "life", {{30, 0, 30}});
  Bout duel(world, 1, 1);
  ASSERT_TRUE(duel.comes_to_pass(10, [&] { return !duel.lives(1); }));
  EXPECT_EQ(duel.battle().kills.at(0).cause, Cause::sword);

  World range = floor_with({{}, {0, 0, -13}});
  add_mark(range, "rifle", {{}});
  Bout shoot_out(range, 1, 1);
  for (int tick = 0; tick < 15; ++tick) {
    EXPECT_FALSE(decode(shoot_out.advance().intents[0].intent).attack) << "faster than a person";
  }
  ASSERT_TRUE(shoot_out.comes_to_pass(15, [&] { return !shoot_out.lives(1); }));
  EXPECT_NE(shoot_out.battle().kills.at(0).cause, Cause::sword);
}

TEST(Bots, ShootATankBesideAnEnemy) {
  World world = floor_with({{}, {0, 0, -12}});
  add_mark(world, "rifle", {{}});
  const BodyId tank = world.add({.type = BodyType::immovable, .position = {2.5_fx, 0.5_fx, -12}});
  set_health(world, tank, {.health = 20, .explosion = ExplosiveDef()});
  Bout bout(world, 1, 1);

  EXPECT_TRUE(bout.comes_to_pass(3, [&] { return !bout.world().contains(tank); }));
}

TEST(Bots, ThawTheIceThatTheyAreUnder) {
  World world;
  add_strip(world, -6, 6, -3);
  add_water(world, {.min = {-6, -3, -6}, .max = {6, 0, 6}, .temperature = -5});
  Bout bout(world);
  bout.put(0, {0, -2.8_fx, 0});

  EXPECT_TRUE(bout.comes_to_pass(8, [&] { return !is_frosty(bout.world()); }));
}

TEST(Bots, KnowNothingOfAnEnemyWhomTheyNeitherSeeNorHear) {
  const auto first_intents = [](const Vector3& hideout) {
    World world = floor_with({{}, {0, 0, -9}});
    add_mark(world, "life", {{0, 0, 10}});
    add_solid(world, {-20, 0, -6}, {20, 4, -5});
    Bout bout(world, 1, 1);
    bout.put(1, hideout);
    std::vector<Tick> ticks(30);
    std::ranges::generate(ticks, [&] { return bout.advance(); });
    return ticks;
  };

  EXPECT_EQ(first_intents({0, 0, -7}), first_intents({3, 0, -8}));
}

TEST(Bots, KnockThingsOverInAPlainScene) {
  World world = floor_with();
  BodyId top;
  for (int storey = 0; storey < 3; ++storey) {
    top = world.add({.shape = Box{{0.6_fx, 0.6_fx, 0.6_fx}}, .position = {5, 0.3_fx + 0.6_fx * storey, 3}, .mass = 20});
  }
  Bout bout(world);

  EXPECT_TRUE(bout.comes_to_pass(20, [&] { return bout.at(top).y < 0.5_fx; }));
}

TEST(Bots, KeepToASmallFloorAndBearHavingNone) {
  World island;
  add_solid(island, {-3, -1, -3}, {3, 0, 3});
  Bout stranded(island);
  EXPECT_FALSE(stranded.comes_to_pass(20, [&] { return !stranded.lives(0) || stranded.feet().y < -1; }));

  for (const Vector3& spawn : {Vector3{}, Vector3{999'999, 0, 0}}) {
    World nothing;
    nothing.add_spawn(spawn);
    Bout falling(nothing, 2);
    EXPECT_NO_THROW(falling.comes_to_pass(3, [] { return false; }));
  }
}

TEST(Bots, FollowTheirSeedWhetherOrNotTheyShareAChartAndSeldomChangeTheirInput) {
  const World world = shipped("arena");
  const auto log_of = [](Bout& bout) {
    std::vector<Tick> ticks(240);
    std::ranges::generate(ticks, [&] { return bout.advance(); });
    return ticks;
  };
  Bout first(world, 3);
  const std::vector<Tick> log = log_of(first);
  Bout again(world, 3);
  Bout other(world, 3, 0, 2);

  EXPECT_EQ(log_of(again), log);
  EXPECT_NE(log_of(other), log);
  std::size_t changes = 0;
  for (std::size_t tick = 1; tick < log.size(); ++tick) {
    changes += log[tick].intents[0] != log[tick - 1].intents[0] ? 1U : 0U;
  }
  EXPECT_LT(changes, log.size() / 2);
}

}  // namespace
}  // namespace pawl::arena
