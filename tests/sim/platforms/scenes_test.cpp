// The scene keys, the shipped scenes, and snapshots.
#include <gtest/gtest.h>

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/light.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/scene.hpp"
#include "pawl/sim/trigger.hpp"
#include "pawl/sim/water.hpp"
#include "sim/resuming.hpp"
#include "sim/samples/samples.hpp"
#include "sim/yard.hpp"
#include "state/columns.hpp"

namespace pawl::testing {

namespace {

void run_until(World& world, double seconds) {
  while (static_cast<double>(world.tick()) < seconds * world.definition().tick_rate) {
    world.step();
  }
}

BodyId named(const World& world, std::string_view name) { return world.find(name).value(); }
Vector3 place(const World& world, std::string_view name) { return world.pose(named(world, name)).position; }
LightState lamp(const World& world, std::string_view name) {
  return light_state(world, find_light(world, name).value());
}

TEST(PlatformScenes, TheStackRidesTheElevatorUpAndDown) {
  World world = load_scene(PAWL_SCENES "/elevator.toml");

  run_until(world, 9.5);
  EXPECT_LT(distance(place(world, "top"), at(0, 8.2, 0)), 0.02);
  EXPECT_LT(distance(place(world, "rider"), at(1.05, 6, 1)), 0.02);
  run_until(world, 19.5);
  EXPECT_LT(distance(place(world, "top"), at(0, 2.4, 0)), 0.02);
  EXPECT_FALSE(world.is_awake(named(world, "top")));
}

TEST(PlatformScenes, TheFactoryDeliversTwoCratesAndCrushesTheReject) {
  World world = load_scene(PAWL_SCENES "/factory.toml");

  run_until(world, 4.8);
  EXPECT_NEAR(real(place(world, "first").x), -0.425, 0.01);
  EXPECT_EQ(lamp(world, "wait"), LightState::on);
  EXPECT_EQ(lamp(world, "warning"), LightState::on);
  run_until(world, 14);
  EXPECT_FALSE(world.find("reject"));
  EXPECT_EQ(place(world, "crusher"), at(-4, 2.6, 0));
  EXPECT_TRUE(is_active(world, find_trigger(world, "plate").value()));
  EXPECT_EQ(lamp(world, "go"), LightState::on);
  EXPECT_GT(real(place(world, "first").x), 2);
  EXPECT_GT(real(place(world, "second").x), 2);
}

TEST(PlatformScenes, ResumeAtEveryTick) {
  expect_resumable(load_scene(PAWL_SCENES "/elevator.toml"), 1200);
  expect_resumable(load_scene(PAWL_SCENES "/factory.toml"), 720);
  expect_resumable(platforms_sample(), 180);
}

TEST(PlatformScenes, TheSampleRunsItsCourse) {
  World world = platforms_sample();
  bool crushed = false;
  for (int tick = 0; tick < 180; ++tick) {
    world.step();
    crushed = crushed || !crush_events(world).empty();
  }
  EXPECT_TRUE(crushed);
  EXPECT_EQ(light_state(world, LightId{1}), LightState::broken);
}

/// Returns whether it loaded.
bool steps_if_it_loads(const Columns& columns) {
  std::optional<World> loaded;
  try {
    loaded = World::load(encode(columns));
  } catch (const InputError&) {
    return false;
  }
  Frame frame;
  loaded->present(frame);
  run_until(*loaded, 1.1);
  return true;
}

TEST(PlatformScenes, ASnapshotWithAnExtremeValueIsRefusedOrSteps) {
  World world = platforms_sample();
  run_until(world, 1);
  Columns columns = decode(world.save());
  int refused = 0;
  for (auto& [name, column] : columns) {
    const std::string system = name.substr(0, name.find('.'));
    if (system == "platforms" || system == "lights" || system == "triggers" || system == "teleporters" ||
        system == "jump_pads") {
      const std::uint64_t sound = column.values.back();
      for (const std::uint64_t value : {std::uint64_t{0}, sound + 1, UINT64_MAX >> 1, ~(UINT64_MAX >> 1) + 1}) {
        column.values.back() = value;
        refused += steps_if_it_loads(columns) ? 0 : 1;
      }
      column.values.back() = sound;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(PlatformKeys, APathPlacesItsBodyTurnsItAndWaitsForEvents) {
  World world = parse_scene(R"(
    event = [{ at = 1, action = "start", body = "door" }, { at = 1.5, action = "stop", body = "door" },
             { at = 2, action = "toggle", body = "door" }]
    [[body]]
    name = "door"
    type = "kinematic"
    shape = { kind = "box", size = [2, 2, 0.1] }
    [body.path]
    points = [[1, 1, 0], { turn = { axis = [0, 1, 0], degrees = 450 } }]
    turn_speed = 3.14159265359
    pivot = [-1, 0, 0]
    start = "trigger"
  )",
                            "door.toml");

  EXPECT_EQ(place(world, "door"), at(1, 1, 0));
  run_until(world, 2);
  EXPECT_LT(distance(place(world, "door"), {0, 1, -1}), 1e-6);
  run_until(world, 3);
  EXPECT_LT(distance(place(world, "door"), {1, 1, 0}), 1e-6);
}

TEST(PlatformKeys, ATriggerFiresAnyAction) {
  World world = parse_scene(R"(
    body = [{ name = "floor", type = "static", shape = { kind = "box", size = [40, 2, 9] }, position = [0, -1, 0] },
            { name = "vase", shape = { kind = "sphere", radius = 1 }, position = [9, 1, 0], health = 50 },
            { name = "tank", shape = { kind = "sphere", radius = 1 }, position = [-9, 1, 0], health = 50 }]
    character = [{ name = "walker", position = [0, 0, 0] }]
    water = [{ min = [50, 0, 0], max = [60, 5, 10], temperature = -5 }]
    light = [{ name = "lamp", body = "vase", colour = [255, 0, 0] }]
    [[trigger]]
    kind = "timer"
    at = 1
    actions = [
      { action = "damage", body = "vase", damage = 20 },
      { action = "explode", position = [-9, 3, 0], radius = 2, damage = 80 },
      { action = "temperature", value = 4 },
      { action = "walk", body = "walker", velocity = [0, 0, 1] },
      { action = "jump", body = "walker", delay = 0.5 },
      { action = "break_light", light = "lamp" },
    ]
  )",
                            "all.toml");

  run_until(world, 1.8);

  EXPECT_EQ(health(world, named(world, "vase")), 30);
  EXPECT_NEAR(real(health(world, named(world, "tank")).value()), 10, 0.01);
  EXPECT_TRUE(water_at(world, {55, 1, 5}));
  EXPECT_NEAR(real(place(world, "walker").z), 0.775, 0.02);
  EXPECT_GT(real(place(world, "walker").y), 0.5);
  EXPECT_EQ(lamp(world, "lamp"), LightState::broken);
}

TEST(PlatformKeys, EventsDriveAndRemoveAJoint) {
  World world = parse_scene(R"(
    body = [{ name = "fan", shape = { kind = "sphere", radius = 0.1 } }]
    event = [{ at = 1, action = "motor", joint = "axle", speed = 3 },
             { at = 2, action = "remove_joint", joint = "axle" },
             { at = 2.5, action = "motor", joint = "axle", speed = 9 }]
    [[joint]]
    name = "axle"
    kind = "hinge"
    b = "fan"
    anchor = [0, 0, 0]
    axis = [0, 1, 0]
    motor = { speed = 0, max_force = 9 }
  )",
                            "fan.toml");

  run_until(world, 3);

  EXPECT_NEAR(real(world.angular_velocity(named(world, "fan")).y), 3, 0.001);
  EXPECT_NEAR(real(place(world, "fan").y), -g / 2, 0.001);
}

/// The text follows a body named "rock", and starts on line 5.
std::string mistake_in(const std::string& text) {
  try {
    parse_scene("[[body]]\nname = 'rock'\nshape = { kind = 'sphere', radius = 1 }\n\n" + text, "s.toml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "none";
}

TEST(PlatformKeys, MistakesAreNamedByLine) {
  const std::string moving = "type = 'kinematic'\n[body.path]\n";
  const std::string event = "[[event]]\nat = 1\n";
  const std::string timer = "[[trigger]]\nkind = 'timer'\nat = 1\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"path = { points = [[0, 1, 0]] }", "5: path needs a body of type \"kinematic\""},
      {moving + "points = [[0, 1, 0]]\nspeed = 0", "8: speed must be more than 0"},
      {moving + "points = [0, 1, 0]", "7: points must be a list of places"},
      {moving + "points = [\n[0, 1, 0],\n{ wait = -1 }]", "9: wait must be from 0 to 1000000 seconds"},
      {moving + "points = [[0, 1, 0]]\nstart = 'later'", "8: start must be a number of seconds or \"trigger\""},
      {moving + "points = [[0, 1, 0]]\nmode = 'lop'", "8: mode must be once, round_trip, shuttle or loop"},
      {event + "action = 'start'\nbody = 'rock'", "8: body 'rock' has no path"},
      {event + "action = 'jump'\nbody = 'rock'", "8: body 'rock' is not a character"},
      {event + "action = 'damage'\nbody = 'rock'\ndamage = 1", "8: body 'rock' has no health"},
      {event + "action = 'toggle'\nlight = 'sun'", "8: light 'sun' is the name of no light"},
      {timer + "actions = [\n{ action = 'explode', position = [0, 0, 0], radius = -1 }]", "9: radius must be"},
      {"[[joint]]\nname = 'pin'\nkind = 'ball'\nb = 'rock'\nanchor = [0, 0, 0]\n" + event +
           "action = 'motor'\njoint = 'pin'",
       "13: joint 'pin' has no motor"},
      {timer + "reach = 1", "8: unknown key 'reach' in trigger"},
      {timer + "every = 0.001", "8: every must be at least one tick"},
      {"[[trigger]]\nkind = 'region'\nbody = 'rock'", "7: body must be a sensor"},
      {"[[trigger]]\nkind = 'region'\nmin = [0, 0, 0]\nmax = [1, 0, 1]", "8: max must be more than min"},
      {"[[trigger]]\nkind = 'plate'\nbody = 'rock'\nweight = 0", "8: weight must be more than 0"},
      {"[[light]]\nposition = [0, 0, 0]\ncolour = [1, 0.5, 0]", "7: colour must be"},
      {"[[light]]\nrange = 5", "5: light needs the key 'position'"},
      {"[[teleporter]]\nposition = [0, 0, 0]\ndestination = [2e6, 0, 0]", "7: destination must be within"},
      {"[[jump_pad]]\nposition = [0, 0, 0]", "5: target or velocity must be given"},
      {"[[jump_pad]]\nposition = [0, 0, 0]\ntarget = [9000, 0, 0]", "7: target cannot be reached"},
  };
  for (const auto& [text, expected] : cases) {
    const std::string message = mistake_in(text);
    EXPECT_TRUE(message.starts_with("s.toml:" + expected)) << message;
  }
}

}  // namespace
}  // namespace pawl::testing
