// Distances, depths, normals, casts and manifolds of random pairs, against the oracle.
#include <gtest/gtest.h>

#include "collision/manifold.hpp"
#include "collision/separation.hpp"
#include "sim/oracle.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

/// A static body and another shape near it.
struct Pair {
  World world;
  Specimen body;
  Specimen other;
  /// docs/collision.md states this.
  double tolerance;
  double larger;
};

/// Every pair of kinds, at sizes across the range that are alike or far apart.
template <class Check>
void for_each_pair(std::uint64_t seed, int rounds, const Check& check) {
  Random random(seed);
  for (std::size_t trial = 0;
       trial < static_cast<std::size_t>(rounds) * convex_kinds * triangle_kind && !::testing::Test::HasFailure();
       ++trial) {
    const std::array sizes{0.01_fx, 1_fx, 100_fx, 2000_fx};
    const std::size_t scale = random.below(sizes.size());
    const Fixed other_size = sizes[std::min<std::size_t>(random.chance(0.7_fx) ? scale : random.below(3), 2)];
    const Vector3 place = trial % 3 == 0 ? Vector3{900'000, -5, 70'000} : Vector3{};
    Specimen body = any_specimen(random, trial % convex_kinds, sizes[scale], place);
    Specimen other = any_specimen(random, trial / convex_kinds % triangle_kind, other_size, place);
    const double larger = real(std::max(sizes[scale], other_size));
    Pair pair{World(), body, other, 5e-5 + 1e-5 * larger, larger};
    pair.world.add({.type = BodyType::immovable,
                    .shape = body.shape,
                    .position = body.pose.position,
                    .rotation = body.pose.rotation});
    // Half of the pairs are moved until they touch, exactly or as bodies at rest do.
    if (random.chance(0.5_fx)) {
      const Proximity found = pair.world.near_shape(other.shape, other.pose, 10'000).at(0);
      pair.other.pose.position -=
          found.normal *
          (found.distance + (random.chance(0.5_fx) ? 0 : other_size * random.between(-0.001_fx, 0.001_fx)));
    }
    SCOPED_TRACE("trial " + std::to_string(trial) + ", sizes " + to_string(sizes[scale]) + " and " +
                 to_string(other_size));
    check(pair, random);
  }
}

TEST(Oracle, DistanceDepthAndNormal) {
  for_each_pair(1, 30, [](const Pair& pair, Random& /*random*/) {
    const Proximity found = pair.world.near_shape(pair.other.shape, pair.other.pose, 10'000).at(0);
    const double gap = real(found.distance);
    // An overlap of curved shapes may be equally deep in very many directions, and the search has a limit.
    const double search = pair.tolerance + std::max(-gap, 0.0) * 0.02;
    EXPECT_NEAR(gap_along(pair.body, pair.other, found.normal), gap, pair.tolerance);
    EXPECT_LE(widest_gap(pair.body, pair.other), gap + search);
    EXPECT_LE(widest_gap(pair.body, Specimen(found.on_body)), pair.tolerance);
    EXPECT_LE(widest_gap(pair.other, Specimen(found.on_shape)), pair.tolerance);
    EXPECT_NEAR(distance(found.on_body, found.on_shape), std::abs(gap), search);
  });
}

/// Touching, with a plane between them that the travel has only now reached: then no hit was earlier.
void check_hit(const Pair& pair, Specimen moving, const Vector3& travel, const Hit& hit) {
  moving.pose.position += travel * hit.fraction;
  EXPECT_LT(dot(travel, hit.normal), 0);
  EXPECT_NEAR(gap_along(pair.body, moving, hit.normal), 0, pair.tolerance);
  EXPECT_LE(widest_gap(pair.body, Specimen(hit.point)), 4 * pair.tolerance);
  EXPECT_LE(widest_gap(moving, Specimen(hit.point)), 4 * pair.tolerance);
}

TEST(Oracle, RaysAndCastsHitWhereTheyFirstTouch) {
  for_each_pair(2, 15, [](const Pair& pair, Random& random) {
    const Vector3 any{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    const Vector3 direction = random.chance(0.3_fx) ? rotate(pair.body.pose.rotation, {0, -1, 0}) : normalized(any);
    const Vector3 travel = direction * fixed(8 * pair.larger);
    const Vector3 start = pair.body.inside() - travel / 2;
    const auto ray_hit = pair.world.cast_ray(start, travel);
    ASSERT_TRUE(ray_hit);
    check_hit(pair, Specimen(start), travel, *ray_hit);
    EXPECT_FALSE(pair.world.cast_ray(start, travel * (ray_hit->fraction - 0.001_fx)));

    Specimen moving = pair.other;
    moving.pose.position += start - moving.inside();
    const auto hit = pair.world.cast_shape(moving.shape, moving.pose, travel);
    ASSERT_TRUE(hit);
    check_hit(pair, moving, travel, *hit);

    // Further and further aside: glancing hits, and then a miss just clear of the body.
    const Vector3 aside = any_across(direction);
    const double clear = -gap_along(pair.body, Specimen(start), aside);
    const Vector3 glancing = start + aside * fixed(0.8 * clear);
    if (const auto glance = pair.world.cast_ray(glancing, travel)) {
      check_hit(pair, Specimen(glancing), travel, *glance);
    }
    EXPECT_FALSE(pair.world.cast_ray(start + aside * fixed(clear + 3 * pair.tolerance), travel));
  });
}

Piece piece_of(const Geometry& geometry, const Pose& pose) {
  return geometry.piece(0, {pose.position, axes_of(pose.rotation)});
}

void check_manifold(const Pair& pair, Side preferred) {
  const Geometry first_geometry = geometry_of(pair.body.shape);
  const Geometry second_geometry = geometry_of(pair.other.shape);
  const Piece first = piece_of(first_geometry, pair.body.pose);
  const Piece second = piece_of(second_geometry, pair.other.pose);
  const Fixed smaller = std::min(largest_of(first.core.half_size) + first.core.radius,
                                 largest_of(second.core.half_size) + second.core.radius);
  const Tolerances tolerances{.margin = smaller / 25, .slop = smaller / 1000};
  Manifold manifold;
  collide({first.core, first.placement}, {second.core, second.placement}, preferred, tolerances, manifold);
  const double gap = real(separation_of(first, second).gap);
  const double slack = real(tolerances.slop) + pair.tolerance;
  if (manifold.count == 0) {
    EXPECT_GT(gap, manifold.face == Side::neither ? real(tolerances.margin) - slack : -slack);
    return;
  }
  EXPECT_NEAR(real(length(manifold.normal)), 1, 1e-8);
  for (const ManifoldPoint& point : manifold.used()) {
    const Vector3 on_first = first.placement.to_world(point.on_first) + manifold.normal * first.core.radius;
    const Vector3 on_second = second.placement.to_world(point.on_second) - manifold.normal * second.core.radius;
    EXPECT_LE(widest_gap(pair.body, Specimen(on_first)), slack + std::max(-gap, 0.0) * 0.2);
    EXPECT_LE(widest_gap(pair.other, Specimen(on_second)), slack + std::max(-gap, 0.0) * 0.2);
    EXPECT_NEAR(real(dot(on_second - on_first, manifold.normal)), real(point.gap), pair.tolerance);
  }
  // Shapes that touch are held where they touch, and those that are apart are not pushed.
  const double smallest = real(manifold.smallest_gap());
  EXPECT_LE(smallest, gap > 0 ? HUGE_VAL : 2 * slack);
  EXPECT_GE(smallest, std::min(gap, 0.0) * 1.5 - 2 * slack);
}

TEST(Oracle, Manifolds) {
  for_each_pair(3, 30,
                [](const Pair& pair, Random& random) { check_manifold(pair, static_cast<Side>(random.below(3))); });
}

TEST(Manifolds, FlatAndParallelContactsHaveSeveralPoints) {
  const Quaternion lying = turned({0, 0, 1}, 90);
  const auto count = [](const Shape& lower, const Quaternion& lower_turn, const Shape& upper,
                        const Quaternion& upper_turn, double height) {
    const Geometry below = geometry_of(lower);
    const Geometry above = geometry_of(upper);
    Manifold manifold;
    collide({below.envelope, {{}, axes_of(lower_turn)}}, {above.envelope, {at(0.1, height, 0), axes_of(upper_turn)}},
            Side::neither, {.margin = 0.02_fx, .slop = 0.0005_fx}, manifold);
    return manifold.count;
  };
  const Quaternion twisted = turned({0, 1, 0}, 40);
  EXPECT_EQ(count(Box{}, {}, Box{}, {}, 1), 4U);
  EXPECT_EQ(count(Box{}, {}, Box{}, twisted, 1), 4U);
  EXPECT_EQ(count(Box{}, {}, Ramp{}, twisted, 1), 4U);
  EXPECT_EQ(count(Cylinder{}, {}, Cone{}, {}, 1), 4U);
  EXPECT_EQ(count(Box{}, {}, Cylinder{}, lying, 1), 2U);
  EXPECT_EQ(count(Cylinder{}, {}, Capsule{0.25_fx, 3}, lying, 0.75), 2U);
  EXPECT_EQ(count(Box{}, {}, Capsule{0.25_fx, 3}, lying, 0.75), 2U);
  EXPECT_GE(count(Capsule{}, lying, Capsule{}, lying, 0.5), 2U);
  EXPECT_GE(count(Cylinder{}, lying, Cylinder{}, lying, 1), 2U);
  EXPECT_EQ(count(Capsule{}, lying, Capsule{}, twisted * lying, 0.5), 1U);
}

}  // namespace
}  // namespace pawl::testing
