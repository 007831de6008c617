// Weapons, and everything else that hurts.
#include "arena/harm.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "arena/lives.hpp"
#include "arena/ring.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

/// Player a is at the origin and faces b, who is along -z. With no pickups, they have every weapon.
class Duel : public Ring {
 public:
  explicit Duel(Fixed distance, bool armoured = false) : Ring(ground(distance, armoured), 2) { play({.aim = Aim{}}); }

  /// One attack at a height on b, and the time for the gun to settle.
  void strike(Weapon weapon, Fixed height = chest_height) {
    play({.aim = aim_at(world(), fighter(0), feet(1) + up * height), .strike = true, .weapon = weapon});
    wait(60);
  }
  int hits_to_kill(Weapon weapon, Fixed height) {
    int hits = 0;
    for (; lives(1) && hits < 20; ++hits) {
      put(0, feet(1) + Vector3{0, 0, weapon == Weapon::sword ? 2 : 10});
      strike(weapon, height);
    }
    return hits;
  }
  [[nodiscard]] double life(std::size_t place = 1) const { return real(fighter(place).life); }

 private:
  static World ground(Fixed distance, bool armoured) {
    World world = floor_with({{}, {0, 0, -distance}});
    if (armoured) {
      add_mark(world, "rifle", {{}});
      add_mark(world, "armour", {{0, 0, -distance}});
    }
    return world;
  }
};

TEST(ArenaHits, LifeFallsByDamageOverArmour) {
  for (const Weapon weapon : {Weapon::sword, Weapon::rifle}) {
    Duel bare(2);
    Duel armoured(2, true);
    bare.strike(weapon);
    armoured.strike(weapon);
    EXPECT_EQ(bare.life(), 100 - 25);
    EXPECT_EQ(armoured.life(), 100 - 25 / 1.25);
  }
}

TEST(ArenaHits, FourBodyHitsKillOrFiveThroughArmour) {
  for (const Weapon weapon : {Weapon::sword, Weapon::rifle}) {
    EXPECT_EQ(Duel(10).hits_to_kill(weapon, chest_height), 4);
    EXPECT_EQ(Duel(10, true).hits_to_kill(weapon, chest_height), 5);
  }
}

TEST(ArenaHits, TwoHeadHitsKillWhateverTheLifeAndLegsTakeEight) {
  EXPECT_EQ(Duel(10).hits_to_kill(Weapon::rifle, 1.65_fx), 2);
  EXPECT_EQ(Duel(10, true).hits_to_kill(Weapon::rifle, 1.65_fx), 2);
  EXPECT_EQ(Duel(10).hits_to_kill(Weapon::rifle, 0.5_fx), 8);
}

TEST(ArenaHits, HeadHitsKillAGuardButCountAsBodyHitsOnTheBoss) {
  for (const auto& [role, expected] : {std::pair(Role::guard, 2), std::pair(Role::boss, 5)}) {
    World world = floor_with();
    Battle battle;
    enlist(world, battle, role, {});
    Fighter& victim = battle.fighters.front();
    int hits = 0;
    for (; victim.life > 0 && hits < 20; ++hits) {
      hurt(world, battle, victim, {.cause = Cause::rifle, .damage = hit_damage, .zone = HitZone::head});
    }
    EXPECT_EQ(hits, expected);
  }
}

TEST(ArenaHits, ARifleKillsInTheSameTimeAtAnyTickRate) {
  for (const std::uint32_t rate : {20U, 60U, 240U}) {
    World world({.tick_rate = rate});
    world.add({.type = BodyType::immovable, .shape = Box{{80, 2, 80}}, .position = {0, -1, 0}});
    world.add_spawn({});
    world.add_spawn({0, 0, -5});
    Ring ring(world, 2);
    ring.wait(static_cast<int>(rate));
    int ticks = 0;
    for (; ring.lives(1) && ticks < 1000; ++ticks) {
      ring.play({.aim = aim_at(ring.world(), ring.fighter(), ring.feet(1) + up), .attack = true});
    }
    // The fourth shot leaves after three pauses, and flies 5 m.
    EXPECT_NEAR(static_cast<double>(ticks) / rate, 3 * 0.25 + 5.0 / 250, 2.0 / rate) << rate;
  }
}

TEST(ArenaSword, KnocksBackWithinItsReachAndArc) {
  Duel duel(2);
  duel.play({.aim = Aim{.heading = pi / 2}, .strike = true, .weapon = Weapon::sword});
  duel.wait(30);
  EXPECT_EQ(duel.life(), 100);
  duel.play({.aim = Aim{}, .strike = true});
  EXPECT_NEAR(real(length(duel.world().velocity(duel.fighter(1).body))), 6, 0.1);
  duel.wait(60);
  EXPECT_LT(real(duel.feet(1).z), -4);
  duel.strike(Weapon::sword);
  EXPECT_EQ(duel.life(), 75);
}

TEST(ArenaSword, DoesNotCutThroughAWall) {
  Duel duel(2);
  duel.world().add({.type = BodyType::immovable, .shape = Box{{4, 4, 0.1_fx}}, .position = {0, 2, -1}});
  duel.strike(Weapon::sword);
  EXPECT_EQ(duel.life(), 100);
}

TEST(ArenaSword, ALockKeepsItOnATargetThatIsCircled) {
  Duel duel(5);
  const Orders sidestep{.velocity = {walk_speed, 0, 0}, .aim = Aim{}, .lock = true, .weapon = Weapon::sword};
  duel.play(sidestep, 150);
  EXPECT_GT(real(dot(facing_of(duel.fighter()), normalized(duel.feet(1) - duel.feet()))), 0.999);
  EXPECT_EQ(duel.frame().players[0].target, item_of(duel.fighter(1).body));
  duel.play(sidestep, 60);
  EXPECT_EQ(duel.fighter().target, FighterId::nobody) << "beyond 14 m";
}

TEST(ArenaGuns, RecoilPushesTheShooterAndRaisesTheNextShot) {
  Duel duel(30);
  duel.put(0, {0, 3, 0});
  duel.play({.aim = Aim{}, .strike = true});
  EXPECT_NEAR(real(duel.world().velocity(duel.fighter().body).z), 60.0 / 80, 0.001);
  duel.play({.aim = Aim{}, .attack = true}, 15);
  EXPECT_NEAR(real(projectiles(duel.world()).back().velocity.y), 250 * (0.03 - 0.09 * 0.25), 0.01);
}

TEST(ArenaGuns, TheShotgunKillsAtArmsLengthAndDoesNotCarryFar) {
  for (const auto& [distance, left] : {std::pair(2, 0), std::pair(12, 75), std::pair(24, 100)}) {
    Duel duel(distance);
    duel.strike(Weapon::shotgun);
    EXPECT_EQ(duel.life(), left) << distance;
  }
}

TEST(ArenaGrenade, BurstsAfterTwoSecondsAndHurtsByDistance) {
  Duel duel(20);
  duel.play({.aim = Aim{.heading = 1}, .strike = true});
  duel.play({.aim = Aim{}, .grenade = true});
  const BodyId grenade = duel.world().find("grenade").value_or(BodyId{});
  duel.wait(117);
  duel.world().set_pose(grenade, {{3.3_fx, 1, -20}});
  duel.world().set_velocity(grenade, {});
  EXPECT_EQ(duel.life(), 100);
  duel.wait(4);
  EXPECT_NEAR(duel.life(), 100 - 150 * (1 - 3.0 / 6), 0.1);
  EXPECT_EQ(duel.fighter(1).wound.attacker, duel.fighter(0).id);
  duel.play({.grenade = true});
  EXPECT_FALSE(duel.world().find("grenade")) << "a life starts with one";
}

TEST(ArenaCredit, AThrownThingHurtsByItsEnergyAndScoresForTheThrower) {
  for (const int mass : {10, 60}) {
    Duel duel(5);
    duel.world().add({.shape = Sphere{0.3_fx}, .position = {0, 0.3_fx, -1}, .mass = mass});
    duel.play({.use = true});
    duel.wait(40);
    duel.play({.aim = Aim{.pitch = -0.05_fx}, .strike = true});
    duel.wait(30);
    const double damage = 4 * (mass * 80.0 / (mass + 80)) * (15 * 15 - 8 * 8) / 200;
    EXPECT_NEAR(duel.life(), std::max(100 - damage, 0.0), 1);
    EXPECT_EQ(duel.fighter().score, damage > 100 ? 1 : 0);
  }
}

TEST(ArenaCredit, RunsDownAChainOfTanks) {
  Duel duel(15);
  for (const Vector3& place : {Vector3{5, 1, -10}, Vector3{1, 1, -14}}) {
    set_health(duel.world(), duel.world().add({.type = BodyType::immovable, .shape = Box{}, .position = place}),
               {.health = 20, .explosion = ExplosiveDef{.radius = 6, .damage = 200}});
  }
  duel.play({.aim = aim_at(duel.world(), duel.fighter(), {5, 1, -10}), .strike = true});
  duel.wait(40);
  EXPECT_EQ(duel.fighter().score, 1);
  EXPECT_EQ(duel.frame().text.back(), "a blew up b");
}

TEST(ArenaHarm, AFallHurtsByItsSpeedAndArmourIsNoHelp) {
  for (const int height : {3, 6, 15}) {
    Duel duel(5, true);
    duel.put(1, {0, height, -5});
    duel.wait(120);
    EXPECT_NEAR(duel.life(), std::clamp(100 - 12 * (std::sqrt(2 * 9.81 * height) - 8), 0.0, 100.0), 2) << height;
  }
}

TEST(ArenaHarm, ACrusherKillsInHalfASecond) {
  Duel duel(5);
  const BodyId press = duel.world().add({.type = BodyType::kinematic, .shape = Box{{3, 1, 3}}, .position = {0, 3, -5}});
  set_path(duel.world(), press, {.points = {{Vector3{0, 1, -5}}}, .speed = 2, .blocked = PathDef::Blocked::press});
  duel.wait(21 + 15);
  EXPECT_NEAR(duel.life(), 50, 10);
  duel.wait(20);
  EXPECT_EQ(duel.frame().text.back(), "b was crushed");
}

TEST(ArenaHarm, OnlySharpFragmentsCut) {
  for (const int sharpness : {0, 8}) {
    Duel duel(5);
    const BodyId pane =
        duel.world().add({.type = BodyType::immovable, .shape = Box{{1, 0.05_fx, 1}}, .position = {0, 3, -5}});
    set_health(duel.world(), pane, {.health = 1, .shatter = ShatterDef{.count = 32, .damage = sharpness}});
    damage(duel.world(), pane, 1);
    duel.wait(60);
    EXPECT_EQ(duel.life() <= 92, sharpness > 0);
  }
}

TEST(ArenaHarm, ASwimmerBreathesButADiverUnderTheIceDrowns) {
  World world = floor_with({{}});
  add_water(world, {.min = {-9, 0, -9}, .max = {9, 6, 9}});
  Ring ring(world);
  ring.put(0, {0, 4.5_fx, 0});
  ring.wait(480);
  EXPECT_EQ(ring.fighter().life, 100);
  ring.play({.velocity = {0, 0, -walk_speed}, .aim = Aim{.pitch = -1}}, 90);
  ring.play({.weather = true});
  ring.wait(static_cast<int>(360 - ring.fighter().ticks_under_water));
  EXPECT_EQ(ring.fighter().life, 100);
  ring.wait(60);
  EXPECT_EQ(ring.fighter().life, 80);
  ring.wait(240);
  EXPECT_FALSE(ring.lives(0));
}

TEST(ArenaDeath, LeavesARagdollWithTheSameMomentumForSixSeconds) {
  Duel duel(5);
  duel.put(1, {0, 5, -5});
  duel.world().set_velocity(duel.fighter(1).body, {4, 0, 0});
  damage(duel.world(), duel.fighter(1).body, 100);
  duel.wait(10);
  double momentum = 0;
  for (const BodyId bone : duel.battle().corpses.at(0).bones) {
    momentum += real(duel.world().mass(bone).to_fixed() * duel.world().velocity(bone).x);
  }
  EXPECT_NEAR(momentum, 80 * 4, 1);
  EXPECT_EQ(duel.frame().players[1].item, item_of(duel.battle().corpses[0].bones[0]));
  duel.wait(170);
  EXPECT_FALSE(duel.lives(1));
  duel.wait(2);
  EXPECT_EQ(duel.life(), 100);
  duel.wait(180);
  EXPECT_EQ(duel.world().bodies().size(), 3U);
}

TEST(ArenaDeath, WhoeverComesBackIsShieldedForTwoSecondsOrUntilTheyAttack) {
  for (const auto& [attacks, ticks, left] : {std::tuple(false, 110, 100), {false, 120, 90}, {true, 1, 90}}) {
    Duel duel(5);
    damage(duel.world(), duel.fighter(1).body, 100);
    duel.wait(182);
    duel.play({.aim = Aim{.pitch = 1}, .attack = attacks}, ticks, 1);
    damage(duel.world(), duel.fighter(1).body, 10);
    duel.wait(2);
    EXPECT_EQ(duel.life(), left);
  }
}

TEST(ArenaDeath, AMassacreLeavesFourRagdolls) {
  Ring ring(floor_with(), 10);
  for (const Fighter& fighter : ring.battle().fighters) {
    damage(ring.world(), fighter.body, 100);
  }
  ring.wait(2);
  EXPECT_EQ(ring.world().bodies().size(), 1U + 4 * 6);
}

}  // namespace
}  // namespace pawl::arena
