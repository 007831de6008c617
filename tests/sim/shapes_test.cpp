// Mass properties, checks, and how each kind of shape rests and rolls.
#include <gmock/gmock.h>

#include "geometry/convex_hull.hpp"
#include "sim/oracle.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

Outline horseshoe() { return {{-2, -2}, {2, -2}, {2, 2}, {1, 2}, {1, -1}, {-1, -1}, {-1, 2}, {-2, 2}}; }

/// Mass, centre, and the spin that a moment about each axis gives.
std::vector<double> mass_properties(const Shape& shape, const Quaternion& rotation = {}) {
  Yard yard(space);
  const BodyId body = yard.add({.shape = shape, .rotation = rotation, .density = 1});
  std::vector numbers{real(yard.mass(body))};
  const auto append = [&](const Vector3& v) { numbers.insert(numbers.end(), {real(v.x), real(v.y), real(v.z)}); };
  append(yard.centre_of_mass(body));
  for (const ScaledVector3& moment : {ScaledVector3{1, 0, 0}, ScaledVector3{0, 1, 0}, ScaledVector3{0, 0, 1}}) {
    yard.set_angular_velocity(body, {});
    yard.apply_angular_impulse(body, moment);
    append(yard.angular_velocity(body));
  }
  return numbers;
}

auto about(const std::vector<double>& wanted, double tolerance = 2e-6) {
  return ::testing::Pointwise(::testing::DoubleNear(tolerance), wanted);
}

TEST(Mass, OfACylinderAndACone) {
  const double mass = 3 * 4 * std::numbers::pi;
  const double across = 12 / (mass * (3 * 4 + 9));
  EXPECT_THAT(mass_properties(Cylinder{2, 3}),
              about({mass, 0, 0, 0, across, 0, 0, 0, 2 / (mass * 4), 0, 0, 0, across}));
  const double tilt = 1 / (mass / 3 * (0.15 * 4 + 0.0375 * 9));
  EXPECT_THAT(mass_properties(Cone{2, 3}),
              about({mass / 3, 0, -0.75, 0, tilt, 0, 0, 0, 1 / (mass / 3 * 0.3 * 4), 0, 0, 0, tilt}));
}

TEST(Mass, OfATruncatedConeCompletesItsCone) {
  const Compound both{{{.shape = Cone{2, 3, 0.5_fx}, .position = at(0, -0.5, 0)},
                       {.shape = Cone{0.5_fx, 1}, .position = at(0, 1.5, 0)}}};
  EXPECT_THAT(mass_properties(both), about(mass_properties(Cone{2, 4})));
}

TEST(Mass, OfABoxIsTheSameHoweverItIsMade) {
  const Vector3 size{1, 2, 3};
  const Quaternion slant = turned({1, 2, 3}, 50);
  const auto wanted = about(mass_properties(Box{size}, slant));
  std::vector<Vector3> points{{}, at(0.1, 0.2, 0.3)};
  for (const Vector3& corner : mesh_of(Box{size}).vertices) {
    points.insert(points.end(), 2, rotate(slant, corner));
  }
  EXPECT_THAT(mass_properties(Hull{points}), wanted);
  EXPECT_THAT(mass_properties(Compound{{{Ramp{size}, {}, slant}, {Ramp{size}, {}, slant * turned({0, 0, 1}, 180)}}}),
              wanted);
  const Fixed x = 0.5_fx;
  const Fixed z = 1.5_fx;
  EXPECT_THAT(mass_properties(Prism{{{-x, -z}, {0, -z}, {x, -z}, {x, z}, {-x, z}, {-x, -z}}, 2}, slant), wanted);
}

TEST(Mass, OfAConcavePrismIsThatOfItsBoxes) {
  const Compound boxes{
      {{Box{{4, 1, 1}}, at(0, 0, -1.5)}, {Box{{1, 1, 3}}, at(1.5, 0, 0.5)}, {Box{{1, 1, 3}}, at(-1.5, 0, 0.5)}}};
  EXPECT_THAT(mass_properties(Prism{horseshoe(), 1}), about(mass_properties(boxes)));
  EXPECT_NEAR(mass_properties(Polygon{horseshoe()})[0], 10 * 0.002, 1e-8);
}

TEST(Outlines, AreCutIntoConvexPartsThatCoverThem) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    // Whole-number stars are full of points in line.
    std::vector<OutlinePoint> star;
    const int points = 4 + trial % 40;
    for (int index = 0; index < points; ++index) {
      const Fixed radius = 20 * (1 + random.below(3));
      star.push_back({round(radius * cos(2 * pi * index / points)), round(radius * sin(2 * pi * index / points))});
    }
    double area = 0;
    for (std::size_t index = 0; index < star.size(); ++index) {
      const OutlinePoint next = star[(index + 1) % star.size()];
      area += real(star[index].x * next.z - star[index].z * next.x) / 2;
    }
    World world;
    ASSERT_NEAR(real(world.mass(world.add({.shape = Prism{star, 1}, .density = 1}))), area, area * 1e-7) << trial;
  }
}

TEST(Hulls, HoldEveryPointAndJoinFlatFaces) {
  Random random(2);
  std::vector<Vector3> grid;
  std::vector<Vector3> ball;
  grid.reserve(1000);
  ball.reserve(3000);
  const Quaternion slant = turned({3, 1, 2}, 70);
  for (int index = 0; index < 1000; ++index) {
    grid.push_back(rotate(slant, {index % 10, index / 10 % 10, index / 100}));
  }
  EXPECT_EQ(convex_hull(grid)->faces.size(), 6U);
  for (int index = 0; index < 3000; ++index) {
    ball.push_back(normalized(Vector3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}));
  }
  const Polytope hull = *convex_hull(ball);
  EXPECT_EQ(hull.vertices.size(), 1024U);
  EXPECT_EQ(hull.triangles.size(), 2 * hull.vertices.size() - 4);
  for (const Polytope::Face& face : hull.faces) {
    ASSERT_GT(real(face.offset), 0.99);
  }
}

std::string complaint_about(const Shape& shape, BodyType type = BodyType::dynamic) {
  try {
    World().add({.type = type, .shape = shape});
  } catch (const DefinitionError& error) {
    return error.what() + (error.part ? " @" + std::to_string(*error.part) : "");
  }
  return "none";
}

TEST(Shapes, UnsoundOnesAreRefusedWithTheirCause) {
  const Mesh triangle{{{}, {1, 0, 0}, {0, 0, 1}}, {Triangle{0, 1, 2}}};
  EXPECT_THAT(complaint_about(Hull{}), StartsWith("points are too few for a hull"));
  EXPECT_THAT(complaint_about(Hull{{{}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}}}), HasSubstr("hull that is flat"));
  EXPECT_THAT(complaint_about(Hull{{{}, {}, {}, {}}}), HasSubstr("hull that is flat"));
  EXPECT_THAT(complaint_about(Prism{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}), StartsWith("outline crosses"));
  EXPECT_THAT(complaint_about(Polygon{{{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}}}),
              StartsWith("outline crosses or touches"));
  EXPECT_THAT(complaint_about(Polygon{{{0, 0}, {1, 1}, {2, 2}}}), StartsWith("outline encloses nothing"));
  EXPECT_THAT(complaint_about(Polygon{}), StartsWith("outline encloses nothing"));
  EXPECT_THAT(complaint_about(Cone{1, 1, -1}), StartsWith("top_radius"));
  EXPECT_THAT(complaint_about(triangle), HasSubstr("static or kinematic"));
  EXPECT_EQ(complaint_about(triangle, BodyType::kinematic), "none");
  EXPECT_THAT(complaint_about(Mesh{triangle.vertices, {Triangle{0, 1, 3}}}, BodyType::immovable),
              StartsWith("triangles name vertex 3"));
  EXPECT_THAT(complaint_about(Mesh{triangle.vertices, {Triangle{0, 1, 1}}}, BodyType::immovable),
              StartsWith("triangles are missing"));
  EXPECT_THAT(complaint_about(HeightField{{0, 0, 0}, 2}, BodyType::immovable), StartsWith("heights"));
  EXPECT_THAT(complaint_about(Compound{}), StartsWith("shape"));
  EXPECT_THAT(complaint_about(Compound{{Part{}, Part{Sphere{-1}}}}),
              ::testing::AllOf(StartsWith("radius"), HasSubstr("@1")));
  EXPECT_THAT(complaint_about(Compound{{Part{Compound{{Part{}}}}}}), HasSubstr("within a compound"));
}

TEST(Shapes, TheirSurfacesFaceOutwardsAndEncloseTheirVolume) {
  for (const Shape& shape :
       {Shape(Box{{1, 2, 3}}), Shape(Ramp{}), Shape(Prism{horseshoe(), 2}), Shape(Polygon{horseshoe()})}) {
    const Mesh mesh = mesh_of(shape);
    Fixed volume;
    for (const auto& [a, b, c] : mesh.triangles) {
      volume += dot(mesh.vertices[a], cross(mesh.vertices[b], mesh.vertices[c])) / 6;
    }
    EXPECT_NEAR(real(volume), mass_properties(shape)[0], 1e-6);
    EXPECT_EQ(bounds_of(mesh), bounds_of(shape));
  }
}

TEST(Shapes, ACylinderRollsWithoutABump) {
  Yard yard(slope(5));
  yard.add_ground();
  const BodyId barrel = yard.add({.shape = Cylinder{}, .position = at(0, 0.5, 0), .rotation = turned({1, 0, 0}, 90)});
  for (int tick = 0; tick < 600; ++tick) {
    yard.step();
    ASSERT_NEAR(yard.height(barrel), 0.5, 1e-4);
  }
  EXPECT_NEAR(real(yard.velocity(barrel).x), 10 * 2.0 / 3 * g * std::sin(in_radians(5)), 0.01);
  EXPECT_NEAR(real(yard.position(barrel).z), 0, 0.01);
}

TEST(Shapes, AConeRollsRoundItsTip) {
  Yard yard(awake);
  yard.add_ground();
  // On its side along +x, with its tip at the origin.
  const Quaternion lying = turned({0, 0, 1}, 90 + std::atan(0.25) * 180 / std::numbers::pi);
  const Vector3 middle = rotate(lying, {0, -1, 0});
  const Vector3 spin{2, 0, 0};
  const BodyId cone = yard.add({.shape = Cone{0.5_fx, 2},
                                .position = middle,
                                .rotation = lying,
                                .velocity = cross(spin, middle * 1.5_fx),
                                .angular_velocity = spin});
  const double speed = yard.speed(cone);
  yard.run(4);
  EXPECT_LT(distance(transform(yard.pose(cone), {0, 1, 0}), {}), 0.02);
  EXPECT_NEAR(yard.speed(cone), speed, speed / 50);
}

TEST(Shapes, EachStandsStillOnEachFlatTop) {
  const Outline square{{-0.5_fx, -0.5_fx}, {0.5_fx, -0.5_fx}, {0.5_fx, 0.5_fx}, {-0.5_fx, 0.5_fx}};
  const std::vector<Shape> flat{
      Box{},
      Cylinder{},
      Cone{0.5_fx, 1, 0.4_fx},
      Prism{square, 1},
      Hull{mesh_of(Box{}).vertices},
      Compound{{{Box{{0.5_fx, 1, 1}}, at(-0.25, 0, 0)}, {Box{{0.5_fx, 1, 1}}, at(0.25, 0, 0)}}}};
  std::vector<Shape> all = flat;
  all.insert(all.end(), {Sphere{}, Cone{}, Ramp{}});
  Yard yard(awake);
  yard.add_ground();
  std::vector<BodyId> tops;
  for (const Shape& lower : flat) {
    for (const Shape& upper : all) {
      const double x = 2.0 * static_cast<double>(tops.size());
      yard.add({.shape = lower, .position = at(x, 0.5, 0)});
      tops.push_back(yard.add({.shape = upper,
                               .position = at(x, 1.52, 0),
                               .rotation = turned({0, 1, 0}, 20),
                               .rolling_resistance = upper.index() == 1 ? 0.001_fx : 0}));
    }
  }
  yard.run(3);
  const Yard before = yard;
  yard.run(5);
  for (const BodyId top : tops) {
    EXPECT_NEAR(yard.height(top), 1.5, 0.001) << top.index;
    EXPECT_LT(distance(yard.position(top), before.position(top)), 1e-4) << top.index;
  }
}

TEST(Shapes, ThrownDownAnyHowEachComesToRestOnTheGround) {
  Random random(3);
  for (const Fixed size : {0.03_fx, 1_fx}) {
    Yard yard;
    yard.add_ground();
    std::vector<BodyId> bodies;
    for (std::size_t index = 0; index < 4 * triangle_kind; ++index) {
      const Specimen thrown = any_specimen(random, index % triangle_kind, size, {10 * index, 3 * size, 0});
      bodies.push_back(yard.add({.shape = thrown.shape,
                                 .position = thrown.pose.position,
                                 .rotation = thrown.pose.rotation,
                                 .angular_velocity = {3, 1, 2},
                                 .rolling_resistance = 0.05_fx}));
    }
    yard.run(15);
    for (const BodyId body : bodies) {
      EXPECT_FALSE(yard.is_awake(body)) << to_string(size) << " " << body.index;
      EXPECT_NEAR(Specimen(yard.shape(body), yard.pose(body)).reach({0, -1, 0}, {}), 0, 5e-4)
          << to_string(size) << " " << body.index;
    }
  }
}

TEST(Shapes, AConcavePrismHasARealNotch) {
  Yard yard;
  yard.add_ground();
  yard.add({.shape = Prism{horseshoe(), 1}, .position = at(0, 0.5, 0)});
  const BodyId inside = yard.add({.shape = Sphere{0.3_fx}, .position = {0, 2, 1}});
  const BodyId on_top = yard.add({.shape = cube(0.6), .position = at(1.5, 2, -1)});
  yard.run(3);
  EXPECT_NEAR(yard.height(inside), 0.3, 0.001);
  EXPECT_NEAR(yard.height(on_top), 1.3, 0.001);
}

TEST(Shapes, OneThatRocksGainsNoEnergy) {
  for (const Shape& shape : {Shape(Sphere{}), Shape(Cylinder{}), Shape(Compound{{Part{Sphere{}}, Part{cube(0.4)}}})}) {
    Yard yard(awake);
    yard.add_ground();
    const BodyId body = yard.add({.shape = shape,
                                  .position = at(0, 0.5, 0),
                                  .rotation = turned({0, 0, 1}, 30) * turned({1, 0, 0}, 90),
                                  .centre_of_mass = at(0, 0, 0.25)});
    const double start = real(yard.centre_of_mass(body).y) - 0.25;
    yard.run(10);
    double highest = 0;
    for (int tick = 0; tick < 300; ++tick) {
      yard.step();
      highest = std::max(highest, real(yard.centre_of_mass(body).y) - 0.25);
    }
    EXPECT_LE(highest, start) << shape.index();
    EXPECT_GE(highest, 0.85 * start) << shape.index();
  }
}

TEST(Shapes, ADumbbellRollsOnItsBalls) {
  Yard yard(slope(10));
  yard.add_ground();
  const BodyId body =
      yard.add({.shape = Compound{{{Sphere{}, {0, 0, -1}}, {Sphere{}, {0, 0, 1}}}}, .position = at(0, 0.5, 0)});
  yard.run(3);
  EXPECT_NEAR(real(yard.velocity(body).x), 3 * 5.0 / 7 * g * std::sin(in_radians(10)), 0.01);
  EXPECT_NEAR(yard.height(body), 0.5, 1e-4);
}

}  // namespace
}  // namespace pawl::testing
