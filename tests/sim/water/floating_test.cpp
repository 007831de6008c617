// Buoyancy, drag, waves and sleep, against closed forms.
#include <gtest/gtest.h>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/joint.hpp"
#include "sim/water/lake.hpp"

namespace pawl::testing {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;

Box slab(double width, double thickness) { return {at(width, thickness, width)}; }

double displaced_share(const Lake& lake, BodyId body) {
  return 1000 * real(displacement(lake, body).volume) / real(lake.mass(body));
}

TEST(Floating, ASlabSleepsAtItsDraftWhateverItsSizeDensityAndTickRate) {
  struct Case {
    double width, thickness, density;
    std::uint32_t tick_rate;
  };
  for (const auto& [width, thickness, density, tick_rate] : {Case{2, 0.4, 1, 60},
                                                             {2, 0.4, 10, 60},
                                                             {2, 0.4, 500, 60},
                                                             {2, 0.4, 950, 60},
                                                             {0.01, 0.004, 700, 60},
                                                             {0.2, 0.01, 1, 60},
                                                             {1, 0.002, 700, 60},
                                                             {1, 0.002, 20, 60},
                                                             {250, 40, 600, 60},
                                                             {250, 40, 1, 60},
                                                             {2, 0.4, 50, 10},
                                                             {2, 0.4, 700, 30},
                                                             {2, 0.4, 1, 240},
                                                             {2, 0.4, 700, 1000}}) {
    SCOPED_TRACE(::testing::Message() << width << " m at " << density << " kg/m3 and " << tick_rate << " Hz");
    Lake lake({}, {.tick_rate = tick_rate});
    const BodyId body = lake.add({.shape = slab(width, thickness),
                                  .position = at(0, thickness + 0.3, 0),
                                  .rotation = turned({1, 0, 2}, 5),
                                  .density = scaled(density)});
    lake.run(width > 100 ? 120 : 25);
    EXPECT_NEAR(lake.height(body), thickness * (0.5 - density / 1000), std::min(0.001, thickness / 100));
    EXPECT_LT(lake.heel(body), 0.01);
    EXPECT_FALSE(lake.is_awake(body));
  }
}

TEST(Floating, EveryShapeComesToDisplaceItsOwnMass) {
  const Compound catamaran{{{Capsule{0.2_fx, 2}, {-1, 0, 0}, turned({1, 0, 0}, 90)},
                            {Capsule{0.2_fx, 2}, {1, 0, 0}, turned({1, 0, 0}, 90)},
                            {Box{{2, 0.05_fx, 1}}, {0, 0.225_fx, 0}}}};
  const std::vector<Shape> shapes{Box{},  Sphere{}, Sphere{0.03_fx}, Capsule{}, Cylinder{0.3_fx, 2},
                                  Cone{}, Ramp{},   catamaran};
  for (const int density : {1, 30, 400, 950}) {
    Lake lake;
    std::vector<BodyId> bodies;
    bodies.reserve(shapes.size());
    for (const Shape& shape : shapes) {
      bodies.push_back(lake.add({.shape = shape,
                                 .position = {10 * bodies.size(), 1, 0},
                                 .rotation = turned({1, 1, 2}, 25),
                                 .density = density}));
    }
    lake.run(60);
    for (const BodyId body : bodies) {
      EXPECT_NEAR(displaced_share(lake, body), 1, 0.001) << "shape " << body.index << " at " << density;
      EXPECT_FALSE(lake.is_awake(body)) << "shape " << body.index << " at " << density;
    }
  }
}

TEST(Floating, WithNoDragBobbingKeepsItsPeriodAndItsSize) {
  for (const auto& [density, tick_rate] : {std::pair{500, 60U}, {100, 60U}, {500, 20U}, {20, 500U}}) {
    Lake lake({.drag = 0}, {.tick_rate = tick_rate});
    const double draft = 0.5 * density / 1000;
    const double rest = 0.25 - draft;
    const BodyId body = lake.add({.shape = slab(2, 0.5), .position = at(0, rest + draft / 2, 0), .density = density});
    const auto offset = [&] { return lake.height(body) - rest; };
    EXPECT_NEAR(period_of(lake.watch(40, offset)) / tick_rate / (two_pi * std::sqrt(draft / g)), 1, 0.005);
    EXPECT_NEAR(largest_size(lake.watch(5, offset)) / (draft / 2), 1, 0.005);
  }
}

TEST(Floating, WithNoDragABargeRollsByItsMetacentricHeight) {
  Lake lake({.drag = 0});
  const BodyId barge = lake.add({.shape = Box{{3, 1, 8}}, .rotation = turned({0, 0, 1}, 2), .density = 500});
  const auto roll = [&] { return 2 * real(lake.pose(barge).rotation.z); };
  const double metacentric_height = 3 * 3 / (12 * 0.5) - 0.25;
  EXPECT_NEAR(period_of(lake.watch(60, roll)) / 60, two_pi * std::sqrt(10.0 / 12 / (g * metacentric_height)), 0.003);
  EXPECT_NEAR(largest_size(lake.watch(5, roll)), in_radians(2), in_radians(0.01));
}

TEST(Floating, WithNoDragASubmergedKeelSwingsAsAPendulum) {
  Lake lake({.drag = 0});
  const BodyId body =
      lake.add({.position = {0, -5, 0}, .rotation = turned({0, 0, 1}, 5), .centre_of_mass = at(0, -0.3, 0)});
  const auto swing = [&] { return 2 * real(lake.pose(body).rotation.z); };
  EXPECT_NEAR(period_of(lake.watch(30, swing)) / 60, two_pi * std::sqrt(1 / (6 * g * 0.3)), 0.002);
  EXPECT_NEAR(largest_size(lake.watch(5, swing)), in_radians(5), in_radians(0.02));
}

TEST(Floating, WithNoDragNothingStiffGainsEnergy) {
  for (const int density : {1, 10, 50}) {
    for (const Shape& shape : std::vector<Shape>{slab(0.5, 0.02), Sphere{0.05_fx}, cube(0.2), Cone{0.1_fx, 0.2_fx}}) {
      Lake lake({.drag = 0});
      const BodyId body =
          lake.add({.shape = shape, .position = {0, 1, 0}, .rotation = turned({1, 0, 1}, 20), .density = density});
      EXPECT_LT(largest_size(lake.watch(30, [&] { return lake.height(body); })), 1.05)
          << shape.index() << " at " << density;
    }
  }
}

TEST(Floating, ABargeRightsItselfOrCapsizesByItsMetacentricHeight) {
  // Half sunk, its metacentre is 2^2 / (12 * 0.5) - 0.25 = 0.417 m above its middle.
  const auto heel_with_centre_at = [](double height, double start) {
    Lake lake;
    const BodyId barge = lake.add({.shape = Box{{2, 1, 6}},
                                   .rotation = turned({0, 0, 1}, start),
                                   .density = 500,
                                   .centre_of_mass = at(0, height, 0)});
    lake.run(60);
    return lake.heel(barge);
  };
  EXPECT_LT(heel_with_centre_at(0.38, 10), 0.1);
  // Just past it, upright sides give a steady list: tan^2 = -2 GM / BM.
  EXPECT_NEAR(std::tan(in_radians(heel_with_centre_at(0.45, 1))), std::sqrt(2 * (0.45 - 5.0 / 12) / (2.0 / 3)), 0.005);
  EXPECT_GT(heel_with_centre_at(0.5, 45), 179.9);
}

TEST(Floating, ARaftSinksByItsLoadHoweverLightItIs) {
  for (const int density : {200, 10, 1}) {
    for (const int load : {50, 1000, 3000}) {
      SCOPED_TRACE(::testing::Message() << load << " kg on " << density << " kg/m3");
      Lake lake;
      const BodyId raft = lake.add({.shape = slab(3, 0.5), .position = at(0, 0.25, 0), .density = density});
      const BodyId cargo = lake.add({.shape = slab(1, 0.5), .position = at(0, 0.75, 0), .mass = load});
      lake.run(30);
      EXPECT_NEAR(0.25 - lake.height(raft), (4.5 * density + load) / 9000, 0.001);
      EXPECT_NEAR(lake.height(cargo) - lake.height(raft), 0.5, 0.01);
      EXPECT_FALSE(lake.is_awake(raft));

      lake.remove(cargo);
      EXPECT_LT(std::ranges::max(lake.watch(25, [&] { return lake.height(raft); })), 0.5);
      EXPECT_NEAR(0.25 - lake.height(raft), 4.5 * density / 9000, 0.001);
    }
  }
}

TEST(Floating, WithNoDragALoadedRaftBobsAsOneBody) {
  Lake lake({.drag = 0});
  const double draft = 1900.0 / 9000;
  const BodyId raft = lake.add({.shape = slab(3, 0.5), .position = at(0, 0.3 - draft, 0), .density = 200});
  lake.add({.shape = slab(1, 0.5), .position = at(0, 0.8 - draft, 0), .mass = 1000});
  const auto offsets = lake.watch(20, [&] { return lake.height(raft) - (0.25 - draft); });
  EXPECT_NEAR(period_of(offsets) / 60, two_pi * std::sqrt(draft / g), 0.005);
  EXPECT_LT(largest_size(offsets), 0.0505);
}

TEST(Floating, ALoadOffCentreTrimsARaft) {
  Lake lake;
  const BodyId raft = lake.add({.shape = slab(4, 0.5), .position = at(0, 0.15, 0), .density = 20});
  lake.add({.shape = slab(0.5, 0.1), .position = at(0.3, 0.45, 0), .mass = 2000});
  lake.run(30);
  const double draft = 2160.0 / 16'000;
  const double metacentric_height = 16 / (12 * draft) + draft / 2 - (160 * 0.25 + 2000 * 0.55) / 2160;
  EXPECT_NEAR(std::tan(in_radians(lake.heel(raft))), 2000 * 0.3 / 2160 / metacentric_height, 0.001);
}

TEST(Floating, AForceHoldsALightBodyAtTheDraftThatItWeighs) {
  Lake lake;
  const BodyId body = lake.add({.shape = slab(2, 0.4), .position = at(0, 0.2, 0), .density = 1});
  lake.watch(10, [&] {
    lake.apply_force(body, {0, scaled(-800 * g), 0});
    return 0;
  });
  EXPECT_NEAR(0.2 - lake.height(body), 801.6 / 4000, 0.0001);
}

TEST(Floating, ALightMinePullsOnItsRopeAndLeansInACurrent) {
  Lake lake({.current = {1, 0, 0}});
  const BodyId mine = lake.add({.position = {0, -5, 0}, .density = 1, .lock_rotation = all_axes});
  const JointId rope = add_joint(lake, {.kind = JointKind::distance, .b = mine, .anchor = {0, -10, 0}, .rope = true});
  lake.run(40);
  // The drag is 1000 (v + v^2 / 2).
  EXPECT_NEAR(real(joint_state(lake, rope).force.y), -999 * g, 10);
  EXPECT_NEAR(real(lake.position(mine).x) / (lake.height(mine) + 10), 1500 / (999 * g), 0.003);
  EXPECT_FALSE(lake.is_awake(mine));
}

TEST(Floating, LightPontoonsCarryAWeldedDeck) {
  Lake lake;
  const BodyId deck = lake.add({.shape = Box{{4, 0.1_fx, 2}}, .position = at(0, 0.55, 0), .mass = 600});
  for (const double x : {-1.5, 1.5}) {
    const BodyId pontoon = lake.add({.shape = Box{{1, 0.5_fx, 2}}, .position = at(x, 0.25, 0), .density = 5});
    add_joint(lake, {.kind = JointKind::weld, .a = deck, .b = pontoon, .anchor = at(x, 0.5, 0)});
  }
  lake.run(1);
  set_temperature(lake, -1);
  lake.run(1);
  set_temperature(lake, 1);
  lake.run(25);
  EXPECT_NEAR(lake.height(deck), 0.55 - 610.0 / 4000, 0.002);
  EXPECT_FALSE(lake.is_awake(deck));
}

TEST(Floating, AStackPartsUnderWater) {
  Lake lake;
  lake.add_bed(10);
  const BodyId brick = lake.add({.shape = slab(2, 0.5), .position = at(0, -4.5, 0), .material = Material::brick});
  const BodyId wood = lake.add({.shape = slab(2, 0.5), .position = at(0, -4, 0), .material = Material::wood});
  lake.run(30);
  EXPECT_NEAR(lake.height(brick), -9.75, 0.001);
  EXPECT_NEAR(lake.height(wood), -0.1, 0.001);
  EXPECT_FALSE(lake.is_awake(brick) || lake.is_awake(wood));
}

TEST(Floating, ABodyFloatsBetweenTwoLiquids) {
  Lake lake;
  add_water(lake, {.min = {-9, 0, -9}, .max = {9, 5, 9}, .density = 800});
  const BodyId body = lake.add({.shape = slab(3, 1), .position = {0, 2, 0}, .density = 850});
  lake.run(40);
  EXPECT_NEAR(lake.height(body), 0.25, 0.002);
}

TEST(Floating, APlankTipsOverThePoolsEdge) {
  Lake lake({.min = {-9, -9, -9}, .max = {0.5_fx, 0, 9}});
  const BodyId plank = lake.add({.shape = Box{{2, 0.2_fx, 1}}, .density = 500});
  lake.run(0.2);
  EXPECT_LT(lake.angular_velocity(plank).z, -0.1_fx);
}

TEST(Floating, BuoyancyOpposesGravityHoweverThatIsTiltedOrScaled) {
  Lake tilted({}, slope(30));
  const BodyId ball =
      tilted.add({.shape = Sphere{}, .density = 500, .centre_of_mass = at(0.09375, -0.1875 - 0.1624, 0)});
  tilted.run(10);
  EXPECT_LT(distance(tilted.position(ball), {}), 0.001);
  EXPECT_LT(tilted.heel(ball), 0.1);

  Lake lake;
  const BodyId slow = lake.add({.shape = slab(2, 0.4), .density = 250, .gravity_scale = 0.2_fx});
  const BodyId fast = lake.add({.shape = slab(2, 0.4), .position = {5, 0, 0}, .density = 5, .gravity_scale = 20});
  const BodyId weightless = lake.add({.position = {10, -3, 0}, .density = 250, .gravity_scale = 0});
  lake.run(25);
  EXPECT_NEAR(lake.height(slow), 0.1, 0.001);
  EXPECT_NEAR(lake.height(fast), 0.198, 0.001);
  EXPECT_EQ(lake.height(weightless), -3);
}

TEST(Floating, LocksHold) {
  Lake lake({.current = {1, 0, 0.1_fx}});
  const Quaternion tilt = turned({1, 0, 1}, 20);
  const BodyId flat = lake.add({.shape = slab(2, 0.4),
                                .rotation = tilt,
                                .density = 5,
                                .lock_position = {.z = true},
                                .lock_rotation = {.x = true, .y = true}});
  const BodyId stiff = lake.add({.position = {-9, -1, 0},
                                 .rotation = tilt,
                                 .density = 500,
                                 .lock_position = {.y = true},
                                 .lock_rotation = all_axes});
  lake.run(20);
  EXPECT_EQ(lake.position(flat).z, 0);
  EXPECT_NEAR(real(rotate(lake.pose(flat).rotation, rotate(inverse(tilt), {0, 0, 1})).z), 1, 1e-6);
  EXPECT_NEAR(displaced_share(lake, flat), 1, 0.001);
  EXPECT_EQ(lake.height(stiff), -1);
  EXPECT_EQ(lake.pose(stiff).rotation, tilt);
}

TEST(Drag, BodiesSinkAndRiseAtTheirTerminalSpeeds) {
  for (const double side : {0.05, 1.0}) {
    for (const int density : {1, 200, 1100, 2000, 8000}) {
      Lake lake;
      const BodyId body =
          lake.add({.shape = cube(side), .position = {0, density < 1000 ? -290 : -10, 0}, .density = density});
      const double fastest = largest_size(lake.watch(15, [&] { return lake.speed(body); }));
      // v + v^2 / (2 side) = g |density / 1000 - 1|
      const double terminal = side * (std::sqrt(1 + 2 * g * std::abs(density / 1000.0 - 1) / side) - 1);
      EXPECT_NEAR(real(lake.velocity(body).y) / terminal, density < 1000 ? 1 : -1, 0.005)
          << side << " m at " << density;
      EXPECT_LT(fastest, terminal * 1.005);
    }
  }
}

TEST(Drag, StopsAFastLightBodyWithoutThrowingItBack) {
  for (const Shape& shape : std::vector<Shape>{Sphere{0.1_fx}, cube(0.3), Cylinder{0.01_fx, 2}, slab(1, 0.002)}) {
    Lake lake;
    const BodyId body = lake.add({.shape = shape,
                                  .position = {0, 3, 0},
                                  .rotation = turned({1, 2, 3}, 40),
                                  .velocity = {100, -200, 0},
                                  .angular_velocity = {20, 0, 30},
                                  .density = 1});
    lake.run(0.1);
    const auto heights = lake.watch(60, [&] { return lake.height(body); });
    EXPECT_GT(std::ranges::min(heights), -10) << shape.index();
    EXPECT_LT(std::ranges::max(heights), 1.5) << shape.index();
    EXPECT_FALSE(lake.is_awake(body)) << shape.index();
  }
}

TEST(Drag, ACurrentCarriesWhatFloatsAndLetsWhatHasSunkSleep) {
  Lake lake({.current = {0.5_fx, 0, 0.002_fx}});
  lake.add_bed(3);
  const BodyId cork = lake.add({.shape = slab(1, 0.3), .density = 5});
  const BodyId log = lake.add({.shape = slab(1, 0.3), .position = {0, 0, 5}, .density = 900});
  const BodyId anchor = lake.add({.position = {0, 0, -5}, .material = Material::metal});
  lake.run(20);
  EXPECT_LT(distance(lake.velocity(cork), at(0.5, 0, 0.002)), 1e-4);
  EXPECT_LT(distance(lake.velocity(log), at(0.5, 0, 0.002)), 1e-4);
  EXPECT_FALSE(lake.is_awake(anchor));
}

TEST(WaterSleep, NothingSleepsOnItsWayToItsPlace) {
  for (const Fixed drag : {0.1_fx, 1_fx, 20_fx}) {
    for (const double thickness : {0.1, 2.0, 30.0}) {
      Lake lake({.drag = drag});
      const BodyId body = lake.add(
          {.shape = slab(4 * thickness, thickness), .position = at(0, 0.003 - 0.4 * thickness, 0), .density = 900});
      for (int tick = 0; tick < 12'000 && lake.is_awake(body); ++tick) {
        lake.step();
      }
      EXPECT_NEAR(lake.height(body), -0.4 * thickness, 0.001) << thickness << " m at drag " << real(drag);
    }
  }
  Lake lake;
  const BodyId barely_heavy = lake.add({.position = {0, -5, 0}, .density = 1000.1_fx});
  const BodyId neutral = lake.add({.position = {5, -5, 0}});
  lake.run(10);
  EXPECT_TRUE(lake.is_awake(barely_heavy));
  EXPECT_FALSE(lake.is_awake(neutral));
}

TEST(WaterSleep, ATremorThatGoesNowhereDoesNotKeepABodyAwake) {
  Lake lake;
  const BodyId body = lake.add({.shape = slab(2, 0.4), .density = 500});
  for (int tick = 0; tick < 300 && lake.is_awake(body); ++tick) {
    if (tick < 250) {
      lake.set_velocity(body, {tick % 2 == 0 ? 0.001_fx : -0.001_fx, 0, 0});
    }
    lake.step();
  }
  EXPECT_FALSE(lake.is_awake(body));
}

TEST(WaterSleep, WavesKeepAwakeOnlyWhatTheyMayMove) {
  Lake lake({.waves = {{.amplitude = 0.3_fx, .length = 30}}});
  lake.add_bed(4);
  lake.add({.type = BodyType::immovable, .shape = Box{{60, 1, 9}}, .position = at(0, -0.4, 20)});
  const BodyId afloat = lake.add({.density = 300});
  const BodyId beached = lake.add({.shape = slab(1, 0.2), .position = at(-7, 0.2, 20), .density = 100});
  const BodyId rock = lake.add({.position = at(9, 0.6, 20), .material = Material::metal});
  const BodyId wreck = lake.add({.position = at(0, -3.5, -9), .material = Material::metal});
  EXPECT_EQ(std::ranges::min(lake.watch(10, [&] { return lake.is_awake(afloat) && lake.is_awake(beached); })), 1);
  EXPECT_FALSE(lake.is_awake(rock));
  EXPECT_FALSE(lake.is_awake(wreck));
}

TEST(Waves, SmallThingsRideTheSurfaceThatIsDrawn) {
  const Vector3 far{800'000, 5'000, -600'000};
  Lake lake(
      {.min = far + lake_min,
       .max = far + lake_max,
       .waves = {{.amplitude = 0.4_fx, .length = 25}, {.amplitude = 0.05_fx, .length = 7, .direction = {1, 0, 2}}}});
  Frame frame;
  for (const int density : {1, 500}) {
    const BodyId body =
        lake.add({.shape = slab(0.3, 0.05), .position = far + Vector3{0, 1, density / 10}, .density = density});
    lake.run(10);
    const auto gaps = lake.watch(10, [&] {
      lake.present(frame);
      const Vector3 place = lake.position(body);
      return real(place.y - frame.waters.at(0).height_at(place.x, place.z)) - 0.05 * (0.5 - density / 1000.0);
    });
    // A draft that is too shallow for the steps to follow is kept only to within the least that they can.
    EXPECT_LT(largest_size(gaps), density == 1 ? 3 * g / (60 * 60) : 0.005) << density;
  }
  EXPECT_EQ(water_at(lake, far - Vector3{0, 1, 0})->surface, frame.waters.at(0).height_at(far.x, far.z));
}

TEST(Waves, TravelAtTheSpeedOfTheirLengthAndFadeWithDepth) {
  Lake lake({.waves = {{.amplitude = 0.5_fx, .length = 20, .direction = {0, 0, -3}}}}, {.tick_rate = 100});
  const double frequency = std::sqrt(g * two_pi / 20);
  lake.run(1.3);
  EXPECT_NEAR(real(water_at(lake, {7, -1, -3})->surface), 0.5 * std::sin(two_pi * 3 / 20 - frequency * 1.3), 1e-6);
  EXPECT_NEAR(real(length(water_at(lake, {0, -2, 0})->flow)), 0.5 * frequency * std::exp(-two_pi * 2 / 20), 0.01);
  EXPECT_EQ(water_at(lake, {0, -60, 0})->flow, Vector3{});
}

TEST(Waves, AShipRidesOutWavesThatAreShorterThanItself) {
  Lake lake({.waves = {{.amplitude = 0.3_fx, .length = 5}}});
  const BodyId ship = lake.add({.shape = Box{{62, 4, 12}}, .density = 500});
  EXPECT_LT(largest_size(lake.watch(20, [&] { return lake.height(ship); })), 0.01);
  EXPECT_LT(lake.heel(ship), 0.1);
}

TEST(Waves, ARingSpreadsRocksWhatFloatsAndFades) {
  Lake lake;
  const BodyId near = lake.add({.shape = slab(0.5, 0.1), .position = {4, 0, 0}, .density = 500});
  const BodyId far = lake.add({.shape = slab(0.5, 0.1), .position = {0, 0, 20}, .density = 500});
  const BodyId beyond = lake.add({.shape = slab(0.5, 0.1), .position = {-60, 0, 0}, .density = 500});
  lake.run(1);
  ASSERT_FALSE(lake.is_awake(near));
  raise_wave(lake, {}, 0.5_fx);
  EXPECT_FALSE(lake.is_awake(beyond));
  double steepest = 0;
  const auto early = lake.watch(3, [&] {
    steepest = std::max(steepest, lake.heel(near));
    return lake.height(near);
  });
  EXPECT_NEAR(std::ranges::max(early), 0.5, 0.05);
  EXPECT_GT(steepest, 10);
  EXPECT_NEAR(lake.height(far), 0, 1e-6);
  EXPECT_NEAR(std::ranges::max(lake.watch(10, [&] { return lake.height(far); })), 0.11, 0.03);
  lake.run(10);
  Frame frame;
  lake.present(frame);
  EXPECT_TRUE(frame.waters.at(0).ripples.empty());
  EXPECT_FALSE(lake.is_awake(near) || lake.is_awake(far));
}

}  // namespace
}  // namespace pawl::testing
