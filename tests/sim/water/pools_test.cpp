// Pools as state: changes, ice, events, snapshots, scene keys and the shipped scenes.
#include <gtest/gtest.h>

#include <string>

#include "pawl/sim/character.hpp"
#include "pawl/sim/frame.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/resuming.hpp"
#include "sim/water/lake.hpp"

namespace pawl::testing {
namespace {

using Kind = WaterEvent::Kind;
using Kinds = std::vector<Kind>;

const BodyDef raft{.shape = Box{{2, 0.4_fx, 2}}, .density = 500};

std::vector<WaterEvent> events_over(Lake& lake, double seconds) {
  std::vector<WaterEvent> all;
  lake.watch(seconds, [&] {
    all.insert(all.end(), water_events(lake).begin(), water_events(lake).end());
    return 0;
  });
  return all;
}

Kinds kinds_of(const std::vector<WaterEvent>& events) {
  Kinds kinds(events.size());
  std::ranges::transform(events, kinds.begin(), &WaterEvent::kind);
  return kinds;
}

TEST(Pools, AddingChangingAndRemovingWaterWakeWhatIsInIt) {
  Yard yard;
  yard.add_ground();
  const BodyId inside = yard.add({.shape = raft.shape, .position = at(0, 0.2, 0), .density = 500});
  const BodyId outside = yard.add({.position = at(20, 0.5, 0)});
  yard.run(1);
  const WaterId water = add_water(yard, {.min = {-5, 0, -5}, .max = {5, 2, 5}});
  EXPECT_FALSE(yard.is_awake(outside));
  yard.run(25);
  EXPECT_NEAR(yard.height(inside), 2, 0.001);

  set_temperature(yard, 4);
  EXPECT_FALSE(yard.is_awake(inside));
  WaterDef brine = water_definition(yard, water);
  EXPECT_EQ(brine.temperature, 4);
  brine.max.y = 1;
  brine.density = 1250;
  redefine_water(yard, water, brine);
  yard.run(25);
  EXPECT_NEAR(yard.height(inside), 1.04, 0.001);

  remove_water(yard, water);
  yard.run(2);
  EXPECT_NEAR(yard.height(inside), 0.2, 0.001);
  EXPECT_FALSE(contains(yard, water));
  EXPECT_THROW(remove_water(yard, water), InputError);
  const WaterId next = add_water(yard, brine);
  EXPECT_NE(next, water);
  EXPECT_EQ(waters(yard), std::vector{next});
}

TEST(Pools, APointKnowsItsWater) {
  Lake lake({.density = 1030, .current = {1, 0, 2}});
  const auto sample = water_at(lake, {3, -4, 5});
  ASSERT_TRUE(sample);
  EXPECT_EQ(sample->water, lake.water);
  EXPECT_EQ(sample->surface, 0);
  EXPECT_EQ(sample->depth, 4);
  EXPECT_EQ(sample->density, 1030);
  EXPECT_EQ(sample->flow, (Vector3{1, 0, 2}));
  EXPECT_FALSE(water_at(lake, {0, 0.01_fx, 0}) || water_at(lake, {501, -1, 0}) || water_at(lake, {0, -301, 0}));
  set_temperature(lake, -1);
  EXPECT_FALSE(water_at(lake, {0, -0.2_fx, 0}));
  EXPECT_EQ(water_at(lake, {0, -1, 0})->depth, 0.75_fx);
}

TEST(Ice, IsSolidAndSlipperyUntilItMelts) {
  Lake lake({.temperature = -5, .waves = {{}}});
  const BodyId puck = lake.add({.shape = raft.shape, .position = at(0, 0.2, 0), .velocity = {3, 0, 0}, .density = 500});
  const BodyId shot =
      lake.add({.shape = Sphere{0.1_fx}, .position = {0, 9, 9}, .velocity = {0, -300, 0}, .density = 8000});
  EXPECT_TRUE(events_over(lake, 6).empty());
  EXPECT_NEAR(real(lake.position(puck).x), 3 * 3 / (2 * std::sqrt(0.6 * 0.01) * g), 0.05);
  EXPECT_NEAR(lake.height(shot), 0.1, 0.001);
  EXPECT_FALSE(lake.is_awake(puck));

  set_temperature(lake, 0);
  EXPECT_EQ(lake.bodies().size(), 2);
  lake.run(10);
  EXPECT_NEAR(lake.height(puck), 0, 0.11);
  EXPECT_LT(lake.height(shot), -10);
}

TEST(Ice, HoldsWhatFloatsAndLeavesTheWaterBelowLiquid) {
  Lake lake;
  lake.add_bed(10);
  const BodyId held =
      lake.add({.shape = raft.shape, .rotation = turned({0, 0, 1}, 3), .velocity = {1, 0, 0}, .density = 500});
  const BodyId stone = lake.add({.position = {5, -2, 0}, .density = 2000});
  const BodyId cork = lake.add({.position = {-5, -8, 0}, .density = 1});
  const Pose pose = lake.pose(held);
  set_temperature(lake, -1);
  lake.run(15);
  EXPECT_EQ(lake.pose(held), pose);
  EXPECT_NEAR(lake.height(stone), -9.5, 0.001);
  EXPECT_NEAR(lake.height(cork), -0.75, 0.005);
  EXPECT_FALSE(lake.is_awake(stone) || lake.is_awake(cork));

  set_temperature(lake, 1);
  EXPECT_NEAR(real(lake.mass(held)), 800, 0.001);
  lake.run(20);
  EXPECT_LT(lake.heel(held), 0.01);
  EXPECT_NEAR(lake.height(cork), 0.499, 0.001);
}

TEST(Ice, ABodyInTwoSheetsWaitsForBoth) {
  const WaterDef west{.min = {-9, -9, -9}, .max = {0, 0, 9}};
  Lake lake(west);
  const WaterId east = add_water(lake, {.min = {0, -9, -9}, .max = {9, 0, 9}});
  const BodyId body = lake.add(raft);
  set_temperature(lake, -1);
  redefine_water(lake, lake.water, west);
  EXPECT_EQ(lake.type(body), BodyType::immovable);
  remove_water(lake, east);
  EXPECT_EQ(lake.type(body), BodyType::dynamic);
}

TEST(Ice, MeltsWhateverBecameOfItsBodies) {
  Lake lake;
  const BodyId removed = lake.add(raft);
  const BodyId grown = lake.add({.position = {5, 0, 0}});
  set_temperature(lake, -1);
  lake.remove(lake.bodies().back());
  lake.remove(removed);
  lake.redefine(grown, {.type = BodyType::immovable, .shape = Box{{1000, 1, 1}}});
  set_temperature(lake, 1);
  EXPECT_EQ(lake.bodies(), std::vector{grown});
  EXPECT_EQ(lake.type(grown), BodyType::immovable);
}

TEST(Ice, CoversASeaAndFreezesAPuddleThrough) {
  Lake lake({.min = {-20'000, -50, -3000}, .max = {20'000, 0, 3000}, .temperature = -1});
  add_water(lake, {.min = {0, 10, 0}, .max = {1, 10.1_fx, 1}, .temperature = -1});
  for (const int x : {-19'999, -4000, 1234, 19'999}) {
    EXPECT_NEAR(real(lake.cast_ray({x, 1, 2999}, {0, -2, 0}).value().point.y), 0, 1e-6);
  }
  EXPECT_NEAR(real(lake.cast_ray({0.5_fx, 9, 0.5_fx}, {0, 2, 0}).value().point.y), 10, 1e-6);
  EXPECT_FALSE(water_at(lake, {0.5_fx, 10, 0.5_fx}));
}

TEST(Ice, PutsASwimmerOnTop) {
  Lake lake;
  const BodyId swimmer = add_character(lake, {.position = {0, -1, 0}});
  lake.run(5);
  EXPECT_LT(lake.height(swimmer), -1);
  set_temperature(lake, -1);
  EXPECT_LT(largest_size(lake.watch(2, [&] { return lake.height(swimmer); })), 0.02);
  EXPECT_EQ(character_status(lake, swimmer).footing, Footing::grounded);
}

TEST(WaterEvents, AStoneSplashesAndSinks) {
  Lake lake;
  const BodyId stone = lake.add({.shape = Sphere{}, .position = {3, 5.5_fx, 4}, .density = 3000});
  const auto events = events_over(lake, 5);
  ASSERT_EQ(kinds_of(events), (Kinds{Kind::entered, Kind::splash, Kind::submerged}));
  EXPECT_EQ(events[1].body, stone);
  EXPECT_EQ(events[1].water, lake.water);
  EXPECT_LT(distance(events[1].position, {3, 0, 4}), 1e-6);
  EXPECT_NEAR(real(events[1].speed), std::sqrt(2 * g * 5), g / 60);
  lake.set_pose(stone, {.position = {0, 100, 0}});
  EXPECT_EQ(kinds_of(events_over(lake, 1)), (Kinds{Kind::surfaced, Kind::left}));
}

TEST(WaterEvents, ABalloonSplashesOnceAtTheSpeedOfItsFall) {
  Lake lake({.waves = {{.amplitude = 0.1_fx, .length = 20}}});
  lake.add({.shape = Sphere{0.2_fx}, .position = {0, 5.2_fx, 0}, .density = 1});
  const auto events = events_over(lake, 20);
  ASSERT_EQ(kinds_of(events), (Kinds{Kind::entered, Kind::splash}));
  EXPECT_NEAR(real(events[1].speed), std::sqrt(2 * g * 5), 0.3);
}

TEST(WaterEvents, WhatStartsUnderWaterSurfacesWithNoSplash) {
  Lake lake;
  const BodyId first = lake.add({.shape = raft.shape, .position = {0, -2, 0}, .density = 700});
  EXPECT_EQ(kinds_of(events_over(lake, 25)), (Kinds{Kind::entered, Kind::submerged, Kind::surfaced}));
  lake.remove(first);
  lake.add(raft);
  EXPECT_EQ(kinds_of(events_over(lake, 2)), Kinds{Kind::entered});
  remove_water(lake, lake.water);
  EXPECT_EQ(kinds_of(events_over(lake, 1)), Kinds{Kind::left});
}

TEST(WaterFrames, ShowWaterSplashesAndIce) {
  Lake lake({.waves = {{}}});
  const BodyId stone = lake.add({.position = {0, 0.7_fx, 0}, .velocity = {0, -20, 0}, .density = 2000});
  raise_wave(lake, {9, 0.5_fx, 9}, 0.3_fx);
  raise_wave(lake, {9, 50, 9}, 0.3_fx);
  lake.step();
  Frame frame;
  lake.present(frame);
  ASSERT_EQ(frame.waters.size(), 1);
  EXPECT_EQ(frame.waters[0].region, (Bounds{lake_min, lake_max}));
  EXPECT_EQ(frame.waters[0].swells.size(), 1);
  EXPECT_EQ(frame.waters[0].ripples.size(), 1);
  ASSERT_EQ(frame.effects.size(), 1);
  EXPECT_EQ(frame.effects[0].kind, Effect::Kind::splash);
  EXPECT_EQ(frame.effects[0].source, item_of(stone));

  set_temperature(lake, -1);
  lake.present(frame);
  EXPECT_TRUE(frame.waters[0].frozen);
  EXPECT_EQ(frame.waters[0].height_at(3, 3), 0);
  ASSERT_EQ(frame.items.size(), 2);
  EXPECT_FALSE(frame.items[0].scenery);
  EXPECT_EQ(frame.items[1].name, "");
}

Lake busy_lake() {
  Lake lake({.current = {0.2_fx, 0, 0}, .waves = {{}}});
  lake.add({.shape = Capsule{}, .position = {0, 1, 0}, .rotation = turned({1, 0, 0}, 50), .density = 3000});
  lake.add({.shape = raft.shape, .position = {4, 0.2_fx, 0}, .density = 2});
  lake.add({.shape = cube(0.3), .position = {4, 0.6_fx, 0}});
  raise_wave(lake, {1, 0, 1}, 0.2_fx);
  lake.schedule({.tick = 50, .kind = Action::Kind::temperature, .value = -3});
  lake.schedule({.tick = 70, .kind = Action::Kind::temperature, .value = 3});
  return lake;
}

TEST(WaterState, IsSavedHashedAndRolledBack) {
  expect_resumable(busy_lake(), 90);
  Lake settling;
  settling.add({.shape = raft.shape, .position = {0, 0.0003_fx, 0}, .density = 500});
  expect_resumable(settling, 300);
  Lake ringed = busy_lake();
  raise_wave(ringed, {}, 0.1_fx);
  EXPECT_NE(ringed.hash(), busy_lake().hash());
  EXPECT_NE(Lake({.drag = 2}).hash(), Lake().hash());
}

TEST(WaterState, RingsAreBounded) {
  Lake lake;
  for (int ring = 1; ring <= 100; ++ring) {
    raise_wave(lake, {ring, 0, 0}, ring);
  }
  Frame frame;
  World::load(lake.save()).present(frame);
  EXPECT_EQ(frame.waters.at(0).ripples.size(), 32);
}

TEST(WaterState, ADamagedSnapshotIsRefusedOrSteps) {
  Random random(3);
  int refused = 0;
  for (const double seconds : {0.35, 1.0}) {
    Lake lake = busy_lake();
    lake.run(seconds);
    const Bytes sound = lake.save();
    const std::string text(sound.begin(), sound.end());
    const std::size_t from = text.find("water.bodies");
    const std::size_t size = text.find("world.", from) - from;
    for (int trial = 0; trial < 400; ++trial) {
      Bytes damaged = sound;
      damaged[from + static_cast<std::size_t>(random.below(size))] ^= static_cast<std::uint8_t>(1 + random.below(255));
      try {
        World world = World::load(damaged);
        world.step();
        set_temperature(world, 5);
        world.step();
        EXPECT_EQ(World::load(world.save()).hash(), world.hash());
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 800);
}

TEST(WaterScenes, ReadEveryKey) {
  const World world = parse_scene(R"([[water]]
min = [-1, -2, -3]
max = [4, 5, 6]
density = 800
drag = 0.5
temperature = 7
current = [1, 0, 2]
waves = [{ amplitude = 0.25, length = 8, direction = [0, 0, 1] }, {}])",
                                  "pool.toml");
  EXPECT_EQ(water_definition(world, waters(world).at(0)),
            (WaterDef{{-1, -2, -3}, {4, 5, 6}, 800, 0.5_fx, 7, {1, 0, 2}, {{0.25_fx, 8, {0, 0, 1}}, {}}}));
}

TEST(WaterScenes, MistakesNameTheirLineAndCause) {
  const std::string pool = "[[water]]\nmin = [0, 0, 0]\nmax = [9, 1, 9]\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"[[water]]\nmin = [0, 0, 0]", ":1: water needs the key 'max'"},
           {"[[water]]\nmin = [0, 0, 0]\nmax = [1, -1, 1]", ":3: max must be from 0.01 to 40000 m beyond min in y"},
           {"[[water]]\nmin = [-2e6, 0, 0]\nmax = [1, 1, 1]", ":2: min must be from -1000000"},
           {pool + "density = 0", ":4: density must be from 0.01"},
           {pool + "drag = -1", ":4: drag must be from 0 to 100"},
           {pool + "current = [101, 0, 0]", ":4: current must be from 0 to 100 m/s"},
           {pool + "temprature = 3", ":4: unknown key 'temprature'"},
           {pool + "waves = [{ length = 5 },\n{ length = 0 }]", ":5: length must be from 0.1"},
           {pool + "waves = [{ amplitude = 0.5, length = 2 }]", ":4: amplitude must be from 0 to 0.2 m"},
           {pool + "waves = [{ direction = [0, 1, 0] }]", ":4: direction must be level"},
           {pool + "waves = [{ amplitude = 0.6 }, { amplitude = 0.6 }]",
            ":4: waves have amplitudes that add up to 1.2"},
           {pool + "waves = [{}, {}, {}, {}, {}, {}, {}, {}, {}]", ":4: waves number more than 8"},
           {pool + pool, ":5: min and max overlap the water from [0, 0, 0] to [9, 1, 9]"}}) {
    try {
      parse_scene(text, "pool.toml");
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with("pool.toml" + message)) << error.what();
    }
  }
}

class Shipped : public Lake {
 public:
  explicit Shipped(const std::string& name) { World::operator=(load_scene(PAWL_SCENES "/" + name + ".toml")); }

  [[nodiscard]] BodyId named(std::string_view name) const { return find(name).value(); }
};

TEST(ShippedWater, TheFrozenLakeMeltsAndSortsSixMaterials) {
  Shipped lake("frozen_lake");
  const auto height = [&](std::string_view name) { return lake.height(lake.named(name)); };
  expect_resumable(lake, 330);
  lake.run(3);
  for (const char* name : {"metal", "marble", "glass", "brick", "wood", "styrofoam"}) {
    EXPECT_NEAR(height(name), 0.3, 0.001) << name;
  }
  lake.run(0.8);
  EXPECT_TRUE(std::ranges::is_sorted(std::array{height("metal"), height("marble"), height("glass"), height("brick")}));
  lake.run(20);
  for (const char* name : {"metal", "marble", "glass", "brick"}) {
    EXPECT_NEAR(height(name), -2.2, 0.001) << name;
  }
  EXPECT_NEAR(height("wood"), 0.3 - 0.6 * 0.7, 0.001);
  EXPECT_NEAR(height("styrofoam"), 0.3 - 0.6 * 0.2, 0.001);
}

TEST(ShippedWater, TheBoxSinksOnceItsCrateIsShotAway) {
  Shipped basin("floating_crate");
  expect_resumable(basin, 480);
  basin.run(5.9);
  EXPECT_NEAR(basin.height(basin.named("crate")), 0.5 - 0.525, 0.01);
  EXPECT_NEAR(basin.height(basin.named("box")), 1.25 - 0.525, 0.01);
  basin.run(0.4);
  EXPECT_FALSE(basin.find("crate"));
  basin.run(5);
  EXPECT_NEAR(basin.height(basin.named("box")), -2.25, 0.001);
}

TEST(ShippedWater, InTheHarbourOneBoatRightsItselfAndOneCapsizes) {
  Shipped harbour("harbour");
  expect_resumable(harbour, 120);
  const Fixed start = harbour.position(harbour.named("barrel")).x;
  harbour.run(15);
  EXPECT_LT(largest_size(harbour.watch(10, [&] { return harbour.heel(harbour.named("yacht")); })), 20);
  EXPECT_GT(std::ranges::min(harbour.watch(10, [&] { return harbour.heel(harbour.named("launch")); })), 160);
  EXPECT_NEAR(real(harbour.position(harbour.named("barrel")).x - start), 0.2 * 35, 1.5);
}

}  // namespace
}  // namespace pawl::testing
