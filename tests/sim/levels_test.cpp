// Meshes, height fields, and the seams between flush pieces.
#include <gtest/gtest.h>

#include "sim/oracle.hpp"
#include "sim/yard.hpp"
#include "world/parts.hpp"

namespace pawl::testing {
namespace {

template <class Height>
HeightField field_of(std::uint32_t columns, std::uint32_t rows, double spacing, const Height& height) {
  std::vector<Fixed> heights;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      heights.push_back(fixed(height((column - (columns - 1) / 2.0) * spacing, (row - (rows - 1) / 2.0) * spacing)));
    }
  }
  return {heights, columns, fixed(spacing)};
}

double spin_energy(const World& world, BodyId body) {
  const auto& properties = state_of(world).properties_of(body.index);
  const Vector3 spin =
      rotate(inverse(properties.to_principal(world.pose(body).rotation)), world.angular_velocity(body));
  return real(properties.mass) * std::pow(real(length(each_times(spin, properties.gyration))), 2) / 2;
}

enum class Floor : std::uint8_t { tiles, compound, hulls, fine_mesh, coarse_mesh, dynamic_compound };

/// Level at y = 0 for 12 m each way along x.
void add_floor(Yard& yard, Floor floor, Fixed friction = 0) {
  BodyDef ground{.type = BodyType::immovable, .friction = friction};
  std::vector<Part> tiles;
  tiles.reserve(48);
  for (int tile = 0; tile < 48; ++tile) {
    tiles.push_back({floor == Floor::hulls ? Shape(Hull{mesh_of(Box{{1, 1, 4}}).vertices}) : Box{{1, 1, 4}},
                     at(tile % 24 - 11.5, -0.5, tile < 24 ? -2 : 2)});
  }
  if (floor == Floor::tiles || floor == Floor::hulls) {
    for (const Part& tile : tiles) {
      yard.add({.type = BodyType::immovable, .shape = tile.shape, .position = tile.position, .friction = friction});
    }
    return;
  }
  const auto level = [](double /*x*/, double /*z*/) { return 0; };
  ground.shape = floor == Floor::fine_mesh
                     ? field_of(97, 33, 0.25, level)
                     : (floor == Floor::coarse_mesh ? field_of(13, 5, 2, level) : Shape(Compound{tiles}));
  if (floor == Floor::dynamic_compound) {
    yard.add({.type = BodyType::immovable, .shape = Box{{30, 1, 30}}, .position = at(0, -1.5, 0)});
    ground.type = BodyType::dynamic;
  }
  yard.add(ground);
}

TEST(Seams, CatchNoShapeAtAnySpeed) {
  const std::vector<std::pair<Shape, double>> sliders{{Sphere{0.1_fx}, 0.1},
                                                      {Box{}, 0.5},
                                                      {Capsule{0.3_fx, 1.8_fx}, 0.9},
                                                      {Cylinder{0.4_fx, 0.3_fx}, 0.15},
                                                      {Ramp{}, 0.5}};
  Random random(1);
  for (std::uint8_t floor = 0; floor <= static_cast<std::uint8_t>(Floor::dynamic_compound); ++floor) {
    for (const auto& [shape, height] : sliders) {
      for (const double top_speed : {1.0, 10.0, 100.0}) {
        const double speed = top_speed * real(random.between(0.2_fx, 1));
        SCOPED_TRACE("floor " + std::to_string(floor) + ", shape " + std::to_string(shape.index()) + ", speed " +
                     std::to_string(speed));
        Yard yard(awake);
        add_floor(yard, static_cast<Floor>(floor));
        const Vector3 velocity = at(speed, 0, speed / 20);
        const BodyId body =
            yard.add({.shape = shape,
                      .position = at(-10, height, -0.1),
                      .rotation = turned({0, 1, 0}, random.chance(0.5_fx) ? 0 : real(random.between(0, 360))),
                      .velocity = velocity,
                      .friction = 0,
                      .lock_rotation = shape.index() == 2 ? all_axes : AxisSet{}});
        for (int tick = 0; tick < 90 && yard.position(body).x < 8; ++tick) {
          yard.step();
          ASSERT_NEAR(yard.height(body), height, 3e-4) << tick;
        }
        ASSERT_LT(distance(yard.velocity(body), velocity), 0.005);
      }
    }
  }
}

TEST(Seams, CatchNoCylinderThatRollsOverThem) {
  for (const Floor floor : {Floor::tiles, Floor::fine_mesh, Floor::coarse_mesh}) {
    Yard yard(slope(10));
    add_floor(yard, floor, 0.6_fx);
    const BodyId barrel =
        yard.add({.shape = Cylinder{0.3_fx, 1}, .position = at(-10, 0.3, 0.1), .rotation = turned({1, 0, 0}, 90)});
    yard.run(4);
    EXPECT_NEAR(real(yard.velocity(barrel).x), 4 * 2.0 / 3 * g * std::sin(in_radians(10)), 0.02)
        << static_cast<int>(floor);
  }
}

TEST(Seams, CatchNoBodyThatLandsOnThemTumbling) {
  Random random(2);
  for (std::size_t trial = 0; trial < 8 * triangle_kind; ++trial) {
    Yard yard(awake);
    add_floor(yard, trial % 2 == 0 ? Floor::tiles : Floor::coarse_mesh);
    const Specimen thrown = any_specimen(random, trial % triangle_kind, 0.3_fx, {-11, 1, 0});
    const Vector3 velocity{random.between(1, 20), random.between(-8, 0), 0};
    const BodyId body = yard.add({.shape = thrown.shape,
                                  .position = thrown.pose.position,
                                  .rotation = thrown.pose.rotation,
                                  .velocity = velocity,
                                  .angular_velocity = {5, 3, -7},
                                  .friction = 0});
    yard.run(1);
    EXPECT_NEAR(real(yard.velocity(body).x), real(velocity.x), 0.05) << trial;
  }
}

TEST(Seams, CatchNothingOnHillsAndInHollows) {
  for (const Shape& shape : {Shape(Sphere{0.1_fx}), Shape(cube(0.2))}) {
    for (const double cell : {0.03, 0.1, 0.2}) {
      Yard yard(awake);
      const auto columns = static_cast<std::uint32_t>(24 / cell) + 1;
      yard.add({.type = BodyType::immovable,
                .shape = field_of(columns, 21, cell, [](double x, double /*z*/) { return 0.3 * std::cos(0.8 * x); }),
                .friction = 0});
      const BodyId body =
          yard.add({.shape = shape, .position = at(0, 0.4, 0.01), .velocity = {3, 0, 0}, .friction = 0});
      const auto energy = [&] { return std::pow(yard.speed(body), 2) / 2 + g * yard.height(body); };
      for (int tick = 0; tick < 120; ++tick) {
        const double before = energy();
        yard.step();
        // Each corner of the surface is a small inelastic impact; a snag takes most of the 4.5 J/kg.
        ASSERT_NEAR(energy(), before, 0.1) << shape.index() << " " << cell << " " << tick;
      }
    }
  }
}

TEST(Seams, DoNotHideAWallOrAStep) {
  for (const double height : {0.02, 2.0}) {
    Yard yard(awake);
    add_floor(yard, Floor::tiles);
    yard.add({.type = BodyType::immovable, .shape = Box{at(1, height, 4)}, .position = at(3, height / 2, 0)});
    const BodyId body =
        yard.add({.position = at(0, 0.5, 0), .velocity = {3, 0, 0}, .friction = 0, .lock_rotation = all_axes});
    yard.run(2);
    EXPECT_NEAR(real(yard.position(body).x), 2, 0.005) << height;
  }
}

TEST(Seams, ABoxSlidesUpARampThatStandsOnTheFloor) {
  Yard yard(awake);
  yard.add_ground(0);
  yard.add({.type = BodyType::immovable, .shape = Ramp{{20, 2, 4}}, .position = {12, 1, 0}});
  const BodyId body =
      yard.add({.shape = Box{{1, 0.2_fx, 1}}, .position = at(0, 0.1, 0), .velocity = {4, 0, 0}, .friction = 0});
  double highest = 0;
  for (int tick = 0; tick < 330; ++tick) {
    yard.step();
    highest = std::max(highest, yard.height(body));
  }
  EXPECT_NEAR(highest - 0.1, 16 / (2 * g), 0.02);
}

TEST(Seams, ABallRestsInAGrooveAndInACrack) {
  Yard yard;
  yard.add(
      {.type = BodyType::immovable, .shape = field_of(5, 5, 1, [](double x, double /*z*/) { return std::abs(x); })});
  for (const double x : {9.48, 10.52}) {
    yard.add({.type = BodyType::immovable, .position = at(x, -0.5, 0)});
  }
  const BodyId in_groove = yard.add({.shape = Sphere{}, .position = at(0.3, 2, 0.3)});
  const BodyId in_crack = yard.add({.shape = Sphere{}, .position = at(10, 0.6, 0)});
  yard.run(5);
  EXPECT_NEAR(yard.height(in_groove), std::sqrt(0.5), 0.001);
  EXPECT_NEAR(yard.height(in_crack), std::sqrt(0.25 - 0.0004), 1e-4);
  EXPECT_FALSE(yard.is_awake(in_groove) || yard.is_awake(in_crack));
}

TEST(Meshes, ABallRollsStraightDownOne) {
  Yard yard(slope(20));
  yard.add({.type = BodyType::immovable,
            .shape = mesh_of(field_of(41, 5, 0.5, [](double /*x*/, double /*z*/) { return 0; }))});
  const BodyId ball = yard.add({.shape = Sphere{0.3_fx}, .position = at(0, 0.3, 0.1)});
  yard.run(2);
  EXPECT_NEAR(real(yard.position(ball).x), 2 * 5.0 / 7 * g * std::sin(in_radians(20)), 0.02);
  EXPECT_NEAR(real(yard.position(ball).z), 0.1, 1e-4);
}

TEST(Meshes, EveryShapeFallsAsleepOnBumpyGround) {
  Random random(3);
  for (std::size_t trial = 0; trial < 6 * triangle_kind; ++trial) {
    Yard yard;
    const Fixed roughness = trial % 2 == 0 ? 0.02_fx : 0.1_fx;
    yard.add({.type = BodyType::immovable, .shape = field_of(31, 31, 0.6, [&](double /*x*/, double /*z*/) {
                                             return real(random.between(0, roughness));
                                           })});
    const Specimen thrown = any_specimen(random, trial % triangle_kind, 0.9_fx, {0, 2, 0});
    const BodyId body = yard.add({.shape = thrown.shape,
                                  .position = thrown.pose.position,
                                  .rotation = thrown.pose.rotation,
                                  .rolling_resistance = 0.05_fx});
    yard.run(20);
    EXPECT_FALSE(yard.is_awake(body)) << trial;
  }
}

TEST(Meshes, AKinematicOneLiftsItsLoad) {
  Yard yard;
  yard.add({.type = BodyType::kinematic,
            .shape = field_of(5, 5, 1, [](double /*x*/, double /*z*/) { return 0; }),
            .velocity = {0, 2, 0}});
  const BodyId load = yard.add({.shape = Cylinder{}, .position = at(0.2, 0.6, 0)});
  yard.run(2);
  EXPECT_NEAR(yard.height(load), 4.5, 0.001);
}

TEST(Meshes, AThousandShapesStayOnATerrainAndOnlyLoseEnergy) {
  const auto height = [](double x, double z) { return (x * x + z * z) / 40 + 0.5 * std::sin(x) * std::cos(1.3 * z); };
  Yard yard;
  const BodyId terrain = yard.add({.type = BodyType::immovable, .shape = mesh_of(field_of(61, 61, 1, height))});
  Random random(1);
  std::vector<BodyId> bodies;
  for (int index = 0; index < 1000; ++index) {
    const Specimen shape = any_specimen(random, random.below(triangle_kind), random.between(0.2_fx, 0.7_fx));
    const Shape pair = Compound{{{shape.shape, at(0, 0.2, 0)}, {cube(0.3), at(0, -0.2, 0)}}};
    const double x = 1.6 * (index % 16) - 12;
    const double z = 1.6 * (index / 16 % 16) - 12;
    const int layer = index / 256;
    bodies.push_back(yard.add({.shape = index % 10 == 0 ? pair : shape.shape,
                               .position = at(x, 10 + 1.6 * layer, z),
                               .rotation = shape.pose.rotation}));
  }
  const auto energy = [&] {
    double sum = 0;
    for (const BodyId body : bodies) {
      sum += real(yard.mass(body)) * (g * real(yard.centre_of_mass(body).y) + std::pow(yard.speed(body), 2) / 2) +
             spin_energy(yard, body);
    }
    return sum;
  };
  const double start = energy();
  double lowest = start;
  for (int round = 0; round < 32; ++round) {
    yard.run(0.25);
    const double now = energy();
    // Undoing an overlap lifts a body, which is worth a millimetre or so of the whole fall.
    ASSERT_LT(now, lowest + start * 1e-4) << round;
    lowest = std::min(lowest, now);
  }
  for (const BodyId body : bodies) {
    const auto below = yard.cast_ray_all(yard.centre_of_mass(body), {0, -50, 0});
    ASSERT_TRUE(!below.empty() && std::ranges::count(below, terrain, &Hit::body) == 1) << body.index;
  }
}

}  // namespace
}  // namespace pawl::testing
