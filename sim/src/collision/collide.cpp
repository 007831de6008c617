// Picks the routine for a pair, and moves into and out of the frame that it works in.
#include <utility>

#include "collision/pair_routines.hpp"

namespace pawl {
namespace {

/// The larger box leads, so that a floor's own normal holds what lies on it.
bool leads(const Core& first, const Core& second) {
  if (first.kind != second.kind) {
    return first.kind == Core::Kind::box;
  }
  return largest_of(first.half_size) >= largest_of(second.half_size);
}

void collide_in_order(const PlacedCore& first, const PlacedCore& second, const Tolerances& tolerances,
                      Manifold& manifold) {
  const Vector3 centre = first.axes.to_local(second.origin - first.origin);
  if (second.core.kind == Core::Kind::box) {
    const OrientedBox box{
        .half_size = second.core.half_size, .centre = centre, .axes = first.axes.to_local(second.axes)};
    collide_boxes(first.core.half_size, box, tolerances, manifold);
    for (ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
      point.on_second = box.axes.to_local(point.on_second - centre);
    }
  } else {
    const Fixed half_length = second.core.half_size.y;
    const Segment segment{centre, half_length == 0 ? Vector3{0, 1, 0} : first.axes.to_local(second.axes.y),
                          half_length};
    if (first.core.kind == Core::Kind::box) {
      collide_box_segment(first.core.half_size, segment, second.core.radius, tolerances, manifold);
    } else {
      collide_segments({{}, {0, 1, 0}, first.core.half_size.y}, segment, first.core.radius + second.core.radius,
                       tolerances, manifold);
    }
    for (ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
      point.on_second = {0, segment.nearest_to(point.on_second), 0};
    }
  }
  if (manifold.count != 0) {
    manifold.normal = first.axes.to_world(manifold.normal);
  }
}

}  // namespace

void collide(const PlacedCore& first, const PlacedCore& second, const Tolerances& tolerances, Manifold& manifold) {
  if (leads(first.core, second.core)) {
    collide_in_order(first, second, tolerances, manifold);
    return;
  }
  collide_in_order(second, first, tolerances, manifold);
  manifold.normal = -manifold.normal;
  for (ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
    std::swap(point.on_first, point.on_second);
  }
}

}  // namespace pawl
