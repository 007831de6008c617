// Wet volumes and centroids, against sums over thin columns in floating point.
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "sim/water/lake.hpp"

namespace pawl::testing {
namespace {

using Point = std::array<double, 3>;

/// A thin column along a shape's own y.
struct Column {
  double x, z, area, low, high;
};

/// Maps the unit square onto a shape's columns.
using Columns = std::function<Column(double, double)>;

Columns over_rectangle(double width, double depth, const std::function<std::array<double, 2>(double, double)>& span) {
  return [=](double u, double v) {
    const double x = (u - 0.5) * width;
    const double z = (v - 0.5) * depth;
    return Column{x, z, width * depth, span(x, z)[0], span(x, z)[1]};
  };
}

/// The rings crowd towards the rim, where a ball's columns shorten fastest.
Columns over_disc(double radius, const std::function<std::array<double, 2>(double)>& span) {
  return [=](double u, double v) {
    const double r = radius * u * (2 - u);
    const double turn = 2 * std::numbers::pi;
    return Column{r * std::cos(turn * v), r * std::sin(turn * v), turn * r * radius * (2 - 2 * u), span(r)[0],
                  span(r)[1]};
  };
}

Columns box_columns(double x, double y, double z) {
  return over_rectangle(x, z, [=](double, double) { return std::array{-y / 2, y / 2}; });
}

Columns capsule_columns(double radius, double height) {
  return over_disc(radius, [=](double r) {
    const double top = height / 2 - radius + std::sqrt(radius * radius - r * r);
    return std::array{-top, top};
  });
}

Columns cone_columns(double bottom, double height, double top) {
  return over_disc(std::max(bottom, top), [=](double r) {
    const double side = r <= std::min(bottom, top) ? 1 : (std::max(bottom, top) - r) / std::abs(bottom - top);
    return bottom > top ? std::array{-height / 2, height * (side - 0.5)}
                        : std::array{height * (0.5 - side), height / 2};
  });
}

struct Specimen {
  std::string name;
  Shape shape;
  std::vector<std::pair<Columns, Pose>> parts;
};

/// Each is about `size` across.
std::vector<Specimen> specimens(double size) {
  const auto length = [size](double share) { return fixed(share * size); };
  const auto point = [size](double x, double y, double z) { return at(x * size, y * size, z * size); };
  const auto ramp = [size](double x, double) { return std::array{-0.25 * size, 0.5 * x}; };
  const auto pyramid = [size](double x, double z) {
    return std::array{0.0, size / 2 - std::max(std::abs(x), std::abs(z))};
  };
  const Outline ell{{0, 0},
                    {length(0.6), 0},
                    {length(0.6), length(0.2)},
                    {length(0.2), length(0.2)},
                    {length(0.2), length(0.6)},
                    {0, length(0.6)}};
  const Pose head{point(0.2, 0.1, 0), turned({1, 2, 3}, 50)};
  const Pose tail{point(-0.3, 0, 0.1), turned({3, 0, 1}, 80)};
  return {
      {"box", Box{point(1, 0.3, 0.6)}, {{box_columns(size, 0.3 * size, 0.6 * size), {}}}},
      {"sphere", Sphere{length(0.5)}, {{capsule_columns(0.5 * size, size), {}}}},
      {"capsule", Capsule{length(0.25), length(1)}, {{capsule_columns(0.25 * size, size), {}}}},
      {"cylinder", Cylinder{length(0.3), length(1)}, {{cone_columns(0.3 * size, size, 0.3 * size), {}}}},
      {"cone", Cone{length(0.4), length(1)}, {{cone_columns(0.4 * size, size, 0), {}}}},
      {"bucket", Cone{length(0.3), length(0.6), length(0.5)}, {{cone_columns(0.3 * size, 0.6 * size, 0.5 * size), {}}}},
      {"ramp", Ramp{point(1, 0.5, 0.7)}, {{over_rectangle(size, 0.7 * size, ramp), {}}}},
      {"hull",
       Hull{{point(-0.5, 0, -0.5), point(0.5, 0, -0.5), point(0.5, 0, 0.5), point(-0.5, 0, 0.5), point(0, 0.5, 0)}},
       {{over_rectangle(size, size, pyramid), {}}}},
      {"prism",
       Prism{ell, length(1)},
       {{box_columns(0.6 * size, size, 0.2 * size), {point(0.3, 0, 0.1)}},
        {box_columns(0.2 * size, size, 0.4 * size), {point(0.1, 0, 0.4)}}}},
      {"compound",
       Compound{{{Cone{length(0.2), length(0.4)}, head.position, head.rotation},
                 {Box{point(0.2, 0.5, 0.2)}, tail.position, tail.rotation},
                 {Sphere{length(0.15)}, point(0, -0.4, 0)}}},
       {{cone_columns(0.2 * size, 0.4 * size, 0), head},
        {box_columns(0.2 * size, 0.5 * size, 0.2 * size), tail},
        {capsule_columns(0.15 * size, 0.3 * size), {point(0, -0.4, 0)}}}},
  };
}

Point reals(const Vector3& vector) { return {real(vector.x), real(vector.y), real(vector.z)}; }

struct Integral {
  double whole = 0;
  double wet = 0;
  Point moment{};
};

/// The body's origin is at 0.
Integral integrate(const Specimen& specimen, const Quaternion& rotation, const Bounds& pool) {
  constexpr int grid = 240;
  const Point least = reals(pool.min);
  const Point most = reals(pool.max);
  Integral sum;
  for (const auto& [columns, pose] : specimen.parts) {
    const Point origin = reals(rotate(rotation, pose.position));
    const auto axis = [&, &part = pose](const Vector3& own) { return reals(rotate(rotation * part.rotation, own)); };
    const std::array axes{axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1})};
    for (int cell = 0; cell < grid * grid; ++cell) {
      const int row = cell / grid;
      Column column = columns((row + 0.5) / grid, (cell % grid + 0.5) / grid);
      sum.whole += column.area * (column.high - column.low) / (grid * grid);
      Point foot{};
      for (std::size_t k = 0; k < 3; ++k) {
        foot[k] = origin[k] + axes[0][k] * column.x + axes[2][k] * column.z;
        const std::array ends{(least[k] - foot[k]) / axes[1][k], (most[k] - foot[k]) / axes[1][k]};
        column.low = std::max(column.low, std::ranges::min(ends));
        column.high = std::min(column.high, std::ranges::max(ends));
      }
      const double volume = column.area * std::max(column.high - column.low, 0.0) / (grid * grid);
      sum.wet += volume;
      for (std::size_t k = 0; k < 3 && volume > 0; ++k) {
        sum.moment[k] += volume * (foot[k] + axes[1][k] * (column.low + column.high) / 2);
      }
    }
  }
  return sum;
}

/// The error is a share of the whole volume, and for the moment of that times the size.
void expect_displacement(const Specimen& specimen, double size, const Quaternion& rotation, const Bounds& pool,
                         const Vector3& place, double error) {
  SCOPED_TRACE(specimen.name + " of size " + std::to_string(size));
  Lake lake({.min = pool.min + place, .max = pool.max + place});
  const BodyId body = lake.add({.shape = specimen.shape, .position = place, .rotation = rotation, .mass = 1});
  const Displacement found = displacement(lake, body);
  const Integral expected = integrate(specimen, rotation, pool);
  EXPECT_NEAR(real(found.volume) / expected.whole, expected.wet / expected.whole, error);
  for (std::size_t k = 0; k < 3; ++k) {
    const double scale = expected.whole * size;
    EXPECT_NEAR(reals(found.centre - place)[k] * real(found.volume) / scale, expected.moment[k] / scale, error);
  }
}

double between(Random& random, double low, double high) { return real(random.between(fixed(low), fixed(high))); }

Quaternion any_rotation(Random& random) {
  return normalized(
      Quaternion{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
}

TEST(Displacement, IsTheTrueWetVolumeOfEveryShapeAtAnyTiltSizeAndPlace) {
  Random random(1);
  for (const double size : {0.011, 1.0, 240.0}) {
    for (const Specimen& specimen : specimens(size)) {
      for (int trial = 0; trial < 4; ++trial) {
        const Bounds pool{{-500, -500, -500}, at(500, between(random, -0.4, 0.5) * size, 500)};
        const Vector3 place = trial % 2 == 0 ? Vector3{} : Vector3{900'000, -700'000, 123'456};
        expect_displacement(specimen, size, any_rotation(random), pool, place, 1e-4);
      }
    }
  }
}

TEST(Displacement, CountsOnlyWhatIsWithinThePoolsSidesAndFloor) {
  Random random(2);
  for (const Specimen& specimen : specimens(2)) {
    for (int trial = 0; trial < 8; ++trial) {
      Bounds pool;
      for (int axis = 0; axis < 3; ++axis) {
        pool.min[axis] = random.between(-1.5_fx, -0.1_fx);
        pool.max[axis] = random.between(0, 1.5_fx);
      }
      expect_displacement(specimen, 2, any_rotation(random), pool, {}, 1e-3);
    }
  }
}

TEST(Displacement, MatchesTheFormulasForLevelShapes) {
  constexpr double pi = std::numbers::pi;
  const auto wet = [](const Shape& shape, double height, double degrees) {
    Lake lake;
    const BodyId body =
        lake.add({.shape = shape, .position = at(0, height, 0), .rotation = turned({0, 0, 1}, degrees)});
    return displacement(lake, body);
  };
  const Displacement half_log = wet(Cylinder{1, 4}, 0, 90);
  EXPECT_NEAR(real(half_log.volume), 2 * pi, 1e-6);
  EXPECT_NEAR(real(half_log.centre.y), -4 / (3 * pi), 1e-6);
  EXPECT_NEAR(real(wet(Cylinder{1, 4}, 0.5, 90).volume), 4 * (pi / 3 - std::sqrt(0.75) / 2), 1e-5);
  EXPECT_NEAR(real(wet(Cylinder{1, 4}, 0.5, 0).volume), 1.5 * pi, 1e-7);
  EXPECT_NEAR(real(wet(Capsule{1, 4}, 0, 90).volume), pi + 2 * pi / 3, 1e-6);
  EXPECT_NEAR(real(wet(Cone{1, 2}, 0, 180).volume), pi / 12, 1e-7);
  EXPECT_NEAR(real(wet(Cone{1, 2}, 0, 180).centre.y), -0.25, 1e-7);
  EXPECT_NEAR(real(wet(Sphere{1}, 0, 0).centre.y), -0.375, 1e-7);
  EXPECT_NEAR(real(wet(Polygon{{{0, 0}, {3, 0}, {0, 2}}}, 0, 0).volume), 0.003, 1e-8);
  // A wedge of water, whose centroid is a sixth of the width from the middle.
  EXPECT_NEAR(real(wet(Box{{2, 2, 2}}, 0, 45).centre.y), -std::sqrt(2) / 3, 1e-7);
  EXPECT_EQ(wet(Sphere{1}, 1.5, 0).volume, Scaled{});
}

TEST(Displacement, AddsUpOverPoolsThatTouch) {
  Lake lake({.min = {-10, -10, -10}, .max = {0, 0, 10}});
  add_water(lake, {.min = {0, -10, -10}, .max = {10, 0.25_fx, 10}});
  const Displacement found = displacement(lake, lake.add({.shape = Box{{2, 1, 1}}}));
  EXPECT_NEAR(real(found.volume), 0.5 + 0.75, 1e-8);
  EXPECT_NEAR(real(found.centre.x), (0.75 - 0.5) * 0.5 / 1.25, 1e-8);
}

}  // namespace
}  // namespace pawl::testing
