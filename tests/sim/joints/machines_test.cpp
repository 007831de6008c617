// Many joints together: chains, closed loops, vehicles and ragdolls.
#include "pawl/sim/ragdoll.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/joints/rigs.hpp"

namespace pawl::testing {
namespace {

TEST(Machines, AFallingChainStaysClosed) {
  Yard yard(awake);
  std::vector<BodyId> links(20);
  for (std::size_t link = 0; link < links.size(); ++link) {
    links[link] = yard.add({.shape = Capsule{0.1_fx, 0.5_fx},
                            .position = {0.25_fx + 0.5_fx * link, 0, 0},
                            .rotation = turned(z_axis, 90)});
    add_joint(yard, {.a = link == 0 ? BodyId{} : links[link - 1], .b = links[link], .anchor = {0.5_fx * link, 0, 0}});
  }
  Fixed widest;
  for (int tick = 0; tick < 300; ++tick) {
    yard.step();
    for (std::size_t link = 1; link < links.size(); ++link) {
      widest = std::max(widest, length(transform(yard.pose(links[link - 1]), {0, -0.25_fx, 0}) -
                                       transform(yard.pose(links[link]), {0, 0.25_fx, 0})));
    }
  }
  EXPECT_LT(real(widest), 0.012);
}

TEST(Machines, ACrankDrivesAPistonRoundAClosedLoop) {
  Yard yard(awake);
  const BodyId crank = yard.add({.shape = Box{at(0.4, 0.1, 0.1)}, .position = at(0.2, 0, 0)});
  const BodyId rod = yard.add({.shape = Box{at(1, 0.05, 0.05)}, .position = at(0.9, 0, 0)});
  const BodyId piston = yard.add({.shape = cube(0.2), .position = at(1.4, 0, 0)});
  JointDef drive = hinge({}, crank, {});
  drive.motor = {5, 10'000};
  const JointId shaft = add_joint(yard, drive);
  add_joint(yard, hinge(crank, rod, at(0.4, 0, 0)));
  add_joint(yard, hinge(rod, piston, at(1.4, 0, 0)));
  add_joint(yard, {.kind = JointKind::slider, .b = piston, .anchor = at(1.4, 0, 0), .axis = {1, 0, 0}});
  for (int tick = 0; tick < 300; ++tick) {
    yard.step();
    const double angle = position_of(yard, shaft);
    ASSERT_NEAR(real(yard.position(piston).x),
                0.4 * std::cos(angle) + std::sqrt(1 - std::pow(0.4 * std::sin(angle), 2)), 0.002);
  }
  EXPECT_NEAR(position_of(yard, shaft), 25, 0.2);
}

TEST(Machines, AParallelogramKeepsItsEnergyThroughItsDeadPoints) {
  Yard yard(WorldDef{.tick_rate = 1000});
  const auto crank = [&](int x) {
    const BodyId body = yard.add({.shape = Box{at(0.02, 1, 0.02)},
                                  .position = {x, 0.5_fx, 0},
                                  .velocity = {1, 0, 0},
                                  .angular_velocity = {0, 0, -2},
                                  .mass = 1,
                                  .mask = 0});
    return std::pair(body, add_joint(yard, hinge({}, body, {x, 0, 0})));
  };
  const BodyId coupler =
      yard.add({.shape = Box{at(1, 0.02, 0.02)}, .position = at(0.5, 1, 0), .velocity = {2, 0, 0}, .mass = 1});
  const auto [left, shaft] = crank(0);
  add_joint(yard, hinge(left, coupler, {0, 1, 0}));
  add_joint(yard, hinge(crank(1).first, coupler, {1, 1, 0}));
  while (position_of(yard, shaft) > -3 * two_pi && yard.tick() < 9'000) {
    yard.step();
  }
  EXPECT_NEAR(real(joint_state(yard, shaft).speed), -2, 0.002);
}

TEST(Machines, AHubWithMoreJointsThanColoursCarriesThemAll) {
  Yard yard(awake);
  const BodyId hub = yard.add({.mass = 500});
  const JointId hook = add_joint(yard, {.b = hub, .anchor = {0, 1, 0}});
  for (int spoke = 0; spoke < 80; ++spoke) {
    add_joint(yard, {.a = hub, .b = yard.add({.position = {0, -2, 0}, .mass = 1, .mask = 0}), .anchor = {0, -1, 0}});
  }
  yard.run(0.5);
  EXPECT_NEAR(real(joint_state(yard, hook).force.y), 580 * g, 6);
}

struct Cart {
  BodyId chassis{};
  /// The front two come first.
  std::vector<JointId> wheels{};

  Cart(Yard& yard, Scaled mass, Fixed wheel_speed) {
    yard.add_ground(1);
    chassis = yard.add({.shape = Box{at(3, 0.3, 1.5)}, .position = at(0, 0.6, 0), .mass = mass});
    for (const Vector3& hub : {at(1, 0.4, -1), at(1, 0.4, 1), at(-1, 0.4, -1), at(-1, 0.4, 1)}) {
      const BodyId wheel = yard.add(
          {.shape = Cylinder{0.4_fx, 0.25_fx}, .position = hub, .rotation = turned({1, 0, 0}, 90), .mass = 20});
      wheels.push_back(add_joint(yard, {.kind = JointKind::wheel,
                                        .a = chassis,
                                        .b = wheel,
                                        .anchor = hub,
                                        .axis = z_axis,
                                        .motor = Motor{-wheel_speed, mass / 2}}));
    }
  }
};

TEST(Machines, ACartOfAnyMassSagsAlikeAndSleeps) {
  for (const int mass : {50, 2'000}) {
    Yard yard;
    const Cart cart(yard, mass, 0);
    yard.run(4);
    EXPECT_NEAR(real(joint_state(yard, cart.wheels[0]).suspension), 0.09 / 4, 0.001) << mass;
    EXPECT_FALSE(yard.is_awake(cart.chassis));
    set_motor_speed(yard, cart.wheels[0], 1);
    EXPECT_TRUE(yard.is_awake(cart.chassis));
  }
}

TEST(Machines, ACartRollsAtItsWheelsSpeed) {
  for (const int spin : {5, 60}) {
    Yard yard;
    const Cart cart(yard, 200, spin);
    yard.run(10);
    EXPECT_NEAR(real(yard.velocity(cart.chassis).x), spin * 0.4, spin * 0.004);
    EXPECT_NEAR(real(yard.position(cart.chassis).z), 0, spin * 0.05);
  }
}

TEST(Machines, ASteeredCartTurnsOnTheCircleOfItsWheelbase) {
  Yard yard;
  const Cart cart(yard, 200, 5);
  for (std::size_t wheel = 0; wheel < 2; ++wheel) {
    // Ackermann's angles for a radius of 8 m to the left, with only these wheels free to roll.
    set_steering(yard, cart.wheels[wheel], fixed(std::atan(2.0 / (wheel == 0 ? 7 : 9))));
    set_motor(yard, cart.wheels[wheel], {});
  }
  set_motor(yard, cart.wheels[2], {});
  yard.run(6);
  EXPECT_NEAR(real(yard.angular_velocity(cart.chassis).y), 5 * 0.4 / 9, 0.01);
}

TEST(Ragdolls, ThrownOnesStayWholeAndComeToRest) {
  Random random(7);
  const Skeleton bones = humanoid();
  for (int trial = 0; trial < 6; ++trial) {
    const auto any = [&] { return Fixed(static_cast<int>(random.below(11)) - 5); };
    Yard yard;
    yard.add_ground();
    const Ragdoll doll = add_ragdoll(
        yard, {.position = {0, 3, 0}, .velocity = {any(), any(), any()}, .angular_velocity = {any(), any(), any()}});
    yard.run(8);
    for (const BodyId bone : doll.bodies) {
      EXPECT_FALSE(yard.is_awake(bone)) << trial;
      EXPECT_GT(yard.height(bone), 0.04) << trial;
    }
    for (std::size_t bone = 1; bone < bones.size(); ++bone) {
      const BodyDef& parent = bones[*bones[bone].parent].body;
      const Vector3 socket = rotate(inverse(parent.rotation), bones[bone].joint.anchor - parent.position);
      const JointState joint = joint_state(yard, doll.joints[bone - 1]);
      EXPECT_LT(distance(joint.anchor, transform(yard.pose(joint.a), socket)), 0.001) << trial;
    }
    const double knee = position_of(yard, doll.joints.back());
    EXPECT_TRUE(knee < in_radians(11) && knee > -in_radians(126)) << knee;
  }
}

TEST(Ragdolls, OneThatIsStoodOnTheGroundCollapses) {
  for (const Fixed height : {0.5_fx, 1.8_fx, 4_fx}) {
    Yard yard;
    yard.add_ground();
    add_ragdoll(yard, {.name = "doll", .skeleton = humanoid(height)});
    yard.run(4);
    EXPECT_LT(yard.height(*yard.find("doll.head")), real(height) / 2) << real(height);
  }
}

TEST(Ragdolls, OneTakesOverABodysPlaceFacingMassAndVelocity) {
  Yard yard(space);
  const BodyId guard = yard.add({.name = "guard",
                                 .shape = Capsule{0.3_fx, 2},
                                 .position = {5, 1, 0},
                                 .rotation = turned({0, 1, 0}, 90),
                                 .velocity = {1, 2, 3},
                                 .mass = 90});
  const Ragdoll doll = replace_with_ragdoll(yard, guard);
  EXPECT_FALSE(yard.contains(guard));
  EXPECT_NEAR(yard.height(*yard.find("guard.head")), 2 * 1.66 / 1.8, 1e-6);
  EXPECT_GT(real(yard.position(*yard.find("guard.right_forearm")).z), 0.2);
  yard.run(1);
  double mass = 0;
  for (const BodyId bone : doll.bodies) {
    mass += real(yard.mass(bone));
    EXPECT_LT(real(length(yard.velocity(bone) - Vector3{1, 2, 3})), 1e-3);
  }
  EXPECT_NEAR(mass, 90, 1e-4);
}

TEST(Ragdolls, AnySkeletonStartsInAGivenPoseWithTheLimitsOfItsRest) {
  Yard yard(space);
  const Box bar{at(1, 0.1, 0.1)};
  const Skeleton flail{
      {.body = {.shape = bar}},
      {.body = {.shape = bar, .position = {1, 0, 0}}, .parent = 0, .joint = hinge({}, {}, at(0.5, 0, 0))}};
  const Ragdoll made = add_ragdoll(
      yard, {.skeleton = flail, .position = {0, 4, 0}, .poses = {{}, {at(0.5, 0.5, 0), turned(z_axis, 90)}}});
  yard.run(0.5);
  EXPECT_NEAR(position_of(yard, made.joints[0]), in_radians(90), 1e-4);
  EXPECT_NEAR(yard.height(made.bodies[1]), 4.5, 1e-4);

  EXPECT_THROW(add_ragdoll(yard, {.skeleton = {flail[0], {.parent = 5}}}), DefinitionError);
  EXPECT_EQ(yard.bodies(), made.bodies);
}

}  // namespace
}  // namespace pawl::testing
