// Spheres and capsules against each other.
#include "collision/pair_routines.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// The cores meet, so any direction across both will part them.
Vector3 normal_of_crossing(const Segment& first, const Segment& second) {
  const Vector3 across = cross(first.direction, second.direction);
  if (second.half_length > 0 && largest_of(abs(across)) > tuning::coincident) {
    return unit_along(across);
  }
  if (first.half_length == 0) {
    return {0, 1, 0};
  }
  return any_across(first.direction);
}

}  // namespace

void add_shared_stretch(const Segment& first, const Segment& second, Fixed radii, Fixed curvature,
                        const Tolerances& tolerances, Manifold& manifold) {
  if (first.half_length == 0 || second.half_length == 0 ||
      abs(dot(first.direction, second.direction)) <= tuning::parallel_cosine) {
    return;
  }
  const ManifoldPoint closest = manifold.points[0];
  const Vector3 sideways = cross(first.direction, manifold.normal);
  for (const Fixed end : {-first.half_length, first.half_length}) {
    const Vector3 on_second = second.at(second.nearest_to(first.at(end)));
    const Vector3 on_first = first.at(first.nearest_to(on_second));
    const Vector3 offset = on_second - on_first;
    const Fixed gap = dot(offset, manifold.normal) - radii;
    // An end that lies aside by d is really d^2 / 2r further away than its gap says.
    const Fixed aside = dot(offset, sideways);
    if (gap <= tolerances.margin && gap >= closest.gap - tolerances.slop &&
        aside * aside <= 2 * curvature * tolerances.slop &&
        length_bound(on_first - closest.on_first) > tolerances.slop) {
      manifold.add({on_first, on_second, gap});
    }
  }
}

ClosestPoints closest_points(const Segment& first, const Segment& second) {
  if (second.half_length == 0) {
    return {first.at(first.nearest_to(second.centre)), second.centre};
  }
  // The lines' common normal gives a first guess. Scaling it up keeps nearly parallel lines accurate.
  constexpr Fixed magnification = 1024;
  const Vector3 across = cross(first.direction * magnification, second.direction);
  const Vector3 plane = cross(second.direction, across);
  const Fixed slope = dot(plane, first.direction);
  const Vector3 offset = second.centre - first.centre;
  const Fixed guess = slope > 0 ? first.clamped(dot(plane, offset) / slope) : first.nearest_to(second.centre);
  const Vector3 on_second = second.at(second.nearest_to(first.at(guess)));
  return {first.at(first.nearest_to(on_second)), on_second};
}

void collide_segments(const Segment& first, const Segment& second, Fixed radii, const Tolerances& tolerances,
                      Manifold& manifold) {
  const auto [on_first, on_second] = closest_points(first, second);
  const Vector3 offset = on_second - on_first;
  const Fixed reach = radii + tolerances.margin;
  if (detail::product(reach, reach) < squared_length(offset)) {
    return;
  }
  manifold.normal =
      largest_of(abs(offset)) > tuning::coincident ? unit_along(offset) : normal_of_crossing(first, second);
  manifold.add({on_first, on_second, dot(offset, manifold.normal) - radii});
  add_shared_stretch(first, second, radii, radii, tolerances, manifold);
}

}  // namespace pawl
