// The cases that have a closed form come first: they are faster than a search, and exact.
#include "collision/separation.hpp"

#include <optional>

#include "collision/pair_routines.hpp"
#include "collision/search.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

std::optional<Separation> between(const Vector3& on_first, const Vector3& on_second) {
  const Vector3 offset = on_second - on_first;
  if (largest_of(abs(offset)) <= tuning::coincident) {
    return std::nullopt;
  }
  const Vector3 normal = unit_along(offset);
  return Separation{normal, dot(offset, normal), on_first, on_second};
}

/// In the half plane through the axis and the point, a frustum is three segments.
Separation frustum_and_point(const Core& frustum, const Vector3& point) {
  const Vector3 outward = radial_of(point);
  const Vector3 flat{dot(point, outward), point.y, 0};
  const Vector3 rise{half(frustum.top_radius - frustum.bottom_radius), frustum.half_size.y, 0};
  const Segment side{{half(frustum.top_radius + frustum.bottom_radius), 0, 0}, unit_along(rise), length(rise)};
  const Vector3 side_normal{side.direction.y, -side.direction.x, 0};
  const Fixed side_gap = dot(flat - side.centre, side_normal);
  const Fixed cap_gap = abs(flat.y) - rise.y;
  const Fixed along_side = dot(flat - side.centre, side.direction);
  Separation found{.normal = {0, with_sign_of(1, flat.y), 0}, .gap = cap_gap};
  if (cap_gap < 0 || flat.x > (flat.y > 0 ? frustum.top_radius : frustum.bottom_radius)) {
    if (abs(along_side) >= side.half_length && std::max(side_gap, cap_gap) > 0) {
      found = between(side.centre + (along_side > 0 ? rise : -rise), flat).value_or(Separation{side_normal, side_gap});
    } else if (side_gap >= std::min<Fixed>(cap_gap, 0)) {
      found = {side_normal, side_gap};
    }
  }
  const Vector3 normal = outward * found.normal.x + Vector3{0, found.normal.y, 0};
  return {normal, found.gap, point - normal * found.gap, point};
}

/// Exact when the other's deepest point lies over a face, further from its edges than it is deep. Floors end here.
std::optional<Separation> over_box_face(const Vector3& half_size, const Piece& other, Fixed give_up) {
  const Vector3 centre = other.placement.to_world(other.core.centre);
  const int axis = largest_axis(abs(centre) - half_size);
  const Vector3 normal = along(axis, with_sign_of(1, centre[axis]));
  const Vector3 deepest = support(other, -normal);
  const Fixed gap = dot(deepest, normal) - half_size[axis];
  Vector3 inset = half_size - abs(deepest);
  inset[axis] = half_size[axis];
  if (gap <= give_up && smallest_of(inset) < std::max<Fixed>(-gap, 0)) {
    return std::nullopt;
  }
  return Separation{normal, gap, deepest - normal * gap, deepest};
}

std::optional<Separation> beyond_facet(const Facet& facet, const Piece& other, Fixed give_up) {
  const bool above = dot(other.placement.to_world(other.core.centre) - facet.corners[0], facet.normal) >= 0;
  const Vector3 normal = above ? facet.normal : -facet.normal;
  const Vector3 deepest = support(other, -normal);
  const Fixed gap = dot(deepest - facet.corners[0], normal);
  bool over_it = gap >= 0;
  for (std::size_t side = 0; side < 3 && over_it && gap <= give_up; ++side) {
    const Vector3& from = facet.corners[side];
    over_it = exact_dot(cross(facet.normal, facet.corners[(side + 1) % 3] - from), deepest - from) >= detail::Wide{};
  }
  return over_it || gap > give_up ? std::optional(Separation{normal, gap, deepest - normal * gap, deepest})
                                  : std::nullopt;
}

std::optional<Separation> closed_form(const Core& first, const Piece& second, Fixed give_up) {
  if (second.core.kind == Core::Kind::segment) {
    const Segment segment{second.placement.origin, second.placement.axes.y, second.core.half_size.y};
    if (first.kind == Core::Kind::segment) {
      Manifold manifold;
      collide_segments({{}, {0, 1, 0}, first.half_size.y}, segment, 0, {.margin = Fixed::max()}, manifold);
      return Separation{manifold.normal, manifold.points[0].gap, manifold.points[0].on_first,
                        manifold.points[0].on_second};
    }
    if (first.kind == Core::Kind::box) {
      const auto [on_box, on_segment] = closest_points(first.half_size, segment);
      if (const auto found = between(on_box, on_segment)) {
        return found;
      }
    }
    if (first.kind == Core::Kind::frustum && segment.half_length == 0) {
      return frustum_and_point(first, segment.centre);
    }
  }
  if (first.kind == Core::Kind::box) {
    return over_box_face(first.half_size, second, give_up);
  }
  return first.kind == Core::Kind::facet ? beyond_facet(*first.facet, second, give_up) : std::nullopt;
}

}  // namespace

Separation separate_cores(const Core& first, const Piece& second, const SearchLimits& limits) {
  const std::optional<Separation> found = closed_form(first, second, limits.give_up);
  return found ? *found : search_separation(first, second, limits);
}

Separation separation_of(const Piece& first, const Piece& second, const SearchLimits& limits) {
  if (!leads(first.core, second.core)) {
    SearchLimits reversed = limits;
    reversed.guess = -limits.guess;
    const Separation swapped = separation_of(second, first, reversed);
    return {-swapped.normal, swapped.gap, swapped.on_second, swapped.on_first};
  }
  const Placement& frame = first.placement;
  const Fixed radii = first.core.radius + second.core.radius;
  const Separation local =
      separate_cores(first.core, {second.core, frame.to_local(second.placement)},
                     {limits.give_up + radii, limits.precision, limits.rough_above + radii,
                      limits.guess == Vector3{} ? Vector3{} : frame.axes.to_local(limits.guess), limits.clearance});
  const Vector3 normal = frame.axes.to_world(local.normal);
  const Fixed gap = local.gap - radii;
  const Vector3 on_first = frame.to_world(local.on_first) + normal * first.core.radius;
  // A search leaves the points a little aside of each other. On a round surface that can be put right at no cost.
  return {normal, gap, on_first, second.core.radius > 0 ? on_first + normal * gap : frame.to_world(local.on_second)};
}

}  // namespace pawl
