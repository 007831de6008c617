// Picks the routine for a pair, and moves into and out of the frame that it works in.
#include "collision/pair_routines.hpp"

namespace pawl {
namespace {

void leave_frame(const Placement& first, const Placement& second_in_first, Manifold& manifold) {
  for (ManifoldPoint& point : manifold.used()) {
    point.on_second = second_in_first.to_local(point.on_second);
  }
  if (manifold.count != 0) {
    manifold.normal = first.axes.to_world(manifold.normal);
  }
}

void collide_with_segment(const PlacedCore& first, const PlacedCore& second, const Tolerances& tolerances,
                          Manifold& manifold) {
  const Axes& axes = first.placement.axes;
  const Fixed half_length = second.core.half_size.y;
  const Segment segment{first.placement.to_local(second.placement.origin),
                        half_length == 0 ? Vector3{0, 1, 0} : axes.to_local(second.placement.axes.y), half_length};
  if (first.core.kind == Core::Kind::box) {
    collide_box_segment(first.core.half_size, segment, second.core.radius, tolerances, manifold);
  } else {
    collide_segments({{}, {0, 1, 0}, first.core.half_size.y}, segment, first.core.radius + second.core.radius,
                     tolerances, manifold);
  }
  for (ManifoldPoint& point : manifold.used()) {
    point.on_second = {0, segment.nearest_to(point.on_second), 0};
  }
  if (manifold.count != 0) {
    manifold.normal = axes.to_world(manifold.normal);
  }
}

void collide_in_order(const PlacedCore& first, const PlacedCore& second, const Tolerances& tolerances,
                      Manifold& manifold) {
  const Core::Kind own = first.core.kind;
  const Core::Kind other = second.core.kind;
  if (other == Core::Kind::segment && (own == Core::Kind::segment || own == Core::Kind::box)) {
    collide_with_segment(first, second, tolerances, manifold);
    return;
  }
  const Placement relative = first.placement.to_local(second.placement);
  if (own == Core::Kind::box && other == Core::Kind::box) {
    collide_boxes(first.core.half_size, {second.core.half_size, relative.origin, relative.axes}, tolerances, manifold);
  } else {
    Tolerances local = tolerances;
    local.last_normal = first.placement.axes.to_local(tolerances.last_normal);
    collide_convex(first.core, {second.core, relative}, local, manifold);
  }
  leave_frame(first.placement, relative, manifold);
}

}  // namespace

bool leads(const Core& first, const Core& second) {
  // The closed forms are written for a facet or box first and a segment second.
  const auto rank = [](const Core& core) {
    const int flat = core.kind == Core::Kind::facet ? 3 : (core.kind == Core::Kind::box ? 2 : 1);
    return std::pair(core.kind == Core::Kind::segment ? 0 : flat, largest_of(core.half_size));
  };
  return rank(first) >= rank(second);
}

void collide(const PlacedCore& first, const PlacedCore& second, Side preferred, const Tolerances& tolerances,
             Manifold& manifold) {
  const bool has_choice =
      preferred != Side::neither && first.core.kind != Core::Kind::segment && second.core.kind != Core::Kind::segment;
  if (has_choice ? preferred == Side::first : leads(first.core, second.core)) {
    collide_in_order(first, second, tolerances, manifold);
  } else {
    Tolerances reversed = tolerances;
    reversed.last_normal = -tolerances.last_normal;
    collide_in_order(second, first, reversed, manifold);
    manifold.swap_sides();
  }
}

void collide_through_face(const PlacedCore& first, const Vector3& normal, const PlacedCore& second,
                          const Tolerances& tolerances, Manifold& manifold) {
  const Placement relative = first.placement.to_local(second.placement);
  collide_with_face(first.core, normal, {second.core, relative}, tolerances, manifold);
  leave_frame(first.placement, relative, manifold);
}

}  // namespace pawl
