#include "pawl/sim/senses.hpp"

#include <gtest/gtest.h>

#include "pawl/sim/character.hpp"
#include "pawl/sim/light.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/resuming.hpp"
#include "sim/samples/samples.hpp"
#include "sim/yard.hpp"
#include "state/columns.hpp"

namespace pawl::testing {
namespace {

/// A watcher at the origin, who faces +z.
struct Watch : ::testing::Test {
  /// Level with the eye, so many degrees to its left of +z.
  static Vector3 ahead(double metres, double degrees = 0) {
    return at(metres * std::sin(in_radians(degrees)), 1.65, metres * std::cos(in_radians(degrees)));
  }

  [[nodiscard]] bool sees(const Vector3& point) const { return can_see(yard, watcher, sight, point); }

  BodyId add_wall(const Vector3& position, Material material = Material::brick) {
    return yard.add({.type = BodyType::immovable, .shape = Box{{2, 1, 1}}, .position = position, .material = material});
  }

  void expect_range(double metres) const {
    EXPECT_TRUE(sees(ahead(metres - 0.001))) << metres;
    EXPECT_FALSE(sees(ahead(metres + 0.001))) << metres;
  }

  Yard yard;
  BodyId ground = yard.add_ground();
  BodyId watcher = add_character(yard, {});
  Sight sight;
};

TEST_F(Watch, TheConeIs160DegreesWideAndTurnsWithItsOwner) {
  for (const double heading : {0.0, 35.0, 180.0, -100.0}) {
    set_facing(yard, watcher, at(std::sin(in_radians(heading)), 0, std::cos(in_radians(heading))));
    for (const double side : {-1.0, 1.0}) {
      EXPECT_TRUE(sees(ahead(10, heading + side * 79.99))) << heading;
      EXPECT_FALSE(sees(ahead(10, heading + side * 80.01))) << heading;
    }
    EXPECT_FALSE(sees(ahead(1, heading + 180))) << heading;
  }
}

TEST_F(Watch, TheConeIsAsHighAsItIsWide) {
  const auto above = [](double degrees) { return at(0, 1.65 + 2 * std::tan(in_radians(degrees)), 2); };

  EXPECT_TRUE(sees(above(79.99)));
  EXPECT_FALSE(sees(above(80.01)));
}

TEST_F(Watch, AWholeTurnSeesBehind) {
  sight.angle = 2 * pi;

  EXPECT_TRUE(sees(ahead(10, 180)));
}

TEST_F(Watch, WallsBlockTheViewButGlassAndSensorsDoNot) {
  add_wall(ahead(3), Material::glass);
  yard.add({.type = BodyType::immovable, .position = ahead(5), .sensor = true});
  EXPECT_TRUE(sees(ahead(10)));

  // Its near corner is 1 m to the side and 6.5 m ahead.
  add_wall(ahead(7));
  EXPECT_FALSE(sees(ahead(10)));
  EXPECT_FALSE(sees(at(1.99, 1.65, 13)));
  EXPECT_TRUE(sees(at(2.01, 1.65, 13)));
  EXPECT_TRUE(sees(ahead(6.5)));

  sight.mask = 2;
  EXPECT_TRUE(sees(ahead(10)));
}

TEST_F(Watch, ATargetNeitherHidesNorShadesItself) {
  const BodyId target = add_character(yard, {.position = {0, 0, 15}});

  EXPECT_FALSE(sees({0, 1, 15}));
  EXPECT_TRUE(can_see(yard, watcher, sight, {0, 1, 15}, target));
}

TEST_F(Watch, RangeFallsWithTheDaylight) {
  expect_range(20);
  set_senses(yard, {.daylight = 0.5_fx});
  expect_range(12.5);
  set_senses(yard, {.daylight = 0});
  expect_range(5);
}

TEST_F(Watch, ARoofMakesItDarkButASkylightDoesNot) {
  add_wall({0, 30, 10});
  add_wall({0, 30, 12}, Material::glass);

  EXPECT_FALSE(sees(ahead(10)));
  EXPECT_TRUE(sees(ahead(12)));
}

TEST_F(Watch, OnlyTheLightOnThePointCounts) {
  add_wall({0, 3, 0});

  expect_range(20);
}

TEST_F(Watch, ALampShowsAPointWhileItIsOnAndNotBehindAWall) {
  set_senses(yard, {.daylight = 0});
  // Half its range away it gives a quarter of full light: 5 m and a quarter of 15 m.
  const LightId lamp = add_light(yard, {.position = at(5, 1.65, 8.75), .range = 10});
  expect_range(8.75);

  switch_light(yard, lamp, false);
  EXPECT_FALSE(sees(ahead(8)));
  switch_light(yard, lamp, true);
  add_wall(at(2.5, 1.65, 8.4));
  EXPECT_FALSE(sees(ahead(8)));
}

TEST_F(Watch, MoreThanFullLightAddsNoRange) {
  add_light(yard, {.brightness = 50, .ambient = true});

  expect_range(20);
}

TEST_F(Watch, TheConeIsPresentedInTheWorld) {
  set_facing(yard, watcher, Vector3{1, 0, 0});
  const SightCone cone = sight_cone(yard, watcher, {.eye = {0, 1, 2}, .direction = {0, 0, 9}});

  EXPECT_EQ(cone.id, item_of(watcher));
  EXPECT_LT(distance(cone.eye, {2, 1, 0}), 1e-6);
  EXPECT_LT(distance(cone.direction, {1, 0, 0}), 1e-6);
  EXPECT_NEAR(real(cone.angle), in_radians(160), 1e-9);
}

TEST_F(Watch, AnUnsoundSightIsRefused) {
  for (const Sight& unsound : {Sight{.direction = {}}, Sight{.angle = 0}, Sight{.angle = 7}, Sight{.dark_range = 21}}) {
    EXPECT_THROW((void)can_see(yard, watcher, unsound, {}), DefinitionError);
  }
  EXPECT_THROW((void)can_see(yard, {}, sight, {}), InputError);
  EXPECT_FALSE(sees({0, 0, Fixed::max()}));
}

void expect_earshot(const World& world, const Vector3& source, double loudness, double metres) {
  const auto away = [&](double gap) { return source + at(0.48 * gap, 0.6 * gap, -0.64 * gap); };
  EXPECT_NEAR(real(earshot(world, source, fixed(loudness))), metres, 1e-6);
  EXPECT_TRUE(can_hear(world, away(metres - 0.001), source, fixed(loudness))) << loudness;
  EXPECT_FALSE(can_hear(world, away(metres + 0.001), source, fixed(loudness))) << loudness;
}

TEST(Hearing, ReachesTwentyUnitsForEachOneOfLoudnessAndTwiceThatFromAnEchoingZone) {
  for (const double unit : {1.0, 0.25, 3.0}) {
    World world;
    set_senses(world, {.metres_per_unit = fixed(unit)});
    add_zone(world, {.kind = Zone::Kind::echo, .min = {10, 0, 0}, .max = {12, 2, 2}});
    add_zone(world, {.kind = Zone::Kind::echo, .min = {10, 0, 0}, .max = {11, 2, 2}});
    add_zone(world, {.kind = Zone::Kind::grass, .min = {-1, -1, -1}, .max = {1, 1, 1}});
    for (const auto& [loudness, units] : {std::pair{1.0, 20}, {1.2, 24}, {1.5, 30}, {2.0, 40}, {5.0, 100}}) {
      expect_earshot(world, {}, loudness, units * unit);
      expect_earshot(world, at(10.001, 1, 1), loudness, 2 * units * unit);
      expect_earshot(world, at(11, -0.005, 1), loudness, 2 * units * unit);
      expect_earshot(world, at(9.999, 1, 1), loudness, units * unit);
    }
  }
}

TEST(Hearing, IsNoKeenerInAnEchoingZoneAndNeverCatchesSilence) {
  World world;
  const ZoneId hall = add_zone(world, {.min = {-1, -1, -1}, .max = {1, 1, 1}});

  EXPECT_FALSE(can_hear(world, {}, {21, 0, 0}, 1));
  EXPECT_FALSE(can_hear(world, {}, {}, 0));
  EXPECT_TRUE(can_hear(world, {21, 0, 0}, {}, 1));
  remove_zone(world, hall);
  EXPECT_FALSE(can_hear(world, {21, 0, 0}, {}, 1));
  EXPECT_THROW(remove_zone(world, hall), InputError);
}

TEST(SensesScenes, GiveSettingsAndZones) {
  constexpr std::string_view text = R"(
    [senses]
    metres_per_unit = 0.5
    daylight = 0.25
    [[zone]]
    kind = "Grass"
    min = [0, 0, 0]
    max = [4, 1, 5]
  )";
  const World world = parse_scene(text, "lawn.toml");
  Frame frame;
  world.present(frame);

  EXPECT_EQ(senses_definition(world), (SensesDef{.metres_per_unit = 0.5_fx, .daylight = 0.25_fx}));
  EXPECT_EQ(frame.daylight, 0.25_fx);
  ASSERT_EQ(frame.zones.size(), 1U);
  EXPECT_EQ(frame.zones[0].kind, Zone::Kind::grass);
  EXPECT_EQ(frame.zones[0].region, (Bounds{{}, {4, 1, 5}}));
}

TEST(SensesScenes, NameTheLineAndCauseOfAMistake) {
  for (const auto& [text, message] : {
           std::pair{"[senses]\nmetres_per_unit = 0", "bad.toml:2: metres_per_unit must be more than 0"},
           {"[senses]\n\ndaylight = 2", "bad.toml:3: daylight must be from 0 to 1"},
           {"[senses]\nmeters_per_unit = 1", "did you mean 'metres_per_unit'?"},
           {"[[zone]]\nkind = 'echo'\nmin = [0, 0, 0]\nmax = [1, 0, 1]", "bad.toml:4: max must be more than min"},
       }) {
    try {
      parse_scene(text, "bad.toml");
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_NE(std::string_view(error.what()).find(message), std::string_view::npos) << error.what();
    }
  }
}

TEST(SensesState, IsSavedHashedAndChecked) {
  const World world = senses_sample();
  expect_resumable(world, 2);
  EXPECT_EQ(earshot(World::load(world.save()), {1, 1, 1}, 1), earshot(world, {1, 1, 1}, 1));

  World darker = world;
  set_senses(darker, {.metres_per_unit = 0.3_fx, .daylight = 0});
  EXPECT_NE(darker.hash(), world.hash());

  for (const char* column : {"senses.metres_per_unit", "senses.zones.entries.id", "senses.zones.entries.max.y"}) {
    Columns columns = decode(world.save());
    columns.at(column).values[0] = 0;
    EXPECT_THROW(World::load(encode(columns)), InputError) << column;
  }
}

}  // namespace
}  // namespace pawl::testing
