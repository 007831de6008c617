// Health, and what hits and loads do to it.
#include <gmock/gmock.h>

#include "breaking/breaking_state.hpp"
#include "pawl/sim/breaking.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using wrecking::Breaking;
using Cause = DamageEvent::Cause;

/// Its top is at y = 0.
BodyId add_pane(World& world, const HealthDef& definition, const Vector3& offset = {}) {
  const BodyId pane =
      world.add({.type = BodyType::immovable, .shape = Box{at(3, 0.04, 3)}, .position = at(0, -0.02, 0) + offset});
  set_health(world, pane, definition);
  return pane;
}

double health_of(const World& world, BodyId body) { return real(health(world, body).value()); }

/// Of a fall, beyond what the safe speed of 2 m/s holds.
double harm_of_fall(double mass, double height) { return mass * (g * height - 2) / 100; }

TEST(Health, DamageAddsUpUntilTheBodyVanishes) {
  Yard yard(space);
  const BodyId crate = yard.add({.position = {1, 2, 3}, .user_id = 7});
  const BodyId rock = yard.add({.position = {5, 0, 0}});
  set_health(yard, crate, {.health = 20});
  damage(yard, crate, 15);
  damage(yard, rock, 1000);
  EXPECT_EQ(health(yard, crate), Fixed(5));
  EXPECT_EQ(health(yard, rock), std::nullopt);
  damage(yard, crate, 15);
  EXPECT_FALSE(yard.contains(crate));

  yard.step();
  ASSERT_EQ(damage_events(yard).size(), 2U);
  EXPECT_EQ(damage_events(yard)[1].amount, 5);
  EXPECT_EQ(damage_events(yard)[1].health, 0);
  ASSERT_EQ(break_events(yard).size(), 1U);
  EXPECT_EQ(break_events(yard)[0].user_id, 7U);
  Frame frame;
  yard.present(frame);
  ASSERT_EQ(frame.effects.size(), 1U);
  EXPECT_EQ(frame.effects[0], (Effect{Effect::Kind::shatter, item_of(crate), {1, 2, 3}, break_events(yard)[0].reach}));
  yard.step();
  EXPECT_TRUE(damage_events(yard).empty() && break_events(yard).empty());
}

TEST(Health, DoesNotPassToTheNextBodyInASlot) {
  Yard yard;
  const BodyId first = add_pane(yard, {.health = 1, .explosion = ExplosiveDef{}});
  damage(yard, first, 1);
  yard.remove(first);
  const BodyId second = yard.add({});
  ASSERT_EQ(second.index, first.index);
  EXPECT_EQ(health(yard, second), std::nullopt);
  expect_resumable(yard, 8);
  yard.run(1);
  EXPECT_TRUE(yard.contains(second));
}

TEST(Health, BadCallsAreRefused) {
  Yard yard;
  const BodyId crate = yard.add({});
  const Hash before = yard.hash();
  EXPECT_THROW(set_health(yard, crate, {.health = 0}), DefinitionError);
  EXPECT_THROW(damage(yard, crate, -1), DefinitionError);
  EXPECT_THROW(explode(yard, {.radius = 0}), DefinitionError);
  EXPECT_THROW(explode(yard, {.position = {2'000'000, 0, 0}}), DefinitionError);
  EXPECT_THROW(set_health(yard, {}, {}), InputError);
  EXPECT_THROW(damage(yard, {}, 1), InputError);
  EXPECT_THROW(static_cast<void>(health(yard, {})), InputError);
  EXPECT_EQ(yard.hash(), before);
}

TEST(Health, WhatABrokenBodyHeldUpFallsThoughItSlept) {
  Yard yard;
  const BodyId pane = add_pane(yard, {.shatter = ShatterDef{}});
  const BodyId top = yard.add_tower(3).back();
  yard.run(2);
  ASSERT_FALSE(yard.is_awake(top));
  EXPECT_EQ(health(yard, pane), Fixed(100));
  damage(yard, pane, 100);
  yard.run(1);
  EXPECT_NEAR(yard.height(top), 2.5 - g / 2, 0.1);
}

TEST(Health, IdleBodiesAreSharedBetweenCopies) {
  Yard yard;
  std::vector<BodyId> panes(200);
  int x = 0;
  for (BodyId& pane : panes) {
    pane = add_pane(yard, {.max_load = 100}, {x += 4, 0, 0});
  }
  yard.step();
  World copy = yard;
  damage(copy, panes[0], 1);
  const Breaking& original = *systems_of(yard).find<Breaking>();
  EXPECT_EQ(original.table.find(panes[199]), systems_of(copy).find<Breaking>()->table.find(panes[199]));
  EXPECT_EQ(pack(original.now), pack(wrecking::BreakingActivity{}));
  EXPECT_EQ(health(yard, panes[0]), Fixed(100));
  EXPECT_NE(copy.hash(), yard.hash());
}

TEST(Hits, CostTheirEnergyAtAnyTickRateAndPlace) {
  for (const std::uint32_t tick_rate : {20U, 60U, 144U, 1000U}) {
    for (const double height : {0.5, 1.03, 2.9}) {
      Yard yard({.tick_rate = tick_rate});
      const Vector3 far{900'000, 0, -900'000};
      const BodyId pane = add_pane(yard, {.health = 1000}, far);
      yard.add({.position = far + at(0, height + 0.5, 0), .mass = 200});
      yard.run(1.2);
      const double expected = harm_of_fall(200, height);
      EXPECT_NEAR(1000 - health_of(yard, pane), expected, 0.02 * expected) << tick_rate << " Hz, " << height << " m";
    }
  }
}

TEST(Hits, HarmBothBodiesAndNameTheOther) {
  Yard yard(space);
  const BodyId light = yard.add({.shape = Sphere{}, .velocity = {10, 0, 0}, .mass = 100, .restitution = 0.5_fx});
  const BodyId heavy = yard.add({.shape = Sphere{}, .position = {2, 0, 0}, .mass = 300});
  set_health(yard, light, {});
  set_health(yard, heavy, {.safe_speed = 6});
  while (damage_events(yard).empty() && yard.tick() < 20) {
    yard.step();
  }
  EXPECT_NEAR(health_of(yard, light), 100 - 75.0 * (100 - 4) / 200, 0.01);
  EXPECT_NEAR(health_of(yard, heavy), 100 - 75.0 * (100 - 36) / 200, 0.01);
  ASSERT_EQ(damage_events(yard).size(), 2U);
  EXPECT_EQ(damage_events(yard)[0].cause, Cause::hit);
  EXPECT_EQ(damage_events(yard)[0].source, heavy);
}

TEST(Hits, RestingSlidingAndSmallDropsAreHarmless) {
  for (const std::uint32_t tick_rate : {10U, 60U, 500U}) {
    Yard yard({.tick_rate = tick_rate, .sleep = false});
    const std::array panes{add_pane(yard, {.health = 0.01_fx}), add_pane(yard, {.health = 0.01_fx}, {3, 0, 0}),
                           add_pane(yard, {.health = 0.01_fx}, {6, 0, 0})};
    yard.add({.position = at(-0.5, 0.5, -0.8), .mass = 100'000});
    yard.add({.position = at(-0.5, 0.65, 0.8), .mass = 100'000});
    yard.add({.position = at(0.8, 0.5, 0), .velocity = {8, 0, 0}});
    yard.run(1.5);
    for (const BodyId pane : panes) {
      EXPECT_EQ(health(yard, pane), 0.01_fx) << tick_rate;
    }
  }
}

TEST(Hits, ACrateFallsOnThroughWithTheEnergyThatIsLeft) {
  for (const std::uint32_t tick_rate : {30U, 60U, 240U}) {
    Yard yard({.tick_rate = tick_rate});
    const BodyId pane = add_pane(yard, {.health = 20, .shatter = ShatterDef{}});
    const BodyId crate = yard.add({.position = at(0, 3.5, 0), .mass = 200, .restitution = 0.3_fx});
    set_health(yard, crate, {.health = 30});
    yard.run(1.2);
    ASSERT_FALSE(yard.contains(pane));
    EXPECT_NEAR(health_of(yard, crate), 10, 0.01);
    const double lost = 20 * 100 + 200 * 2 * 2 / 2.0;
    EXPECT_NEAR(yard.speed(crate), std::sqrt(2 * g * (3.5 - yard.height(crate)) - 2 * lost / 200), 0.05) << tick_rate;
    EXPECT_LT(real(length(yard.angular_velocity(crate))), 0.01);
  }
}

TEST(Hits, AStackFallsThroughAsOne) {
  Yard yard;
  add_pane(yard, {.health = 1});
  const BodyId lower = yard.add({.position = at(0, 3.5, 0)});
  const BodyId upper = yard.add({.position = at(0, 4.5, 0)});
  yard.run(1.2);
  EXPECT_GT(yard.speed(upper), 10.5);
  EXPECT_NEAR(yard.height(upper) - yard.height(lower), 1, 0.15);
}

TEST(Hits, PanesThatAreHitTogetherShareTheEnergy) {
  Yard yard;
  const BodyId left = add_pane(yard, {.health = 500}, at(-1.5, 0, 0));
  const BodyId right = add_pane(yard, {.health = 500}, at(1.5, 0, 0));
  yard.add({.position = at(0, 2.5, 0)});
  yard.run(1);
  EXPECT_NEAR(500 - health_of(yard, left), harm_of_fall(500, 2), 1);
  EXPECT_NEAR(500 - health_of(yard, right), harm_of_fall(500, 2), 1);
}

TEST(Hits, AKinematicBodyStrikesToo) {
  Yard yard(space);
  yard.add({.type = BodyType::kinematic, .position = {-2, 0, 0}, .velocity = {6, 0, 0}});
  const BodyId crate = yard.add({.mass = 50});
  set_health(yard, crate, {});
  yard.run(0.5);
  EXPECT_NEAR(health_of(yard, crate), 100 - 50.0 * (36 - 4) / 200, 0.01);
}

TEST(Loads, BreakABodyJustAboveItsLimitAtAnyTickRate) {
  for (const std::uint32_t tick_rate : {30U, 60U, 500U}) {
    for (const int mass : {100, 104}) {
      Yard yard({.tick_rate = tick_rate});
      const BodyId pane = add_pane(yard, {.max_load = 1000});
      yard.add({.position = at(0.3, 0.55, 0), .mass = mass});
      yard.run(0.3);
      EXPECT_TRUE(yard.contains(pane));
      yard.run(0.5);
      EXPECT_EQ(yard.contains(pane), mass * g < 1000) << tick_rate << " Hz, " << mass << " kg";
    }
  }
}

TEST(Loads, ThoseThatSleepCount) {
  Yard yard;
  const BodyId pane = add_pane(yard, {.max_load = 1000});
  const BodyId first = yard.add({.position = at(-0.9, 0.5, 0), .mass = 60});
  yard.run(1);
  ASSERT_FALSE(yard.is_awake(first));
  Yard weakened = yard;
  set_health(weakened, pane, {.max_load = 500});
  weakened.run(0.4);
  EXPECT_FALSE(weakened.contains(pane));

  yard.add({.position = at(0.9, 0.5, 0), .mass = 60});
  expect_resumable(yard, 20);
  yard.run(0.4);
  EXPECT_FALSE(yard.contains(pane));
}

TEST(Loads, ADynamicBodyBearsOnlyWhatIsOnIt) {
  for (const int limit : {9'600, 10'000}) {
    Yard yard;
    yard.add_ground();
    const BodyId bottom = yard.add_tower(2)[0];
    set_health(yard, bottom, {.max_load = limit});
    yard.run(1);
    EXPECT_EQ(yard.contains(bottom), limit > 1000 * g);
  }
}

}  // namespace
}  // namespace pawl::testing
