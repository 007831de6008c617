// The narrow phase against a floating-point oracle that knows only each shape's extent in a direction.
#include <gtest/gtest.h>

#include <array>

#include "collision/manifold.hpp"
#include "pawl/sim/random.hpp"
#include "sim/reals.hpp"

namespace pawl::testing {
namespace {

using Real3 = std::array<double, 3>;

Real3 real3(const Vector3& v) { return {real(v.x), real(v.y), real(v.z)}; }
double dot3(const Real3& a, const Real3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

struct Placed {
  Core core;
  Vector3 origin;
  Axes axes;

  [[nodiscard]] Vector3 to_world(const Vector3& point) const { return origin + axes.to_world(point); }

  [[nodiscard]] double extent(const Real3& direction) const {
    double sum = real(core.radius);
    for (int axis = 0; axis < 3; ++axis) {
      sum += std::abs(dot3(real3(axes[axis]), direction)) * real(core.half_size[axis]);
    }
    return sum;
  }

  [[nodiscard]] Vector3 nearest(const Vector3& point) const {
    return to_world(each_max(-core.half_size, each_min(axes.to_local(point - origin), core.half_size)));
  }
};

double gap_along(const Placed& a, const Placed& b, const Vector3& direction) {
  const Real3 unit = real3(normalized(direction));
  return dot3(real3(b.origin - a.origin), unit) - a.extent(unit) - b.extent(unit);
}

/// The widest gap over the faces' and edges' axes, which is the depth of an overlap of cores.
double gap_by_axes(const Placed& a, const Placed& b) {
  double best = -HUGE_VAL;
  const auto consider = [&](const Vector3& direction) {
    if (length(direction) > 0.02_fx) {
      best = std::max({best, gap_along(a, b, direction), gap_along(a, b, -direction)});
    }
  };
  for (int i = 0; i < 3; ++i) {
    consider(a.axes[i]);
    consider(b.axes[i]);
    for (int j = 0; j < 3; ++j) {
      consider(cross(a.axes[i], b.axes[j]));
    }
  }
  return best;
}

/// Between the cores, where the second is a segment: the distance is convex along it.
double core_distance(const Placed& a, const Placed& b) {
  const auto from = [&](double place) {
    const Vector3 point = b.to_world(at(0, place, 0));
    return distance(point, a.nearest(point));
  };
  double high = real(b.core.half_size.y);
  double low = -high;
  for (int round = 0; round < 45 && low < high; ++round) {
    const double third = (high - low) / 3;
    from(low + third) < from(high - third) ? high -= third : low += third;
  }
  return from(low);
}

Placed any_placed(Random& random, std::size_t kind, Fixed size) {
  const auto part = [&] { return random.chance(0.3_fx) ? size : size * random.between(0.2_fx, 1); };
  const Fixed radius = half(part());
  const std::array<Shape, 3> shapes{Box{{part(), part(), part()}}, Capsule{radius, 2 * (radius + part())},
                                    Sphere{radius}};
  // Flush, parallel and coincident poses are the hard ones, so they are common.
  const auto coordinate = [&] {
    return size *
           (random.chance(0.4_fx) ? half(round(random.between(-1.5_fx, 1.5_fx))) : random.between(-0.7_fx, 0.7_fx));
  };
  const Vector3 origin{coordinate(), coordinate(), coordinate()};
  const std::array turns{
      Quaternion{}, Quaternion::from_axis_angle(along(static_cast<int>(random.below(3)), 1), half(pi)),
      Quaternion{random.between(-0.02_fx, 0.02_fx), random.between(-0.02_fx, 0.02_fx), 0, 1},
      Quaternion{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}};
  return {core_of(shapes[kind]), origin, axes_of(normalized(turns[std::min<std::size_t>(random.below(5), 3)]))};
}

/// Each point lies on its cores, and its gap is the one between them. Returns the smallest gap.
double check_points(const Placed& a, const Placed& b, const Manifold& manifold, double rounding) {
  EXPECT_NEAR(real(length(manifold.normal)), 1, 1e-8);
  double smallest = HUGE_VAL;
  for (const ManifoldPoint& point : manifold.used()) {
    EXPECT_LE(real(largest_of(abs(point.on_first) - a.core.half_size)), rounding);
    EXPECT_LE(real(largest_of(abs(point.on_second) - b.core.half_size)), rounding);
    const Fixed between = dot(b.to_world(point.on_second) - a.to_world(point.on_first), manifold.normal);
    EXPECT_NEAR(real(between - a.core.radius - b.core.radius), real(point.gap), rounding);
    smallest = std::min(smallest, real(point.gap));
  }
  return smallest;
}

void check_pair(const Placed& a, const Placed& b, double size, bool swapped) {
  const Tolerances tolerances{.margin = fixed(size / 50), .slop = fixed(size / 2000)};
  const PlacedCore first{a.core, a.origin, a.axes};
  const PlacedCore second{b.core, b.origin, b.axes};
  Manifold manifold;
  collide(swapped ? second : first, swapped ? first : second, tolerances, manifold);
  const double rounding = 2e-5 + size * 1e-6;
  const double apart = b.core.kind == Core::Kind::box ? 0 : core_distance(a, b);
  const bool round_contact = apart > 2 * rounding;
  const double wanted = round_contact ? apart - real(a.core.radius + b.core.radius) : gap_by_axes(a, b);
  if (manifold.count == 0) {
    // Between boxes that are apart, a separating plane may have nothing over it.
    EXPECT_GT(wanted, round_contact ? real(tolerances.margin) - rounding : -rounding);
    return;
  }
  const double smallest = swapped ? check_points(b, a, manifold, rounding) : check_points(a, b, manifold, rounding);
  const double along_normal = gap_along(a, b, swapped ? -manifold.normal : manifold.normal);
  EXPECT_LE(wanted, real(tolerances.margin) + rounding);
  EXPECT_GE(smallest, along_normal - rounding);
  // A face may stand in for a direction within 6 degrees of it.
  EXPECT_GE(along_normal, wanted - 0.1 * 2 * size);
  if (round_contact) {
    EXPECT_NEAR(smallest, wanted, real(tolerances.slop) + 0.005 * apart + rounding);
  } else if (wanted < 0) {
    EXPECT_LE(smallest, real(tolerances.slop) + rounding);
  }
}

TEST(NarrowPhase, AgreesWithTheOracleForEveryPairAndSize) {
  Random random(1);
  for (int trial = 0; trial < 30'000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Fixed size = std::array{0.01_fx, 1_fx, 100_fx}[random.below(3)];
    const auto [low, high] = std::minmax({random.below(3), random.below(3)});
    const Placed a = any_placed(random, low, size);
    const Placed b = any_placed(random, high, size);
    check_pair(a, b, real(size), trial % 2 == 0);
  }
}

TEST(NarrowPhase, FlatContactsHaveSeveralPoints) {
  const auto count = [](const Shape& lower, const Shape& upper, Fixed height, const Quaternion& turn) {
    const Axes lying = axes_of(Quaternion::from_axis_angle({0, 0, 1}, half(pi)));
    Manifold manifold;
    collide({core_of(lower), {}, lying},
            {core_of(upper), {0.1_fx, height, 0}, axes_of(turn * Quaternion::from_axis_angle({0, 0, 1}, half(pi)))},
            {.margin = 0.02_fx, .slop = 0.0005_fx}, manifold);
    return manifold.count;
  };
  EXPECT_EQ(count(Box{}, Box{}, 1, {}), 4U);
  EXPECT_EQ(count(Box{}, Box{}, 1, Quaternion::from_axis_angle({0, 1, 0}, 0.7_fx)), 4U);
  EXPECT_EQ(count(Box{}, Capsule{0.25_fx, 3}, 0.75_fx, {}), 2U);
  EXPECT_GE(count(Capsule{}, Capsule{}, 0.5_fx, {}), 2U);
  EXPECT_EQ(count(Capsule{}, Capsule{}, 0.5_fx, Quaternion::from_axis_angle({0, 1, 0}, 1)), 1U);
}

}  // namespace
}  // namespace pawl::testing
