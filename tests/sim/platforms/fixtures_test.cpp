// Lights, triggers, teleporters and jump pads.
#include <gtest/gtest.h>

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/light.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/ragdoll.hpp"
#include "pawl/sim/senses.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/trigger.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using Kind = TriggerDef::Kind;
using Ticks = std::vector<TickNumber>;

constexpr Bounds doorway{{-1, -1, -1}, {1, 2, 1}};

struct Log {
  Ticks activated;
  Ticks released;
  std::vector<TeleportEvent> teleports;
  std::vector<JumpPadEvent> launches;
};

Log log_of(World& world, double seconds) {
  Log log;
  for (auto ticks = std::llround(seconds * world.definition().tick_rate); ticks > 0; --ticks) {
    world.step();
    for (const TriggerEvent& event : trigger_events(world)) {
      (event.kind == TriggerEvent::Kind::activated ? log.activated : log.released).push_back(world.tick());
    }
    log.teleports.insert(log.teleports.end(), teleport_events(world).begin(), teleport_events(world).end());
    log.launches.insert(log.launches.end(), jump_pad_events(world).begin(), jump_pad_events(world).end());
  }
  return log;
}

BodyId add_block(World& world, const Vector3& position, Material material = Material::none) {
  return world.add({.type = BodyType::immovable, .position = position, .material = material});
}

/// Its top is at y = 0.
BodyId add_plate(World& world, double x = 0) {
  return world.add({.type = BodyType::immovable, .shape = Box{{2, 1, 2}}, .position = at(x, -0.5, 0)});
}

TEST(Lights, FadeWithDistanceAndAddToAmbientLight) {
  World world;
  set_senses(world, {.daylight = 0});
  EXPECT_EQ(brightness_at(world, {}), 0);
  add_light(world, {.brightness = 0.25_fx, .ambient = true});
  add_light(world, {.position = {3, 4, 0}, .brightness = 2, .range = 10});

  EXPECT_EQ(brightness_at(world, {3, 4, 0}), 2.25_fx);
  EXPECT_EQ(brightness_at(world, {}), 0.75_fx);
  EXPECT_EQ(brightness_at(world, {-4, -4, 0}), 0.25_fx);
}

TEST(Lights, AreShadowedByBodiesButNotByGlassOrTheSurfacesThatTheyLieOn) {
  Yard yard;
  yard.add_ground();
  add_block(yard, at(0, 5.5, 0));
  add_light(yard, {.position = {0, 5, 0}});
  add_block(yard, {0, 3, 0}, Material::glass);
  EXPECT_EQ(brightness_at(yard, {}), 0.25_fx);

  const BodyId crate = yard.add({.position = {0, 1, 0}});
  EXPECT_EQ(brightness_at(yard, {}), 0);
  EXPECT_EQ(brightness_at(yard, {}, {.except = crate}), 0.25_fx);
}

TEST(Lights, SwitchUntilTheyAreBroken) {
  World world;
  set_senses(world, {.daylight = 0});
  const LightId lamp = add_light(world, {.name = "lamp"});
  const auto after = [&](Action::Kind kind) {
    perform(world, {.kind = kind, .light = lamp});
    return std::pair(light_state(world, lamp), brightness_at(world, {}));
  };

  EXPECT_EQ(after(Action::Kind::switch_off), std::pair(LightState::off, Fixed(0)));
  EXPECT_EQ(after(Action::Kind::toggle), std::pair(LightState::on, Fixed(1)));
  EXPECT_EQ(after(Action::Kind::break_light), std::pair(LightState::broken, Fixed(0)));
  EXPECT_EQ(after(Action::Kind::switch_on), std::pair(LightState::broken, Fixed(0)));
  EXPECT_EQ(find_light(world, "lamp"), lamp);
  remove_light(world, lamp);
  EXPECT_THROW(switch_light(world, lamp, true), InputError);
}

TEST(Lights, MoveWithTheirBodyAndCanBeShotOut) {
  Yard yard(space);
  set_senses(yard, {.daylight = 0});
  const BodyId lantern = yard.add({.shape = Sphere{}, .velocity = {1, 0, 0}, .angular_velocity = {0, 0, pi / 2}});
  set_health(yard, lantern, {.health = 5});
  const LightId light = add_light(yard, {.position = at(0.25, 0, 0), .body = lantern});
  yard.run(1);

  EXPECT_NEAR(real(brightness_at(yard, at(1, 5.25, 0))), 0.25, 1e-6);
  launch(yard, {.position = {1, 0, 5}, .velocity = {0, 0, -100}, .damage = 10});
  yard.run(0.2);
  EXPECT_EQ(light_state(yard, light), LightState::broken);
  EXPECT_EQ(brightness_at(yard, {1, 0, 0}), 0);
}

TEST(Regions, AreActiveFromTheFirstCentreInToTheLastOut) {
  Yard yard(space);
  const LightId lamp = add_light(yard, {.on = false});
  add_trigger(yard, {.region = doorway,
                     .mask = 1,
                     .actions = {{.kind = Action::Kind::switch_on, .light = lamp}},
                     .release = {{.tick = 30, .kind = Action::Kind::switch_off, .light = lamp}}});
  yard.add({.position = at(-1.99, 0, 0), .velocity = {1, 0, 0}});
  yard.add({.position = at(-3.49, 0, 0), .velocity = {1, 0, 0}});
  yard.add({.position = at(0, 1.5, 0), .layers = 2});

  const Log log = log_of(yard, 5);

  EXPECT_EQ(log.activated, Ticks{60});
  EXPECT_EQ(log.released, Ticks{270});
  EXPECT_EQ(light_state(yard, lamp), LightState::on);
  yard.step();
  EXPECT_EQ(light_state(yard, lamp), LightState::off);
}

TEST(Regions, NoticeWhatCrossesWithinAStep) {
  Yard yard(space);
  add_trigger(yard, {.region = doorway});
  yard.add({.position = {-3, 0, 0}, .velocity = {400, 0, 0}});

  const Log log = log_of(yard, 0.1);

  EXPECT_EQ(log.activated, Ticks{1});
  EXPECT_EQ(log.released, Ticks{2});
}

TEST(Regions, CountASleeperUntilItIsRemoved) {
  for (const bool by_sensor : {false, true}) {
    Yard yard;
    yard.add_ground();
    const BodyId crate = yard.add_tower(1)[0];
    const BodyId sensor = yard.add({.type = BodyType::immovable, .shape = Sphere{2}, .sensor = true});
    yard.run(1);
    const TriggerId region = add_trigger(yard, {.region = doorway, .body = by_sensor ? sensor : BodyId{}});

    yard.step();
    EXPECT_EQ(trigger_events(yard)[0].body, crate);
    yard.run(1);
    EXPECT_TRUE(is_active(yard, region));
    EXPECT_FALSE(yard.is_awake(crate));
    yard.remove(crate);
    yard.step();
    EXPECT_FALSE(is_active(yard, region));
  }
}

/// Two crates pass through the doorway, one from 1 s to 2 s and the other from 3 s to 4 s.
Log two_visits(TriggerDef trigger) {
  Yard yard(space);
  trigger.region = doorway;
  add_trigger(yard, trigger);
  yard.add({.position = at(-2.99, 0, 0), .velocity = {2, 0, 0}});
  yard.add({.position = at(-6.99, 0, 0), .velocity = {2, 0, 0}});
  return log_of(yard, 6);
}

TEST(Triggers, HoldCoolDownOrFireOnce) {
  EXPECT_EQ(two_visits({}).activated, (Ticks{60, 180}));
  EXPECT_EQ(two_visits({.hold = 0.5_fx}).released, (Ticks{150, 270}));
  EXPECT_EQ(two_visits({.hold = 1.5_fx}).released, Ticks{330});
  EXPECT_EQ(two_visits({.cooldown = 2.5_fx}).activated, (Ticks{60, 210}));
  EXPECT_EQ(two_visits({.cooldown = 4}).activated, Ticks{60});
  EXPECT_EQ(two_visits({.once = true}).activated, Ticks{60});
  EXPECT_EQ(two_visits({.once = true}).released, Ticks{120});
}

TEST(Timers, FireOnceOrKeepAPeriodThatIsNoWholeNumberOfTicks) {
  World once;
  add_trigger(once, {.kind = Kind::timer, .at = 0.5_fx, .hold = 1});
  const Log log = log_of(once, 3);
  EXPECT_EQ(log.activated, Ticks{30});
  EXPECT_EQ(log.released, Ticks{90});

  World repeating;
  add_trigger(repeating, {.kind = Kind::timer, .at = 1, .every = 0.11_fx});
  const Ticks beats = log_of(repeating, 111).activated;
  ASSERT_EQ(beats.size(), 1001U);
  EXPECT_EQ(beats[1], 67U);
  EXPECT_EQ(beats.back(), 6660U);
}

TEST(Timers, ActOnTheSameTickAsAScheduledAction) {
  for (const int seconds : {0, 1}) {
    Yard yard(space);
    const BodyId crate = yard.add({.mass = 1});
    add_trigger(yard, {.kind = Kind::timer,
                       .at = seconds,
                       .actions = {{.kind = Action::Kind::impulse, .body = crate, .impulse = {0, 1, 0}}}});
    yard.run(2);
    EXPECT_NEAR(yard.height(crate), 2 - seconds, 1e-6);
  }
}

TEST(UseKey, WorksTheNearestSwitchThatIsReadyInReachAndInSight) {
  World world(space);
  const BodyId user = world.add({});
  const BodyId panel = add_block(world, at(0, 0, 2.4));
  const TriggerId near = add_trigger(world, {.kind = Kind::use, .position = {1, 0, 0}, .cooldown = 1});
  const TriggerId large = add_trigger(world, {.kind = Kind::use, .body = panel, .once = true});
  add_trigger(world, {.kind = Kind::use, .position = {3, 0, 0}});
  add_trigger(world, {.kind = Kind::use, .position = {0, 1, 0}, .mask = 2});
  add_trigger(world, {.kind = Kind::use, .position = at(-1.8, 0, 0)});
  add_block(world, at(-1.1, 0, 0));

  EXPECT_EQ(use_trigger(world, user, {}), near);
  EXPECT_EQ(use_trigger(world, user, {}), large);
  EXPECT_EQ(use_trigger(world, user, {}), std::nullopt);
  EXPECT_EQ(log_of(world, 1).activated, (Ticks{1, 1}));
  EXPECT_EQ(use_trigger(world, user, {}), near);
}

TEST(Plates, WeighAWholeStackAwakeOrAsleep) {
  for (const std::uint32_t tick_rate : {30U, 60U, 500U}) {
    Yard yard({.tick_rate = tick_rate});
    const BodyId plate = add_plate(yard);
    const TriggerId exact = add_trigger(yard, {.kind = Kind::plate, .body = plate, .weight = 3000});
    const TriggerId heavier = add_trigger(yard, {.kind = Kind::plate, .body = plate, .weight = 3100});
    const std::vector<BodyId> stack = yard.add_tower(3);
    yard.run(2);
    ASSERT_FALSE(yard.is_awake(stack[0]));
    const TriggerId late = add_trigger(yard, {.kind = Kind::plate, .body = plate, .weight = 3000});
    yard.run(0.5);

    EXPECT_TRUE(is_active(yard, exact) && is_active(yard, late));
    EXPECT_FALSE(is_active(yard, heavier));
    yard.remove(stack[2]);
    EXPECT_EQ(log_of(yard, 0.5).released.size(), 2U);
  }
}

TEST(Plates, TakeOnlyTheirShareOfALoadAndIgnoreAKnock) {
  Yard yard;
  const BodyId left = add_plate(yard, -2);
  const BodyId right = add_plate(yard, 2);
  const TriggerId half = add_trigger(yard, {.kind = Kind::plate, .body = left, .weight = 48});
  add_trigger(yard, {.kind = Kind::plate, .body = right, .weight = 80});
  yard.add({.shape = Box{{3, 0.5_fx, 1}}, .position = at(0, 0.25, 0), .mass = 100});
  yard.add({.shape = cube(0.3), .position = at(2.5, 3, 0), .mass = 20});

  EXPECT_EQ(log_of(yard, 3).activated.size(), 1U);
  EXPECT_TRUE(is_active(yard, half));
}

TEST(Plates, AreWorkedOnceByACharacterWhoWalksOver) {
  Yard yard;
  yard.add_ground();
  const BodyId plate = yard.add({.type = BodyType::immovable, .shape = Box{{2, 0.1_fx, 2}}});
  add_trigger(yard, {.kind = Kind::plate, .body = plate, .weight = 70});
  add_character(yard, {.position = {-3, 0, 0}, .walk = {2, 0, 0}});

  const Log log = log_of(yard, 4);

  EXPECT_EQ(log.activated.size(), 1U);
  EXPECT_EQ(log.released.size(), 1U);
}

TEST(Teleporters, KeepOffsetAndVelocityAtAnySpeed) {
  for (const double speed : {0.5, 3.0, 400.0}) {
    Yard yard(space);
    const TeleporterId gate = add_teleporter(yard, {.radius = 0.5_fx, .destination = {900'000, 50, 0}});
    const BodyId crate =
        yard.add({.position = at(-1, 0.3, 0), .velocity = at(speed, 0, 0), .angular_velocity = {1, 2, 3}});
    const BodyId passer = yard.add({.position = at(-1, 0, 0.51), .velocity = at(speed, 0, 0), .mask = 0});

    const Log log = log_of(yard, 2);

    ASSERT_EQ(log.teleports.size(), 1U);
    EXPECT_EQ(log.teleports[0].teleporter, gate);
    EXPECT_LT(distance(yard.position(crate), at(899'999 + 2 * speed, 50.3, 0)), 1e-4);
    EXPECT_LT(distance(yard.angular_velocity(crate), {1, 2, 3}), 1e-5);
    EXPECT_EQ(yard.height(passer), 0);
  }
}

TEST(Teleporters, ThatFaceEachOtherSendABodyOneWayUntilItComesBack) {
  for (const Fixed far_radius : {0.5_fx, Fixed(1), Fixed(2)}) {
    Yard yard(space);
    add_teleporter(yard, {.destination = {100, 0, 0}});
    add_teleporter(yard, {.position = {100, 0, 0}, .radius = far_radius});
    const BodyId crate = yard.add({.position = {-3, 0, 0}, .velocity = {2, 0, 0}});

    EXPECT_EQ(log_of(yard, 3).teleports.size(), 1U);
    EXPECT_NEAR(real(yard.position(crate).x), 103, 1e-5);
    yard.set_velocity(crate, {-2, 0, 0});
    EXPECT_EQ(log_of(yard, 3).teleports.size(), 1U);
    EXPECT_NEAR(real(yard.position(crate).x), -3, 1e-5);
  }
}

TEST(Teleporters, MakeAnEndlessFall) {
  Yard yard;
  add_teleporter(yard, {.destination = {0, 10, 0}});
  const BodyId ball = yard.add({.shape = Sphere{}, .position = {0, 5, 0}});

  // It falls 122.6 m, and is taken after 4 m and then after every 10 m.
  EXPECT_EQ(log_of(yard, 5).teleports.size(), 12U);
  EXPECT_NEAR(yard.speed(ball), 5 * g, 1e-5);
}

TEST(Teleporters, TakeCharactersAndProjectiles) {
  Yard yard;
  yard.add_ground();
  add_teleporter(yard, {.position = {0, 1, 0}, .destination = {0, 1, 50}});
  add_teleporter(yard, {.position = {0, 1, 50}, .destination = {0, 1, 0}});
  const BodyId walker = add_character(yard, {.position = {-3, 0, 0}, .walk = {2, 0, 0}});
  const ProjectileId bullet = launch(yard, {.position = at(-1.5, 1, 0), .velocity = {300, 0, 0}, .gravity_scale = 0});

  yard.run(3);

  EXPECT_LT(distance(yard.position(walker), at(2.9, 0, 50)), 0.05);
  EXPECT_LT(distance(projectile_state(yard, bullet).position, at(898.5, 1, 50)), 1e-4);
}

TEST(Teleporters, TakeARagdollWholeAndLeaveWhatHangsFromTheWorld) {
  Yard yard(space);
  add_teleporter(yard, {.position = {0, 1, 0}, .destination = {0, 1, 50}});
  add_teleporter(yard, {.position = {0, 1, 50}, .destination = {0, 1, 0}});
  const Ragdoll doll = add_ragdoll(yard, {.position = {-3, 0, 0}, .velocity = {3, 0, 0}});
  const BodyId bob = yard.add({.shape = cube(0.1), .position = {0, 1, 0}, .mask = 0});
  add_joint(yard, {.b = bob, .anchor = {0, 5, 0}});
  const Vector3 head = yard.position(doll.bodies[3]);

  EXPECT_EQ(log_of(yard, 2).teleports.size(), doll.bodies.size());
  EXPECT_LT(distance(yard.position(doll.bodies[3]), head + Vector3{6, 0, 50}), 0.01);
  EXPECT_LT(distance(yard.position(bob), {0, 1, 0}), 0.001);
}

TEST(JumpPads, LaunchARagdollWhole) {
  Yard yard;
  yard.add_ground();
  add_jump_pad(yard, {.velocity = Vector3{0, 10, 0}});
  const Ragdoll doll = add_ragdoll(yard, {});

  EXPECT_EQ(log_of(yard, 0.5).launches.size(), doll.bodies.size());
  EXPECT_NEAR(yard.speed(doll.bodies[0]), 10 - g * 29 / 60, 0.05);
}

TEST(JumpPads, LandABodyOnTheirTarget) {
  for (const Vector3& target : {Vector3{12, 3, -4}, Vector3{-6, -5, 0}}) {
    Yard yard({.tick_rate = 240});
    add_plate(yard);
    add_jump_pad(yard, {.target = target, .height = 2});
    const BodyId ball = yard.add({.shape = Sphere{}, .position = at(0.4, 0.5, 0.3)});
    const double rise = 2 + std::max(real(target.y), 0.0);

    yard.step();
    EXPECT_EQ(jump_pad_events(yard).size(), 1U);
    EXPECT_TRUE(log_of(yard, std::sqrt(2 * rise / g) + std::sqrt(2 * (rise - real(target.y)) / g)).launches.empty());
    EXPECT_LT(distance(yard.position(ball), target + at(0, 0.5, 0)), 0.03);
  }
}

TEST(JumpPads, CatchWhatFallsOntoThemAndSpareWhatPassesOver) {
  Yard yard;
  add_jump_pad(yard, {.velocity = Vector3{0, 10, 0}});
  const BodyId faller = yard.add({.shape = cube(0.1), .position = {0, 1, 0}, .velocity = {0, -200, 0}});
  yard.add({.position = {-1, 2, 0}, .velocity = {5, 0, 0}, .mask = 0});

  EXPECT_EQ(log_of(yard, 0.5).launches.size(), 1U);
  EXPECT_NEAR(yard.speed(faller), 10 - g * 29 / 60, 1e-5);
}

TEST(JumpPads, ThrowACharacterOntoALedge) {
  Yard yard;
  yard.add_ground();
  yard.add({.type = BodyType::immovable, .shape = Box{{6, 4, 6}}, .position = {10, 2, 0}});
  add_jump_pad(yard, {.target = Vector3{10, 4, 0}});
  const BodyId walker = add_character(yard, {.position = {-2, 0, 0}, .walk = {2, 0, 0}});

  for (int tick = 0; tick < 300 && (yard.height(walker) < 1 || landing_events(yard).empty()); ++tick) {
    yard.step();
  }

  EXPECT_LT(distance(yard.position(walker), {10, 4, 0}), 0.3);
}

TEST(Fixtures, ArePresentedAndCanBeRemoved) {
  World world(space);
  add_light(world, {.position = {0, 9, 0}, .on = false});
  const TeleporterId gate = add_teleporter(world, {.radius = 2, .destination = {50, 0, 0}});
  const JumpPadId pad = add_jump_pad(world, {.position = {9, 0, 0}, .velocity = Vector3{0, 5, 0}});
  const TriggerId region = add_trigger(world, {.region = doorway});
  const BodyId crate = world.add({});
  world.step();
  Frame frame;
  world.present(frame);

  EXPECT_EQ(frame.items.size(), 5U);
  EXPECT_EQ(frame.lights.at(0).brightness, 0);
  EXPECT_EQ(frame.effects, (std::vector<Effect>{{Effect::Kind::teleport, item_of(crate), {50, 0, 0}, 2}}));

  remove_teleporter(world, gate);
  remove_jump_pad(world, pad);
  remove_trigger(world, region);
  world.set_pose(crate, {});
  world.add({.position = at(9, 0.5, 0)});
  const Log log = log_of(world, 0.1);
  EXPECT_TRUE(log.teleports.empty() && log.launches.empty() && log.released.empty());
  EXPECT_FALSE(contains(world, gate) || contains(world, pad) || contains(world, region));
  EXPECT_THROW(remove_teleporter(world, gate), InputError);
}

TEST(Actions, DoNothingToWhatIsGoneOrOfTheWrongSort) {
  World world;
  const BodyId rock = add_block(world, {});
  const BodyId gone = world.add({});
  world.remove(gone);
  const Hash before = world.hash();

  for (auto kind = Action::Kind::damage; kind <= Action::Kind::remove_joint;
       kind = static_cast<Action::Kind>(static_cast<int>(kind) + 1)) {
    for (const BodyId body : {rock, gone}) {
      perform(world, {.kind = kind, .body = body, .value = 1, .joint = JointId{7}, .light = LightId{7}});
    }
  }

  EXPECT_EQ(world.hash(), before);
  EXPECT_THROW(perform(world, {.kind = Action::Kind::explode, .radius = 1}), DefinitionError);
}

}  // namespace
}  // namespace pawl::testing
