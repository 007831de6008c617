// Spheres and capsules against a box at the origin.
#include "collision/pair_routines.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Vector3 nearest_in_box(const Vector3& half_size, const Vector3& point) {
  return each_max(-half_size, each_min(point, half_size));
}

/// The squared distance is convex along the segment, and its slope is linear between the box's planes.
/// Narrowing the bracket at each plane leaves one linear piece, whose zero is the answer.
Fixed nearest_along(const Vector3& half_size, const Segment& segment) {
  if (segment.half_length == 0) {
    return 0;
  }
  struct Sample {
    Fixed distance;
    Vector3 point;
    Fixed slope;
  };
  const auto sample = [&](Fixed distance) {
    const Vector3 point = segment.at(distance);
    return Sample{distance, point, dot(point - nearest_in_box(half_size, point), segment.direction)};
  };
  Sample low = sample(-segment.half_length);
  if (low.slope >= 0) {
    return low.distance;
  }
  Sample high = sample(segment.half_length);
  if (high.slope <= 0) {
    return high.distance;
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (const Fixed plane : {-half_size[axis], half_size[axis]}) {
      if ((low.point[axis] < plane) != (high.point[axis] < plane)) {
        const Fixed crossing = (plane - segment.centre[axis]) / segment.direction[axis];
        const Sample middle = sample(std::clamp(crossing, low.distance, high.distance));
        (middle.slope < 0 ? low : high) = middle;
      }
    }
  }
  return low.distance + (high.distance - low.distance) * (low.slope / (low.slope - high.slope));
}

/// The ends of the part of the segment that lies over a face. Returns the smallest gap.
Fixed add_over_box_face(const Vector3& half_size, const Segment& segment, Fixed radius, int axis, Fixed side,
                        const Tolerances& tolerances, Manifold& manifold) {
  Fixed low = -segment.half_length;
  Fixed high = segment.half_length;
  for (const int other : {next_axis(axis), next_axis(next_axis(axis))}) {
    const Fixed centre = segment.centre[other];
    const Fixed direction = segment.direction[other];
    const Fixed spread = abs(direction) * segment.half_length;
    if (abs(centre) - spread > half_size[other]) {
      return Fixed::max();
    }
    if (abs(centre) + spread > half_size[other]) {
      const auto [enter, leave] =
          std::minmax({(-half_size[other] - centre) / direction, (half_size[other] - centre) / direction});
      low = std::max(low, enter);
      high = std::min(high, leave);
    }
  }
  Fixed smallest = Fixed::max();
  manifold.normal = along(axis, with_sign_of(1, side));
  manifold.face = Side::first;
  const auto add = [&](Fixed distance) {
    const Vector3 point = segment.at(distance);
    const Fixed gap = with_sign_of(point[axis], side) - half_size[axis] - radius;
    Vector3 on_face = point;
    on_face[axis] = with_sign_of(half_size[axis], side);
    smallest = std::min(smallest, gap);
    if (gap <= tolerances.margin) {
      manifold.add({on_face, point, gap});
    }
  };
  if (low <= high) {
    add(low);
  }
  if (low < high) {
    add(high);
  }
  return smallest;
}

/// The core itself is inside: leave by the shallowest of the separating axes.
void add_from_inside(const Vector3& half_size, const Segment& segment, Fixed radius, const Tolerances& tolerances,
                     Manifold& manifold) {
  const Vector3 gaps = abs(segment.centre) - half_size - abs(segment.direction) * segment.half_length;
  const int face = largest_axis(gaps);
  Fixed best = gaps[face] + tolerances.slop;
  int edge = -1;
  Vector3 normal;
  for (int axis = 0; axis < 3 && segment.half_length > 0; ++axis) {
    const Vector3 across = cross(along(axis, 1), segment.direction);
    if (dot(across, across) > tuning::parallel_edges_squared_sine) {
      const Vector3 unit = unit_along(across);
      const Fixed offset = dot(unit, segment.centre);
      if (const Fixed gap = abs(offset) - dot(abs(unit), half_size); gap > best) {
        best = gap;
        edge = axis;
        normal = offset < 0 ? -unit : unit;
      }
    }
  }
  if (edge >= 0) {
    const auto [on_edge, on_segment] = closest_points(edge_towards(half_size, edge, normal), segment);
    manifold.normal = normal;
    manifold.add({on_edge, on_segment, dot(on_segment - on_edge, normal) - radius});
    return;
  }
  add_over_box_face(half_size, segment, radius, face, segment.centre[face], tolerances, manifold);
}

}  // namespace

ClosestPoints closest_points(const Vector3& half_size, const Segment& segment) {
  const Vector3 on_segment = segment.at(nearest_along(half_size, segment));
  return {nearest_in_box(half_size, on_segment), on_segment};
}

void collide_box_segment(const Vector3& half_size, const Segment& segment, Fixed radius, const Tolerances& tolerances,
                         Manifold& manifold) {
  const auto [on_box, on_segment] = closest_points(half_size, segment);
  const Vector3 offset = on_segment - on_box;
  const Fixed reach = radius + tolerances.margin;
  if (detail::product(reach, reach) < squared_length(offset)) {
    return;
  }
  const int face = largest_axis(abs(offset));
  if (abs(offset[face]) <= tuning::coincident) {
    add_from_inside(half_size, segment, radius, tolerances, manifold);
    if (manifold.count == 0) {
      // It grazes a corner, too closely for a direction of its own.
      const int nearest_face = largest_axis(abs(on_box) - half_size);
      manifold.normal = along(nearest_face, with_sign_of(1, on_box[nearest_face]));
      manifold.add({on_box, on_segment, -radius});
    }
    return;
  }
  const bool over_face = offset == along(face, offset[face]);
  const Vector3 normal = over_face ? along(face, with_sign_of(1, offset[face])) : unit_along(offset);
  const Fixed gap = dot(offset, normal) - radius;
  if (segment.half_length > 0) {
    if (abs(normal[face]) > tuning::parallel_cosine &&
        add_over_box_face(half_size, segment, radius, face, offset[face], tolerances, manifold) <=
            gap + tolerances.slop) {
      return;
    }
    manifold.count = 0;
    manifold.face = Side::neither;
    const int edge = largest_axis(abs(segment.direction));
    if (!over_face && offset[edge] == 0 && abs(segment.direction[edge]) > tuning::parallel_cosine) {
      collide_segments(edge_towards(half_size, edge, offset), segment, radius, tolerances, manifold);
      return;
    }
  }
  manifold.normal = normal;
  manifold.face = over_face ? Side::first : Side::neither;
  manifold.add({on_box, on_segment, gap});
}

}  // namespace pawl
