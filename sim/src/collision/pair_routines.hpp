// One routine for each pair of core kinds. All work in the first shape's frame, and give points and normal in it.
#pragma once

#include "collision/manifold.hpp"

namespace pawl {

struct Segment {
  Vector3 centre{};
  /// Of unit length.
  Vector3 direction{};
  Fixed half_length{};

  [[nodiscard]] Vector3 at(Fixed distance) const { return distance == 0 ? centre : centre + direction * distance; }
  [[nodiscard]] Fixed clamped(Fixed distance) const { return std::clamp(distance, -half_length, half_length); }
  [[nodiscard]] Fixed nearest_to(const Vector3& point) const { return clamped(dot(point - centre, direction)); }
};

struct ClosestPoints {
  Vector3 on_first{};
  Vector3 on_second{};
};

ClosestPoints closest_points(const Segment& first, const Segment& second);

/// `radii` is the sum of both shapes' radii.
void collide_segments(const Segment& first, const Segment& second, Fixed radii, const Tolerances& tolerances,
                      Manifold& manifold);

void collide_box_segment(const Vector3& half_size, const Segment& segment, Fixed radius, const Tolerances& tolerances,
                         Manifold& manifold);

struct OrientedBox {
  Vector3 half_size{};
  Vector3 centre{};
  Axes axes{};
};

/// On a tie, the first box's face gives the normal.
void collide_boxes(const Vector3& half_size, const OrientedBox& other, const Tolerances& tolerances,
                   Manifold& manifold);

/// The edge along `axis` that lies furthest in `direction`, of a box at the origin.
inline Segment edge_towards(const Vector3& half_size, int axis, const Vector3& direction) {
  Vector3 centre{with_sign_of(half_size.x, direction.x), with_sign_of(half_size.y, direction.y),
                 with_sign_of(half_size.z, direction.z)};
  centre[axis] = 0;
  return {.centre = centre, .direction = along(axis, 1), .half_length = half_size[axis]};
}

}  // namespace pawl
