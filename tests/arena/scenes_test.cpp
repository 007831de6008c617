#include <gtest/gtest.h>

#include <algorithm>

#include "arena/ring.hpp"
#include "pawl/sim/light.hpp"

namespace pawl::arena {
namespace {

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

/// The arena with one player and no guards.
Ring tourist(const Vector3& start) {
  World world = shipped("arena");
  for (const Mark& mark : marks_in(world)) {
    if (mark.word == "guard" || mark.word == "boss") {
      world.remove(mark.body);
    }
  }
  Ring ring(world);
  ring.put(0, start);
  return ring;
}

Orders going(const Vector3& way) { return {.velocity = way * walk_speed, .aim = aim_along(way)}; }

TEST(ArenaLevel, StandsStillButForItsMachinesAndHasSixteenClearSpawns) {
  const World start = shipped("arena");
  Ring ring = tourist(start.spawns()[0]);
  ring.wait(600);
  EXPECT_EQ(ring.battle().level.mistake, "");
  for (const Prop& prop : ring.battle().level.props) {
    EXPECT_LT(real(length(ring.at(prop.body) - prop.pose.position)), 0.03) << start.name(prop.body);
    EXPECT_FALSE(ring.world().is_awake(prop.body)) << start.name(prop.body);
  }
  EXPECT_GT(real(length(ring.world().velocity(start.find("wrecking_ball").value_or(BodyId{})))), 0.01);
  ASSERT_EQ(start.spawns().size(), 16U);
  for (const Vector3& spawn : start.spawns()) {
    EXPECT_LT(real(length(free_spot(start, spawn, fighter_size) - spawn)), 0.11);
  }
}

TEST(ArenaLevel, TheGuardsLeaveANewcomerTimeToReadTheControls) {
  Ring ring(shipped("arena"));
  const BodyId first_life = ring.fighter().body;
  ring.wait(30 * 60);
  EXPECT_EQ(ring.fighter().body, first_life);
  EXPECT_EQ(ring.fighter().life, 100);
}

TEST(ArenaLevel, RampElevatorPadAndGateEachLeadToTheRoofUnhurt) {
  Ring ramp = tourist({-15.5_fx, 0, 7});
  ramp.play(going({0, 0, -1}), 215);
  ramp.play(going({1, 0, 0}), 45);
  Ring elevator = tourist({15.6_fx, 0.1_fx, -7.5_fx});
  elevator.wait(330);
  elevator.play(going({-1, 0, 0}), 45);
  Ring pad = tourist({-3, 0, 1});
  Ring gate = tourist({20, 0, 19});
  gate.play(going({1, 0, 0}), 60);
  for (Ring* ring : {&ramp, &elevator, &pad, &gate}) {
    ring->wait(150);
    EXPECT_NEAR(real(ring->feet().y), 4.4, 0.02);
    EXPECT_LT(real(abs(ring->feet().x)), 13.6);
    EXPECT_EQ(ring->fighter().life, 100);
  }
}

TEST(ArenaLevel, TheStoreOpensAndLightsUpForAWalker) {
  Ring ring = tourist({-9, 0, 0});
  const Vector3 corner{-11, 1, -11};
  EXPECT_EQ(brightness_at(ring.world(), corner), 0);
  ring.play(going({0, 0, -1}), 120);
  EXPECT_LT(real(ring.feet().z), -7.5);
  EXPECT_GT(real(brightness_at(ring.world(), corner)), 0.5);
}

TEST(ArenaLevel, TheSkylightGivesWayTheCrusherKillsAndTheIceBears) {
  Ring skylight = tourist({5, 4.4_fx, -9});
  skylight.wait(120);
  EXPECT_LT(real(skylight.feet().y), 0.1);
  EXPECT_LT(skylight.fighter().life, 100);
  Ring crusher = tourist({0, 0, -16.3_fx});
  crusher.wait(330);
  EXPECT_FALSE(crusher.lives(0));
  Ring lake = tourist({-21, 0, 18});
  lake.play({.weather = true});
  lake.wait(200);
  EXPECT_NEAR(real(lake.feet().y), -0.25, 0.01);
  lake.play({.weather = true});
  lake.wait(60);
  EXPECT_LT(real(lake.feet().y), -1);
  lake.play(going({-1, 0, 0}), 200);
  EXPECT_NEAR(real(lake.feet().y), 0, 0.01) << "up the bank";
}

TEST(ArenaMatch, TenMinutesOfEightBotsHaveKillsAndAWinnerAndLoseNobodyThroughTheFloor) {
  constexpr int minute = 60 * 60;
  constexpr Fixed lake_bed = -3.2_fx;
  Ring ring(shipped("arena"), 8);
  std::vector<std::unique_ptr<Bot>> bots;
  for (const Occupant& occupant : ring.simulation.occupants()) {
    bots.push_back(ring.simulation.game().make_bot(occupant.seat, 1));
  }
  // A second machine joins for the last minute.
  std::optional<Simulation> joined;
  std::ptrdiff_t kills = 0;
  for (int step = 0; step < 10 * minute; ++step) {
    Tick tick;
    for (const auto& bot : bots) {
      tick.intents.push_back({static_cast<Seat>(tick.intents.size()), bot->play(ring.simulation)});
    }
    const TickNumber now = ring.world().tick();
    ring.simulation.step(tick);
    if (joined) {
      joined->step(tick);
      ASSERT_EQ(joined->hash(), ring.simulation.hash()) << step;
    } else if (step == 9 * minute) {
      joined = Simulation::load(ring.simulation.save(), Arena{});
    }
    kills += std::ranges::count(ring.battle().kills, now, &Kill::tick);
    for (const Fighter& fighter : ring.battle().fighters) {
      const Vector3 feet = is_alive(ring.world(), fighter) ? ring.at(fighter.body) : Vector3{};
      const bool in_lake = feet.x > -24 && feet.x < -6 && feet.z > 8 && feet.z < 21;
      ASSERT_GT(real(feet.y - (in_lake ? lake_bed : 0)), -0.15) << "at step " << step;
    }
  }
  EXPECT_GE(kills, 40);
  EXPECT_NE(ring.battle().round.winner, FighterId::nobody);
}

}  // namespace
}  // namespace pawl::arena
