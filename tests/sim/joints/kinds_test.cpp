// Each kind of joint against its closed form.
#include "sim/joints/rigs.hpp"

namespace pawl::testing {
namespace {

TEST(Joints, APendulumKeepsItsPeriodAndAmplitudeHoweverFarItsPivot) {
  for (const auto& [arm, radius] : {std::pair{2.0, 0.25}, {0.05, 0.01}, {10.0, 0.02}, {30.0, 5.0}}) {
    for (const JointKind kind : {JointKind::hinge, JointKind::ball, JointKind::distance}) {
      Yard yard(awake);
      const double angle = in_radians(5);
      const BodyId bob =
          yard.add({.shape = Sphere{fixed(radius)}, .position = at(arm * std::sin(angle), -arm * std::cos(angle), 0)});
      add_joint(yard, {.kind = kind, .b = bob, .axis = z_axis});
      const double inertia = arm * arm + (kind == JointKind::distance ? 0 : 0.4 * radius * radius);
      const double period = two_pi * std::sqrt(inertia / (g * arm)) * (1 + angle * angle / 16);
      const Oscillation swing = watch(yard, 4 * period, [&] { return real(yard.position(bob).x); });
      EXPECT_NEAR(swing.period / period, 1, 0.002) << arm << " m, kind " << static_cast<int>(kind);
      EXPECT_NEAR(swing.amplitude / (arm * std::sin(angle)), 1, 0.01) << arm << " m, kind " << static_cast<int>(kind);
    }
  }
}

TEST(Joints, AWhirlingWeightKeepsItsSpeedAndPullsWithTheCentripetalForce) {
  Yard yard(space);
  const BodyId weight = yard.add(
      {.shape = cube(0.2), .position = {1, 0, 0}, .velocity = {0, 10, 0}, .angular_velocity = {0, 0, 10}, .mass = 3});
  const JointId joint = add_joint(yard, hinge({}, weight, {}));
  yard.run(10);
  EXPECT_NEAR(yard.speed(weight), 10, 0.05);
  EXPECT_NEAR(position_of(yard, joint), 100, 0.5);
  const ScaledVector3 force = joint_state(yard, joint).force;
  EXPECT_NEAR(std::hypot(real(force.x), real(force.y)), 300, 6);
}

TEST(Joints, AHingeHoldsADistantWeightOutOfItsPlane) {
  Yard yard(awake);
  const BodyId weight = yard.add({.shape = Sphere{0.05_fx}, .position = {5, 0, 0}, .mass = 2});
  const JointId joint = add_joint(yard, {.kind = JointKind::hinge, .b = weight, .axis = {0, 1, 0}});
  yard.run(2);
  EXPECT_NEAR(yard.height(weight), 0, 1e-4);
  EXPECT_NEAR(real(joint_state(yard, joint).force.y), 2 * g, 0.05);
  EXPECT_NEAR(real(joint_state(yard, joint).torque.z), 2 * g * 5, 0.25);
}

TEST(Joints, AHingeStopsAtEitherLimitEvenPastAWholeTurn) {
  for (const double limit : {30.0, -170.0, 500.0}) {
    Yard yard(space);
    const BodyId lid = yard.add({.shape = Box{at(2, 0.1, 1)}, .position = {1, 0, 0}});
    JointDef joint = hinge({}, lid, {});
    joint.limits = {fixed(-in_radians(std::abs(limit))), fixed(in_radians(std::abs(limit)))};
    joint.motor = {limit > 0 ? 8 : -8, 5'000};
    const JointId id = add_joint(yard, joint);
    double furthest = 0;
    for (int tick = 0; tick < 180; ++tick) {
      yard.step();
      furthest = std::max(furthest, std::abs(position_of(yard, id)));
    }
    EXPECT_NEAR(position_of(yard, id), in_radians(limit), 0.001);
    EXPECT_NEAR(furthest, std::abs(in_radians(limit)), 0.003);
  }
}

TEST(Joints, AMotorAcceleratesByItsTorqueUntilItHasItsSpeed) {
  Yard yard(space);
  const BodyId disc = yard.add({.shape = Cylinder{1, 0.1_fx}, .mass = 10});
  const JointId joint = add_joint(yard, {.kind = JointKind::hinge, .b = disc, .motor = Motor{6, 20}});
  yard.run(1);
  EXPECT_NEAR(real(joint_state(yard, joint).speed), 20 / 5.0, 0.001);
  EXPECT_NEAR(real(joint_state(yard, joint).torque.y), 20, 0.01);
  yard.run(1);
  EXPECT_NEAR(real(joint_state(yard, joint).speed), 6, 1e-4);
  set_motor_speed(yard, joint, 0);
  yard.run(1);
  EXPECT_NEAR(real(joint_state(yard, joint).speed), 2, 0.001);
}

TEST(Joints, AMotorOfAnyStrengthStopsAtALimitAndBacksOffIt) {
  for (const JointKind kind : {JointKind::hinge, JointKind::slider}) {
    for (const int force : {100, 1'000'000'000}) {
      Yard yard;
      const JointId joint = add_joint(yard, {.kind = kind,
                                             .b = yard.add({.mass = 1}),
                                             .axis = {0, 1, 0},
                                             .limits = JointLimits{-0.5_fx, 1},
                                             .motor = Motor{.speed = 3, .max_force = force}});
      yard.run(1);
      EXPECT_NEAR(position_of(yard, joint), 1, 1e-4) << force;
      set_motor_speed(yard, joint, -3);
      yard.run(1);
      EXPECT_NEAR(position_of(yard, joint), -0.5, 1e-4) << force;
    }
  }
}

TEST(Joints, JoinedBodiesKeepTheirMomentumWhateverTheRatioOfTheirMasses) {
  for (const int mass : {1, 3, 7}) {
    Yard yard(space);
    const BodyId light = yard.add({.velocity = {1, 2, 0}, .mass = 1});
    const BodyId heavy = yard.add({.position = {1, 0, 0}, .angular_velocity = {1, 2, 3}, .mass = mass});
    add_joint(yard, hinge(light, heavy, at(0.5, 0, 0)));
    yard.run(10);
    EXPECT_LT(distance(yard.velocity(light) + yard.velocity(heavy) * mass, {1, 2, 0}), 3e-4) << mass;
  }
}

TEST(Joints, AMotorBetweenFreeBodiesKeepsTheirAngularMomentum) {
  Yard yard(space);
  const BodyId heavy = yard.add({.mass = 30});
  const BodyId light = yard.add({.mass = 10});
  JointDef joint = hinge(heavy, light, {});
  joint.motor = {4, 100};
  add_joint(yard, joint);
  yard.run(1);
  EXPECT_NEAR(real(yard.angular_velocity(heavy).z), -1, 1e-3);
  EXPECT_NEAR(real(yard.angular_velocity(light).z), 3, 1e-3);
}

TEST(Joints, ASliderRunsDownItsLineToItsLimit) {
  Yard yard;
  const BodyId bead = yard.add({.shape = cube(0.2)});
  const JointId joint = add_joint(
      yard,
      {.kind = JointKind::slider, .b = bead, .anchor = {0, 0, 1}, .axis = {3, -4, 0}, .limits = JointLimits{0, 10}});
  yard.run(1);
  EXPECT_NEAR(real(joint_state(yard, joint).speed), 0.8 * g, 0.001);
  yard.run(3);
  EXPECT_NEAR(real(length(yard.position(bead) - Vector3{6, -8, 0})), 0, 0.001);
  EXPECT_NEAR(real(yard.pose(bead).rotation.w), 1, 1e-6);
  EXPECT_FALSE(yard.is_awake(bead));
}

TEST(Joints, ABeadOnATurningRailMovesOutAsCosh) {
  Yard yard(space);
  const BodyId rail = yard.add({.type = BodyType::kinematic, .shape = cube(0.1), .angular_velocity = {0, 0, 2}});
  const BodyId bead = yard.add({.position = {1, 0, 0}, .velocity = {0, 2, 0}, .angular_velocity = {0, 0, 2}});
  add_joint(yard, {.kind = JointKind::slider, .a = rail, .b = bead, .anchor = {1, 0, 0}, .axis = {1, 0, 0}});
  yard.run(1);
  EXPECT_NEAR(real(yard.position(bead).x), std::cosh(2) * std::cos(2), 0.02);
  EXPECT_NEAR(real(yard.position(bead).y), std::cosh(2) * std::sin(2), 0.02);
}

TEST(Joints, SpringsHaveThePeriodAndDecayOfTheirStiffnessAndDamping) {
  for (const JointKind kind : {JointKind::distance, JointKind::slider, JointKind::hinge, JointKind::ball}) {
    for (const int damping : {0, 1}) {
      Yard yard(space);
      const bool turns = kind == JointKind::hinge || kind == JointKind::ball;
      // A mass, or a moment of inertia, of 2.
      const BodyId body = yard.add({.position = {0, turns ? 0 : 3, 0}, .mass = turns ? 12 : 2});
      const JointId joint = add_joint(yard, {.kind = kind, .b = body, .spring = Spring{200, damping, 0.5_fx}});
      const Oscillation seen = watch(yard, 3, [&] { return position_of(yard, joint) - 0.5; });
      EXPECT_NEAR(seen.period, two_pi / 10, 0.001) << static_cast<int>(kind);
      EXPECT_NEAR(seen.amplitude, 0.5 * std::exp(-damping / 4.0 * 3.5 * two_pi / 10), 0.005) << static_cast<int>(kind);
    }
  }
}

TEST(Joints, ASpringOfAnyStiffnessIsStable) {
  Yard yard;
  const BodyId body = yard.add({.shape = cube(0.1), .position = {0, -1, 0}, .mass = 0.01_fx});
  add_joint(yard, {.kind = JointKind::distance, .b = body, .spring = Spring{1'000'000'000'000}, .length = 0.9_fx});
  yard.run(2);
  EXPECT_NEAR(yard.height(body), -0.9, 1e-4);
}

TEST(Joints, ARopeIsSlackUntilItsLength) {
  Yard yard;
  const BodyId weight = yard.add({.position = {0, -1, 0}, .mass = 5});
  const JointId rope = add_joint(yard, {.kind = JointKind::distance, .b = weight, .length = 4, .rope = true});
  yard.run(0.5);
  EXPECT_NEAR(real(yard.velocity(weight).y), -g / 2, 1e-3);
  yard.run(2);
  EXPECT_NEAR(yard.height(weight), -4, 1e-3);
  EXPECT_NEAR(real(joint_state(yard, rope).force.y), 5 * g, 0.05);
}

TEST(Joints, ABallStaysWithinItsConeAndTwist) {
  Yard yard(space);
  const BodyId limb = yard.add({.shape = Capsule{0.05_fx, 0.6_fx}, .position = {0, 0.3_fx, 0}, .mass = 2});
  const JointId joint = add_joint(yard, {.b = limb, .limits = JointLimits{-0.3_fx, 0.4_fx}, .cone = 0.6_fx});
  const auto swing = [&] { return std::acos(real(rotate(yard.pose(limb).rotation, {0, 1, 0}).y)); };
  for (int tick = 0; tick < 240; ++tick) {
    yard.apply_force(limb, {20, 0, tick < 60 ? 15 : 0});
    yard.apply_torque(limb, Scaled(0.2_fx) * rotate(yard.pose(limb).rotation, {0, 1, 0}));
    yard.step();
    ASSERT_LT(swing(), 0.62) << tick;
    ASSERT_LT(position_of(yard, joint), 0.45) << tick;
    ASSERT_GT(position_of(yard, joint), -0.35) << tick;
  }
  EXPECT_NEAR(swing(), 0.6, 0.01);
}

TEST(Joints, AGyroscopePrecessesWithoutSinking) {
  Yard yard(awake);
  const double spin = 100;
  const double rate = g * 0.3 / (0.5 * 0.25 * 0.25 * spin);
  const BodyId disc = yard.add({.shape = Cylinder{0.25_fx, 0.05_fx},
                                .position = at(0.3, 0, 0),
                                .rotation = turned(z_axis, 90),
                                .velocity = at(0, 0, -0.3 * rate),
                                .angular_velocity = at(spin, rate, 0)});
  add_joint(yard, {.b = disc});
  const Oscillation round = watch(yard, 14, [&] { return real(yard.position(disc).z); });
  EXPECT_NEAR(round.period, two_pi / rate, 0.01 * two_pi / rate);
  EXPECT_NEAR(yard.height(disc), 0, 0.005);
}

TEST(Joints, WeldedBodiesTumbleAsOneCompoundDoes) {
  const Vector3 spin{1, 2, 3};
  const Box plate{at(1, 0.2, 0.5)};
  const Vector3 apart = at(0.5, 0.1, 0);
  Yard yard(space);
  const auto half = [&](const Vector3& place) {
    return yard.add({.shape = plate, .position = place, .velocity = cross(spin, place), .angular_velocity = spin});
  };
  const BodyId first = half(-apart);
  add_joint(yard, {.kind = JointKind::weld, .a = first, .b = half(apart)});
  const BodyId whole = yard.add(
      {.shape = Compound{{Part{plate, -apart}, Part{plate, apart}}}, .position = {9, 0, 0}, .angular_velocity = spin});
  yard.run(2);
  EXPECT_LT(real(length(yard.angular_velocity(first) - yard.angular_velocity(whole))), 0.05);
  EXPECT_LT(real(length(yard.position(first) - rotate(yard.pose(whole).rotation, -apart))), 0.01);
}

}  // namespace
}  // namespace pawl::testing
