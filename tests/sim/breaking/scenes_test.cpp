// The scene keys, the shipped scenes, and breaking together with the rest of a world.
#include <gmock/gmock.h>

#include <string>

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/frame.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/scene.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/trigger.hpp"
#include "pawl/sim/water.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using Cause = DamageEvent::Cause;
using ::testing::ElementsAre;
using ::testing::StartsWith;

/// The keys start on line 3.
World ball_with(const std::string& keys) {
  return parse_scene("[[body]]\nshape = { kind = 'sphere', radius = 0.5 }\n" + keys, "ball.toml");
}

std::string error_of(const std::string& keys) {
  try {
    ball_with(keys);
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

std::vector<DamageEvent> damages_in(World& world, int ticks) {
  std::vector<DamageEvent> all;
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
    all.insert(all.end(), damage_events(world).begin(), damage_events(world).end());
  }
  return all;
}

/// The highest crest that a blast starts in a pool whose surface is at y = 0, for x up to 0.
double wave_of(const Vector3& position, bool roofed = false) {
  Yard yard;
  add_water(yard, {.min = {-40, -10, -20}, .max = {0, 0, 20}});
  yard.add({.type = BodyType::immovable, .shape = Box{{10, 11, 40}}, .position = {5, -5, 0}});
  if (roofed) {
    yard.add({.type = BodyType::immovable, .shape = Box{at(40, 0.2, 40)}, .position = {-20, 1, 0}});
  }
  explode(yard, {.position = position, .radius = 5});
  double highest = 0;
  for (Frame frame; yard.tick() < 120; yard.step()) {
    yard.present(frame);
    for (const Ripple& ripple : frame.waters[0].ripples) {
      highest = std::max(highest, real(abs(ripple.amplitude)));
    }
  }
  return highest;
}

TEST(Keys, GiveTheSameWorldAsTheDefinitions) {
  const auto built = [](const HealthDef& definition) {
    World world;
    set_health(world, world.add({.shape = Sphere{}}), definition);
    return world.hash();
  };
  EXPECT_EQ(ball_with("health = 20\nshatter = false").hash(), built({.health = 20}));
  EXPECT_EQ(ball_with("health = 100\nshatter = true\nexplosion = true").hash(),
            built({.shatter = ShatterDef{}, .explosion = ExplosiveDef{}}));
  EXPECT_EQ(ball_with("health = 1\nsafe_speed = 3\nmax_load = 4\nshatter = { count = 5, lifetime = 6, damage = 7 }\n"
                      "explosion = { radius = 8, damage = 9, push = 10, fuse = 11 }")
                .hash(),
            built({1, 3, 4, ShatterDef{5, 6, 7}, ExplosiveDef{8, 9, 10, 11}}));
}

TEST(Keys, MistakesNameTheirLineAndCause) {
  for (const auto& [keys, error] : std::initializer_list<std::pair<const char*, const char*>>{
           {"health = 0", "3: health must be more than 0"},
           {"helth = 5\nshatter = true", "3: unknown key 'helth' in body; did you mean 'health'?"},
           {"shatter = true", "3: shatter is only for a body that can break"},
           {"health = 5\nshatter = 12", "4: shatter must be true, false or a table"},
           {"health = 5\nshatter = { count = 65 }", "4: shatter.count must be from 1 to 64"},
           {"health = 5\nshatter = { lifetim = 1 }", "4: unknown key 'lifetim' in shatter"},
           {"health = 5\nmax_load = -1", "4: max_load must be more than 0"},
           {"health = 5\nsafe_speed = -1", "4: safe_speed must be from 0"},
           {"health = 5\n[body.explosion]\nfuse = 1\nradius = -2", "6: explosion.radius must be more than 0"}}) {
    EXPECT_THAT(error_of(keys), StartsWith(std::string("ball.toml:") + error));
  }
}

TEST(Together, ProjectilesDealTheirDamage) {
  Yard yard(space);
  const BodyId target = yard.add({.type = BodyType::immovable});
  set_health(yard, target, {.health = 50});
  for (const int x : {-3, -9}) {
    launch(yard, {.position = {x, 0, 0}, .velocity = {100, 0, 0}, .on_hit = OnHit::stop, .damage = 30});
  }
  const std::vector<DamageEvent> damages = damages_in(yard, 10);
  ASSERT_EQ(damages.size(), 2U);
  EXPECT_EQ(damages[0].cause, Cause::projectile);
  EXPECT_EQ(damages[0].health, 20);
  EXPECT_LT(distance(damages[0].point, at(-0.5, 0, 0)), 0.001);
  EXPECT_FALSE(yard.contains(target));
}

TEST(Together, APressCrushesAtARateAndADoorDoesNot) {
  using Blocked = PathDef::Blocked;
  for (const std::uint32_t tick_rate : {60U, 240U}) {
    for (const Blocked blocked : {Blocked::press, Blocked::stop, Blocked::reverse}) {
      Yard yard({.tick_rate = tick_rate});
      yard.add_ground();
      const BodyId crate = yard.add({.position = at(0, 0.5, 0)});
      const BodyId press = yard.add({.type = BodyType::kinematic, .position = {0, 2, 0}});
      set_path(yard, press, {.points = {{.position = Vector3{0, -3, 0}}}, .blocked = blocked});
      set_health(yard, crate, {.health = 500});
      yard.run(1);
      const double before = real(health(yard, crate).value());
      expect_resumable(yard, 3);
      yard.run(1);
      EXPECT_NEAR(before - real(health(yard, crate).value()), blocked == Blocked::press ? 100 : 0, 0.01) << tick_rate;
      EXPECT_EQ(before < 500, blocked == Blocked::press) << tick_rate;
    }
  }
}

TEST(Together, ACharacterFallsThroughGlassThatItLandsOnOrOverloads) {
  for (const auto& [height, limit, cause] : {std::tuple(6, 900, Cause::hit), {0, 700, Cause::load}}) {
    Yard yard;
    const BodyId pane =
        yard.add({.type = BodyType::immovable, .shape = Box{at(4, 0.04, 4)}, .position = at(0, -0.02, 0)});
    set_health(yard, pane, {.health = 20, .max_load = limit});
    const BodyId walker = add_character(yard, {.position = {0, height, 0}, .walk = at(0.5, 0, 0)});
    const std::vector<DamageEvent> damages = damages_in(yard, 90);
    ASSERT_EQ(damages.size(), 1U);
    EXPECT_EQ(damages[0].cause, cause);
    const double lost = cause == Cause::hit ? 2 * 20 * 100 / 80.0 + 2 * 2 : 0;
    EXPECT_NEAR(-real(yard.velocity(walker).y), std::sqrt(2 * g * (height - yard.height(walker)) - lost), 0.2);
  }
}

TEST(Together, ARaftOfAnyDensityFeelsItsLoad) {
  for (const int density : {10, 50, 500}) {
    Yard yard;
    add_water(yard, {.min = {-9, -9, -9}, .max = {9, 0, 9}});
    const double top = 0.2 - 0.2 * density / 1000 - 0.025;
    const BodyId raft = yard.add({.shape = Box{at(2, 0.2, 2)}, .position = at(0, top - 0.1, 0), .density = density});
    yard.add({.shape = cube(0.5), .position = at(0, top + 0.25, 0), .mass = 100});
    const TriggerId lighter = add_trigger(yard, {.kind = TriggerDef::Kind::plate, .body = raft, .weight = 95});
    const TriggerId heavier = add_trigger(yard, {.kind = TriggerDef::Kind::plate, .body = raft, .weight = 115});
    set_health(yard, raft, {.max_load = 1050});
    yard.run(10);
    ASSERT_TRUE(yard.contains(raft)) << density;
    EXPECT_TRUE(is_active(yard, lighter)) << density;
    EXPECT_FALSE(is_active(yard, heavier)) << density;

    set_health(yard, raft, {.max_load = 930});
    yard.run(0.4);
    EXPECT_FALSE(yard.contains(raft)) << density;
  }
}

TEST(Together, APlankThatAJointHoldsBreaksUnderItsLoad) {
  for (const int mass : {95, 110}) {
    World world = parse_scene(R"(
      body = [
        { name = "plank", shape = { kind = "box", size = [2, 0.1, 1] }, health = 10, max_load = 1000 },
        { shape = { kind = "box", size = [0.5, 0.5, 0.5] }, position = [0, 0.3, 0], mass = )" +
                                  std::to_string(mass) + R"( },
      ]
      joint = [{ kind = "weld", b = "plank", anchor = [0, 0, 0] }])",
                              "plank.toml");
    while (world.tick() < 60) {
      world.step();
    }
    EXPECT_EQ(world.find("plank").has_value(), mass * g < 1000) << mass;
  }
}

TEST(Together, IceLiftsBlastsJointsAndCharactersResumeAtEveryTick) {
  const World world = parse_scene(R"(
    water = [{ min = [-9, -3, -9], max = [9, 0, 9] }]
    body = [
      { type = "static", shape = { kind = "box", size = [30, 1, 30] }, position = [0, -3.5, 0] },
      { name = "buoy", shape = { kind = "sphere", radius = 0.5 }, density = 100, health = 10, shatter = true },
      { name = "sinker", shape = { kind = "box", size = [0.4, 0.4, 0.4] }, position = [0, -1.5, 0], density = 3000 },
      { name = "lift", type = "kinematic", shape = { kind = "box", size = [2, 0.2, 2] }, health = 10, explosion = true, path = { points = [[3, 1, 0], [3, 4, 0]] } },
    ]
    joint = [{ kind = "ball", a = "buoy", b = "sinker", anchor = [0, -0.5, 0] }]
    ragdoll = [{ name = "doll", position = [-5, -0.5, 3] }]
    character = [{ name = "swimmer", position = [-2, -1.4, -3], walk = [1, 0, 0] }, { position = [3, 1.1, 0] }]
    teleporter = [{ position = [-0.5, 0.9, -3], radius = 0.5, destination = [-5, 3, -6] }]
    event = [
      { at = 0.3, action = "temperature", value = -5 },
      { at = 0.8, action = "explode", position = [1.2, 1, 0], radius = 3, damage = 100 },
      { at = 1.5, action = "temperature", value = 5 },
    ])",
                                  "winter.toml");
  expect_resumable(world, 120);
  World after = world;
  while (after.tick() < 240) {
    after.step();
  }
  EXPECT_FALSE(after.find("buoy") || after.find("lift"));
  EXPECT_NEAR(real(after.pose(after.find("sinker").value()).position.y), -2.8, 0.01);
  EXPECT_LT(after.pose(after.find("swimmer").value()).position.z, -5);
  EXPECT_EQ(after.type(after.find("doll.pelvis").value()), BodyType::dynamic);
}

TEST(Together, ABlastRaisesAWaveInWaterThatItReaches) {
  const double at_surface = wave_of({-20, 0, 0});
  EXPECT_NEAR(at_surface, 0.08 * 5, 0.1);
  EXPECT_NEAR(wave_of(at(-20, 2.5, 0)), at_surface / 2, 0.03);
  EXPECT_NEAR(wave_of({-20, -5, 0}), at_surface / 2, 0.03);
  EXPECT_NEAR(wave_of(at(2.45, 0.5, 0)), at_surface / 2, 0.03);
  EXPECT_EQ(wave_of({-20, 6, 0}), 0);
  EXPECT_EQ(wave_of({-20, 2, 0}, true), 0);
}

TEST(Together, FragmentsFloatOrSinkByTheirMaterial) {
  for (const auto& [material, height] : {std::pair(Material::wood, 1.0), {Material::marble, 0.0}}) {
    Yard yard;
    yard.add_ground();
    add_water(yard, {.min = {-20, 0, -20}, .max = {20, 1, 20}});
    const BodyId board = yard.add(
        {.type = BodyType::immovable, .shape = Box{at(1, 0.01, 1)}, .position = {0, 2, 0}, .material = material});
    set_health(yard, board, {.shatter = ShatterDef{.count = 4, .lifetime = 10}});
    damage(yard, board, 100);
    yard.run(5);
    Frame frame;
    yard.present(frame);
    ASSERT_EQ(frame.items.size(), 5U);
    for (const Item& item : std::span(frame.items).subspan(1)) {
      EXPECT_NEAR(real(item.pose.position.y), height, 0.05);
    }
  }
}

TEST(Shipped, TheSkylightBreaksUnderTheTeleportedCrate) {
  World world = load_scene(PAWL_SCENES "/skylight.toml");
  expect_resumable(world, 360);
  const BodyId crate = world.find("crate").value();
  const BodyId skylight = world.find("skylight").value();
  while (teleport_events(world).empty() && world.tick() < 300) {
    world.step();
  }
  EXPECT_NEAR(real(world.pose(crate).position.y), 4, 0.1);
  EXPECT_EQ(health(world, skylight), Fixed(20));
  const std::vector<DamageEvent> damages = damages_in(world, 180);
  ASSERT_EQ(damages.size(), 1U);
  EXPECT_EQ(damages[0].cause, Cause::load);
  EXPECT_FALSE(world.contains(skylight));
  EXPECT_LT(distance(world.pose(crate).position, at(3, 0.5, -2)), 0.5);
  EXPECT_LT(world.pose(world.find("porter").value()).position.x, -3);
}

TEST(Shipped, TheTanksGoOffInTurnAndTheWallShelters) {
  World world = load_scene(PAWL_SCENES "/tank.toml");
  expect_resumable(world, 240);
  const World before = world;
  std::vector<std::string> exploded;
  while (world.tick() < 360) {
    world.step();
    for (const BlastEvent& blast : blast_events(world)) {
      exploded.push_back(before.name(blast.source));
      if (exploded.size() == 4) {
        EXPECT_LT(distance(blast.position, before.pose(before.find("sheltered").value()).position), real(blast.radius));
      }
    }
  }
  EXPECT_THAT(exploded, ElementsAre("tank", "second", "third", "fourth"));
  EXPECT_LT(world.pose(world.find("crate").value()).position.x, -6.5_fx);
  EXPECT_FALSE(world.find("flimsy") || world.find("window"));
  for (const char* name : {"sheltered", "sheltered_too", "sheltered_top"}) {
    const BodyId body = before.find(name).value();
    ASSERT_TRUE(world.contains(body));
    EXPECT_LT(distance(world.pose(body).position, before.pose(body).position), 0.001);
  }
}

}  // namespace
}  // namespace pawl::testing
