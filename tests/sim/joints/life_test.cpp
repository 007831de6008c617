// Joints come, go, sleep and are saved.
#include <gmock/gmock.h>

#include "pawl/sim/scene.hpp"
#include "sim/joints/rigs.hpp"
#include "sim/resuming.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

TEST(JointLife, OneBreaksOnlyUnderMoreThanItsBreakingForce) {
  for (const int mass : {9, 11}) {
    Yard yard;
    const BodyId weight = yard.add({.position = {0, -1, 0}, .mass = mass});
    const JointId joint = add_joint(yard, {.b = weight, .breaking_force = 100});
    std::size_t breaks = 0;
    for (int tick = 0; tick < 60; ++tick) {
      yard.step();
      breaks += broken_joints(yard).size();
    }
    EXPECT_EQ(breaks, mass > 10 ? 1U : 0U);
    EXPECT_EQ(contains(yard, joint), mass < 10);
    EXPECT_EQ(yard.height(weight) < -2, mass > 10);
  }
}

TEST(JointLife, JoinedBodiesCollideOnlyIfAskedTo) {
  for (const bool collide : {false, true}) {
    Yard yard;
    const BodyId ground = yard.add_ground();
    const BodyId box = yard.add({.position = {0, 1, 0}});
    add_joint(yard,
              {.kind = JointKind::slider, .a = ground, .b = box, .limits = JointLimits{-3, 0}, .collide = collide});
    yard.run(2);
    EXPECT_NEAR(yard.height(box), collide ? 0.5 : -2, 0.002);
  }
}

struct Lamp : Yard {
  BodyId hook = add({.type = BodyType::kinematic});
  BodyId lamp = add({.position = {0, -5, 0}});
  JointId cord = add_joint(*this, {.kind = JointKind::distance, .a = hook, .b = lamp});

  Lamp() { run(1); }
};

TEST(JointLife, ASleeperWakesWhenItsDistantHookMovesOrGoes) {
  Lamp towed;
  ASSERT_FALSE(towed.is_awake(towed.lamp));
  towed.set_velocity(towed.hook, {0, 0.01_fx, 0});
  towed.run(3);
  EXPECT_NEAR(towed.height(towed.lamp), -4.97, 0.001);

  Lamp lifted;
  lifted.set_pose(lifted.hook, {.position = {0, 2, 0}});
  lifted.run(2);
  EXPECT_NEAR(lifted.height(lifted.lamp), -3, 0.001);

  Lamp dropped;
  dropped.remove(dropped.hook);
  dropped.run(1);
  EXPECT_FALSE(contains(dropped, dropped.cord));
  EXPECT_NEAR(dropped.height(dropped.lamp), -5 - g / 2, 0.001);
  EXPECT_THROW(static_cast<void>(joint_state(dropped, dropped.cord)), InputError);
}

TEST(JointLife, RedefiningABodyKeepsItsJointsWhileOneEndCanMove) {
  Lamp yard;
  BodyDef lamp = yard.definition(yard.lamp);
  lamp.mass = 7;
  yard.redefine(yard.lamp, lamp);
  yard.run(0.4);
  EXPECT_NEAR(real(joint_state(yard, yard.cord).force.y), 7 * g, 0.1);
  lamp.type = BodyType::immovable;
  yard.redefine(yard.lamp, lamp);
  EXPECT_THAT(joints(yard), IsEmpty());
  EXPECT_THAT(joints_of(yard, yard.hook), IsEmpty());
}

TEST(JointLife, AnAssemblyEndsAtWhatCannotMove) {
  Lamp yard;
  const BodyId shade = yard.add({.position = {0, -7, 0}});
  const BodyId other = yard.add({.position = {3, 0, 0}});
  const JointId clip = add_joint(yard, {.name = "clip", .a = shade, .b = yard.lamp, .anchor = {0, -6, 0}});
  add_joint(yard, {.a = other, .b = yard.hook});
  EXPECT_THAT(joined_bodies(yard, shade), ElementsAre(yard.lamp, shade));
  EXPECT_THAT(joints_of(yard, yard.lamp), ElementsAre(yard.cord, clip));
  EXPECT_EQ(find_joint(yard, "clip"), clip);
}

TEST(JointLife, EveryKindResumesFromASnapshotAtEveryTick) { expect_resumable(joints_sample(), 180); }

TEST(JointLife, ASceneNamesTheLineOfAMistake) {
  const auto refuses = [](const std::string& keys, const std::string& message) {
    const std::string scene =
        "[[body]]\nname = 'lid'\nshape = { kind = 'sphere', radius = 1 }\n[[joint]]\nanchor = [0, 1, 0]\n" + keys;
    EXPECT_THAT([&] { parse_scene(scene, "a.toml"); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  refuses("kind = 'ball'\nb = 'led'", "a.toml:7: b 'led' is the name of no body");
  refuses("kind = 'hinge'\nb = 'lid'\naxis = [0, 0, 0]", "a.toml:8: axis must not be");
  refuses("kind = 'ball'\nb = 'lid'\nlimits = [5, -5]", "a.toml:8: limits must have the low one first");
  refuses("kind = 'weld'\nb = 'lid'\ncone = 5", "a.toml:8: cone is only for a ball");
  refuses("kind = 'ball'\na = 'lid'\nb = 'lid'", "a.toml:8: b is the same body as a");
  refuses("kind = 'ball'\nb = 'lid'\nmotor = { max_force = -1 }", "a.toml:8: max_force must be from 0");
}

TEST(Conveyors, ALoadComesUpToSpeedByFrictionAndStaysAwake) {
  Yard yard;
  yard.add(
      {.type = BodyType::immovable, .shape = Box{{99, 2, 9}}, .position = {0, -1, 0}, .surface_velocity = {3, 1, 0}});
  const BodyId slab = yard.add({.shape = Box{at(1, 0.2, 1)}, .position = at(0, 0.1, 0)});
  yard.run(3);
  EXPECT_NEAR(real(yard.position(slab).x), 9 - 9 / (2 * 0.6 * g), 0.01);
  EXPECT_NEAR(yard.height(slab), 0.1, 0.001);
}

TEST(Conveyors, ADynamicOneDrivesItselfLikeATrack) {
  Yard yard;
  yard.add_ground();
  const BodyId track =
      yard.add({.shape = Box{at(2, 0.2, 1)}, .position = at(0, 0.1, 0), .surface_velocity = at(0.005, 0, 0)});
  yard.run(4);
  EXPECT_NEAR(real(yard.position(track).x), -0.02, 0.001);
}

}  // namespace
}  // namespace pawl::testing
