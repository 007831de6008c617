#include <gtest/gtest.h>

#include "pawl/sim/character.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/ragdoll.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using Blocked = PathDef::Blocked;

/// A slab whose underside comes down from `height` to the ground, half a second from now.
BodyId add_crusher(World& world, double height, double speed, Blocked blocked = Blocked::stop,
                   PathDef::Mode mode = PathDef::Mode::once) {
  const BodyId crusher =
      world.add({.type = BodyType::kinematic, .shape = Box{{6, 1, 6}}, .position = at(0, height + 0.5, 0)});
  set_path(world, crusher,
           {.points = {{at(0, 0.5, 0)}}, .speed = fixed(speed), .start = 0.5_fx, .mode = mode, .blocked = blocked});
  return crusher;
}

struct Watch {
  std::vector<CrushEvent> crushes;
  double fastest = 0;
};

Watch watch(Yard& yard, double seconds, const std::vector<BodyId>& bodies = {}) {
  Watch seen;
  for (auto ticks = std::llround(seconds * yard.definition().tick_rate); ticks > 0; --ticks) {
    yard.step();
    seen.crushes.insert(seen.crushes.end(), crush_events(yard).begin(), crush_events(yard).end());
    for (const BodyId body : bodies) {
      seen.fastest = std::max(seen.fastest, yard.speed(body));
    }
  }
  return seen;
}

struct Victim {
  const char* name;
  Shape shape;
  double height;
  int count = 1;
};

void expect_held(const Victim& victim, double speed, std::uint32_t tick_rate) {
  SCOPED_TRACE(::testing::Message() << victim.name << " at " << speed << " m/s and " << tick_rate << " Hz");
  Yard yard({.tick_rate = tick_rate});
  yard.add({.type = BodyType::immovable, .shape = Box{{20, 0.02_fx, 20}}, .position = {0, -0.01_fx, 0}});
  std::vector<BodyId> bodies(static_cast<std::size_t>(victim.count));
  double top = 0;
  for (BodyId& body : bodies) {
    body = yard.add({.shape = victim.shape, .position = at(0.3, top + victim.height / 2, 0.2)});
    top += victim.height;
  }
  const BodyId crusher = add_crusher(yard, top + 0.77, speed);

  const Watch seen = watch(yard, 2 + 0.77 / speed, bodies);

  ASSERT_EQ(seen.crushes.size(), bodies.size());
  EXPECT_EQ(seen.crushes[0].body, bodies[0]);
  EXPECT_EQ(seen.crushes[0].platform, crusher);
  EXPECT_EQ(path_state(yard, crusher), PathState::blocked);
  EXPECT_NEAR(yard.height(crusher) - 0.5, top, 0.04 * victim.height);
  EXPECT_LT(distance(yard.position(bodies[0]), at(0.3, victim.height / 2, 0.2)), 0.03 * victim.height);
  EXPECT_LE(seen.fastest, std::max(speed, 3.0));
}

TEST(Crushing, StopsOnAnyBodyAtAnySpeedAndReportsItOnce) {
  const std::vector<Victim> victims{
      {"crate", cube(1), 1},          {"die", cube(0.05), 0.05},          {"plank", Box{at(2, 0.03, 0.3)}, 0.03},
      {"ball", Sphere{0.25_fx}, 0.5}, {"barrel", Cylinder{0.3_fx, 1}, 1}, {"stack", cube(0.5), 0.5, 4}};
  for (const Victim& victim : victims) {
    for (const double speed : {0.5, 4.0, 40.0}) {
      expect_held(victim, speed, 60);
    }
    expect_held(victim, 2, 20);
    expect_held(victim, 2, 240);
  }
}

TEST(Crushing, LeavesAHeapWhereItLies) {
  for (const double speed : {1.0, 15.0}) {
    Yard yard;
    yard.add_ground();
    const std::vector<Shape> shapes{cube(0.5), Sphere{0.25_fx}, Capsule{0.15_fx, 0.7_fx}, Cylinder{0.25_fx, 0.5_fx}};
    std::vector<BodyId> heap(12);
    for (std::size_t index = 0; index < heap.size(); ++index) {
      const auto n = static_cast<double>(index);
      heap[index] = yard.add({.shape = shapes[index % 4],
                              .position = at(0.4 * std::sin(2.4 * n), 0.4 + 0.4 * n, 0.4 * std::cos(2.4 * n)),
                              .rotation = turned({1, 2, 3}, 40 * n),
                              .rolling_resistance = 0.05_fx});
    }
    yard.run(3);
    add_crusher(yard, 2, speed);

    const Watch seen = watch(yard, 4, heap);

    EXPECT_FALSE(seen.crushes.empty());
    EXPECT_LT(seen.fastest, 2 * speed + 3);
    for (const BodyId body : heap) {
      EXPECT_GT(yard.height(body), 0.1);
    }
  }
}

TEST(Crushing, HoldsACharacterWhoCanWalkOut) {
  for (const double speed : {0.5, 3.0, 20.0}) {
    Yard yard;
    yard.add_ground();
    const BodyId person = add_character(yard, {});
    const BodyId crusher = add_crusher(yard, 2.3, speed);

    EXPECT_EQ(watch(yard, 2).crushes.size(), 1U) << speed;
    EXPECT_LT(distance(yard.position(person), {}), 0.02);
    set_walk(yard, person, {2, 0, 0});
    // The crusher's edge helps it out, as fast as it moves or as overlaps are undone.
    EXPECT_LT(watch(yard, 6, {person}).fastest, 2 + std::max(speed, 3.0));
    EXPECT_GT(real(yard.position(person).x), 3.3);
    EXPECT_EQ(yard.position(crusher), at(0, 0.5, 0));
  }
}

TEST(Crushing, AWedgeGivesABallNoMoreSpeedThanABounceWould) {
  for (const double degrees : {0.0, 3.0, 20.0, 45.0}) {
    for (const double restitution : {0.0, 0.9}) {
      Yard yard;
      yard.add_ground();
      const BodyId ball =
          yard.add({.shape = Sphere{0.25_fx}, .position = at(0, 0.25, 0), .restitution = fixed(restitution)});
      const BodyId wedge = yard.add({.type = BodyType::kinematic,
                                     .shape = Box{{6, 1, 6}},
                                     .position = {0, 2, 0},
                                     .rotation = turned({0, 0, 1}, degrees)});
      set_path(yard, wedge, {.points = {{at(0, 0.5, 0)}}, .speed = 3});

      EXPECT_LE(watch(yard, 2, {ball}).fastest, 3 * (1 + restitution)) << degrees;
      EXPECT_GT(yard.height(ball), 0.2);
    }
  }
}

TEST(Crushing, NudgesAsideACharacterThatItsEdgeCatches) {
  for (const double speed : {1.0, 4.0, 10.0}) {
    Yard yard;
    yard.add_ground();
    const BodyId person = add_character(yard, {.position = at(3.1, 0, 0)});
    add_crusher(yard, 2.1, speed);

    EXPECT_LT(watch(yard, 3, {person}).fastest, 5) << speed;
    EXPECT_LT(distance(yard.position(person), at(3.3, 0, 0)), 0.7);
  }
}

TEST(Crushing, StopsOnWhatAJointHoldsAndPushesWhatSwingsAway) {
  for (const double speed : {1.0, 5.0}) {
    for (const JointKind kind : {JointKind::weld, JointKind::hinge}) {
      Yard yard(space);
      const BodyId flap = yard.add({.shape = Box{{2, 0.5_fx, 2}}, .position = {3, 2, 0}});
      add_joint(yard, {.kind = kind, .b = flap, .anchor = {4, 2, 0}, .axis = {0, 0, 1}});
      const BodyId crusher = add_crusher(yard, 3, speed);

      const bool held = kind == JointKind::weld;
      EXPECT_EQ(watch(yard, 4).crushes.size(), held ? 1U : 0U) << speed;
      EXPECT_NEAR(yard.height(crusher) - 0.5, held ? 2.25 : 0, 0.15);
    }
  }
}

TEST(Crushing, LeavesARagdollInOnePieceAboveTheFloor) {
  for (const double speed : {1.0, 10.0}) {
    Yard yard;
    yard.add_ground();
    const Ragdoll doll = add_ragdoll(yard, {});
    add_crusher(yard, 2, speed);

    EXPECT_FALSE(watch(yard, 4).crushes.empty());
    EXPECT_LT(distance(yard.position(doll.bodies[0]), {}), 1);
    for (const BodyId bone : doll.bodies) {
      EXPECT_GT(yard.height(bone), 0.02);
      EXPECT_LT(distance(yard.position(bone), yard.position(doll.bodies[0])), 1);
    }
  }
}

TEST(Crushing, NeverSinksOrShootsOutASlipperyTumblingBody) {
  Random random(5);
  for (int trial = 0; trial < 24; ++trial) {
    Yard yard;
    yard.add({.type = BodyType::immovable, .shape = Box{{400, 0.05_fx, 400}}, .position = {0, -0.025_fx, 0}});
    const std::vector<Shape> shapes{Box{at(1, 0.3, 0.6)}, Cylinder{0.4_fx, 0.5_fx}, Cone{0.4_fx, 0.8_fx}};
    const Vector3 spin{random.between(-4, 4), random.between(-4, 4), random.between(-4, 4)};
    const BodyId body = yard.add({.shape = shapes[static_cast<std::size_t>(trial % 3)],
                                  .position = {0, 0.7_fx, 0},
                                  .angular_velocity = spin,
                                  .friction = 0});
    const Quaternion tilt = turned({1, 0, 0}, real(random.between(0, 30)));
    const BodyId crusher =
        yard.add({.type = BodyType::kinematic, .shape = Box{{4, 1, 4}}, .position = {0, 5, 0}, .rotation = tilt});
    set_path(yard, crusher, {.points = {{Vector3{}}}, .speed = 6});

    EXPECT_LT(watch(yard, 2, {body}).fastest, 10) << trial;
    EXPECT_GT(real(yard.centre_of_mass(body).y), 0.1) << trial;
  }
}

TEST(Crushing, ALiftCarriesItsLoadUpThroughAOneWayFloor) {
  Yard yard;
  yard.add({.type = BodyType::immovable, .shape = Box{{8, 0.2_fx, 8}}, .position = {0, 2, 0}, .one_way = true});
  const BodyId lift = yard.add({.type = BodyType::kinematic, .shape = Box{{4, 1, 4}}, .position = at(0, -0.5, 0)});
  set_path(yard, lift, {.points = {{at(0, 3.5, 0)}}, .speed = 2});
  const BodyId crate = yard.add_tower(1)[0];

  EXPECT_TRUE(watch(yard, 2).crushes.empty());
  EXPECT_NEAR(yard.height(crate), 4.5, 0.01);
}

TEST(Crushing, GoesOnWhenTheWayIsClear) {
  Yard yard;
  yard.add_ground();
  const BodyId crate = yard.add_tower(1)[0];
  const BodyId crusher = add_crusher(yard, 2, 1);
  EXPECT_NEAR(real(watch(yard, 3).crushes.at(0).speed), 1, 1e-6);
  EXPECT_FALSE(yard.is_awake(crate));

  yard.remove(crate);
  yard.run(0.5);

  EXPECT_NEAR(yard.height(crusher), 1, 0.04);
  yard.run(1);
  EXPECT_EQ(yard.position(crusher), at(0, 0.5, 0));
}

TEST(Crushing, ADoorReversesAndTriesAgain) {
  Yard yard;
  yard.add_ground();
  yard.add_tower(1);
  const BodyId door = add_crusher(yard, 2, 1, Blocked::reverse, PathDef::Mode::shuttle);

  EXPECT_EQ(watch(yard, 2.5).crushes.size(), 1U);
  EXPECT_NEAR(yard.height(door), 2.5, 0.06);
  EXPECT_EQ(watch(yard, 2).crushes.size(), 1U);
}

TEST(Crushing, APressReportsEveryStepAndKeepsItsTimetable) {
  Yard yard;
  yard.add_ground();
  const BodyId crate = yard.add_tower(1)[0];
  const BodyId press = add_crusher(yard, 2, 1, Blocked::press, PathDef::Mode::round_trip);

  // It would be below the crate's top from 1.5 s to 3.5 s.
  EXPECT_NEAR(static_cast<double>(watch(yard, 4).crushes.size()), 120, 4);
  EXPECT_NEAR(yard.height(press), 2, 1e-6);
  EXPECT_NEAR(yard.height(crate), 0.5, 0.001);
}

TEST(Crushing, ALiftStopsUnderTheCeiling) {
  Yard yard;
  yard.add({.type = BodyType::immovable, .shape = Box{{8, 1, 8}}, .position = {0, 4.5_fx, 0}});
  const BodyId lift = yard.add({.type = BodyType::kinematic, .shape = Box{{4, 1, 4}}, .position = at(0, -0.5, 0)});
  set_path(yard, lift, {.points = {{at(0, 3, 0)}}, .speed = 2});
  yard.add_tower(2);

  EXPECT_EQ(watch(yard, 3).crushes.size(), 2U);
  EXPECT_NEAR(yard.height(lift), 1.5, 0.04);
}

TEST(Crushing, ARamStopsWhenItsCrateReachesTheWall) {
  for (const double speed : {1.0, 25.0}) {
    Yard yard;
    yard.add_ground();
    yard.add({.type = BodyType::immovable, .shape = Box{{0.1_fx, 4, 4}}, .position = at(3.05, 2, 0)});
    const BodyId crate = yard.add({.shape = cube(0.3), .position = at(1, 0.15, 0)});
    const BodyId ram = yard.add({.type = BodyType::kinematic, .position = at(0, 0.5, 0)});
    set_path(yard, ram, {.points = {{at(5, 0.5, 0)}}, .speed = fixed(speed)});

    EXPECT_EQ(watch(yard, 4).crushes.size(), 1U);
    EXPECT_LT(distance(yard.position(crate), at(2.85, 0.15, 0)), 0.01);
    EXPECT_NEAR(real(yard.position(ram).x), 2.2, 0.015);
  }
}

TEST(Crushing, TwoJawsStopOnWhatIsBetweenThem) {
  Yard yard;
  yard.add_ground();
  const BodyId crate = yard.add_tower(1)[0];
  for (const double side : {-1.0, 1.0}) {
    const BodyId jaw = yard.add({.type = BodyType::kinematic, .position = at(3 * side, 0.5, 0)});
    set_path(yard, jaw, {.points = {{at(0.5 * side, 0.5, 0)}}, .speed = 7});
  }

  EXPECT_EQ(watch(yard, 2).crushes.size(), 2U);
  EXPECT_LT(distance(yard.position(crate), at(0, 0.5, 0)), 0.1);
}

TEST(Crushing, ASwingingDoorStopsOnABarrelInTheCorner) {
  Yard yard;
  yard.add_ground();
  yard.add({.type = BodyType::immovable, .shape = Box{{6, 3, 1}}, .position = at(0, 1.5, -0.55)});
  const BodyId barrel = yard.add({.shape = Cylinder{0.25_fx, 1}, .position = at(1.2, 0.5, 0.2), .mass = 20});
  const BodyId door = yard.add({.type = BodyType::kinematic, .shape = Box{{0.1_fx, 2, 2}}, .position = at(0, 1, 1)});
  set_path(yard, door, {.points = {{.turn = {0, pi / 2, 0}}}, .turn_speed = 3, .pivot = {0, 0, -1}});

  const Watch seen = watch(yard, 2, {barrel});

  EXPECT_EQ(seen.crushes.size(), 1U);
  EXPECT_LT(distance(yard.position(barrel), at(1.2, 0.5, 0.2)), 0.05);
}

TEST(Crushing, PushingARowOverTilesAndUpARampIsNotCrushing) {
  Yard yard;
  for (int tile = -3; tile < 6; ++tile) {
    yard.add({.type = BodyType::immovable, .shape = Box{{1, 1, 4}}, .position = at(tile + 0.5, -0.5, 0)});
  }
  yard.add({.type = BodyType::immovable, .shape = Ramp{{8, 2, 4}}, .position = {10, 1, 0}});
  for (int index = 0; index < 4; ++index) {
    yard.add({.shape = cube(0.5), .position = at(0.5 * index, 0.25, 0), .friction = 0.3_fx});
  }
  const BodyId ram = yard.add({.type = BodyType::kinematic, .shape = Box{{1, 6, 2}}, .position = {-2, 2, 0}});
  set_path(yard, ram, {.points = {{Vector3{10, 2, 0}}}, .speed = 3});

  EXPECT_TRUE(watch(yard, 4).crushes.empty());
  EXPECT_EQ(yard.position(ram), at(10, 2, 0));
}

TEST(Crushing, AHeavyHeapInAShaftIsOnlyCargo) {
  Yard yard;
  const BodyId lift = yard.add({.type = BodyType::kinematic, .position = at(0, -0.5, 0)});
  for (const Vector3& side : {Vector3{1, 0, 0}, Vector3{-1, 0, 0}, Vector3{0, 0, 1}, Vector3{0, 0, -1}}) {
    yard.add({.type = BodyType::immovable, .shape = Box{{1, 30, 1}}, .position = side, .friction = 0});
  }
  for (int index = 0; index < 8; ++index) {
    yard.add({.shape = Sphere{0.3_fx}, .position = at(index % 2 == 0 ? 0.19 : -0.19, 0.3 + 0.47 * index, 0)});
  }
  yard.add({.shape = cube(0.9), .position = at(0, 4.4, 0), .mass = 5000});
  set_path(yard, lift, {.points = {{at(0, 3.5, 0)}}, .speed = 2, .start = 1});

  EXPECT_TRUE(watch(yard, 3).crushes.empty());
  EXPECT_EQ(yard.position(lift), at(0, 3.5, 0));
}

TEST(Crushing, ASeeSawGivesWay) {
  Yard yard;
  yard.add({.type = BodyType::immovable, .shape = Box{{0.1_fx, 2, 1}}, .position = {0, 1, 0}});
  yard.add({.shape = Box{{4, 0.1_fx, 0.5_fx}}, .position = at(0, 2.05, 0)});
  const BodyId finger = yard.add({.type = BodyType::kinematic, .shape = Sphere{}, .position = at(1.5, 3, 0)});
  set_path(yard, finger, {.points = {{at(1.5, 2, 0)}}});

  EXPECT_TRUE(watch(yard, 1.1).crushes.empty());
  EXPECT_EQ(yard.position(finger), at(1.5, 2, 0));
}

TEST(Crushing, AKinematicBodyWithNoPathReportsAndGoesOn) {
  Yard yard;
  yard.add_ground();
  const BodyId crate = yard.add_tower(1)[0];
  const BodyId slab = yard.add({.type = BodyType::kinematic, .position = {0, 2, 0}, .velocity = {0, -1, 0}});

  EXPECT_TRUE(watch(yard, 0.5).crushes.empty());
  yard.run(0.05);
  const Watch seen = watch(yard, 0.05);

  ASSERT_EQ(seen.crushes.size(), 3U);
  EXPECT_EQ(seen.crushes.back().body, crate);
  EXPECT_NEAR(real(seen.crushes.back().depth), 0.1, 0.001);
  EXPECT_NEAR(yard.height(slab), 1.4, 1e-6);
  yard.run(6);
  EXPECT_NEAR(yard.height(crate), 0.5, 0.001);
}

/// Three tumbling bodies, one above the other, on a floor 2 cm thick.
std::vector<BodyId> add_pile(Yard& yard, Random& random, Fixed friction) {
  yard.add({.type = BodyType::immovable, .shape = Box{{400, 0.02_fx, 400}}, .position = {0, -0.01_fx, 0}});
  const std::array<Shape, 3> shapes{Cylinder{0.2_fx, 0.4_fx}, Box{at(0.4, 0.1, 0.6)}, Capsule{0.15_fx, 0.5_fx}};
  std::vector<BodyId> pile;
  pile.reserve(shapes.size());
  Fixed y;
  for (const Shape& shape : shapes) {
    const Vector3 spin{random.between(-3, 3), random.between(-3, 3), random.between(-3, 3)};
    pile.push_back(
        yard.add({.shape = shape, .position = {0, y += 0.5_fx, 0}, .angular_velocity = spin, .friction = friction}));
  }
  return pile;
}

TEST(Crushing, ASlipperyPileLeavesAtLittleMoreThanThePlatformsSpeed) {
  Random random(3);
  for (int trial = 0; trial < 16; ++trial) {
    Yard yard;
    const std::vector<BodyId> pile = add_pile(yard, random, 0);
    add_crusher(yard, 2, 2);

    EXPECT_LT(watch(yard, 3, pile).fastest, 2 + 2 * 3) << trial;
  }
}

TEST(Crushing, AKinematicBodyWithNoPathLeavesAPileOnTheFloor) {
  Random random(4);
  for (int trial = 0; trial < 16; ++trial) {
    Yard yard;
    const std::vector<BodyId> pile = add_pile(yard, random, 0.6_fx);
    yard.add({.type = BodyType::kinematic, .shape = Box{{6, 1, 6}}, .position = {0, 3, 0}, .velocity = {0, -5, 0}});
    if (trial == 0) {
      expect_resumable(yard, 50);
    }

    const Watch seen = watch(yard, 2, pile);

    EXPECT_FALSE(seen.crushes.empty()) << trial;
    EXPECT_LT(seen.fastest, 2 * 5 + 3) << trial;
    for (const BodyId body : pile) {
      EXPECT_GT(yard.height(body), 0.04) << trial;
    }
  }
}

TEST(Crushing, AKinematicBodyThatPassedThroughIsSolidOnceClear) {
  Yard yard;
  yard.add_ground();
  const BodyId crate = yard.add_tower(1)[0];
  const BodyId slab = yard.add({.type = BodyType::kinematic, .position = {0, 2, 0}, .velocity = {0, -2, 0}});
  yard.run(2);
  EXPECT_NEAR(yard.height(crate), 0.5, 0.001);

  yard.set_velocity(slab, {0, 1, 0});
  yard.run(3);

  EXPECT_NEAR(yard.height(crate), yard.height(slab) + 1, 0.001);
}

TEST(Crushing, ResumesAtEveryTick) {
  for (const Blocked blocked : {Blocked::stop, Blocked::reverse, Blocked::press}) {
    Yard yard;
    yard.add_ground();
    yard.add_tower(2);
    add_crusher(yard, 2.5, 5, blocked, PathDef::Mode::shuttle);
    expect_resumable(yard, 90);
  }
}

}  // namespace
}  // namespace pawl::testing
