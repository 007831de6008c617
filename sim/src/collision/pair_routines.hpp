// One routine for each pair of core kinds. All work in the first shape's frame, and give points and normal in it.
#pragma once

#include "collision/manifold.hpp"
#include "geometry/geometry.hpp"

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
/// The first is a box at the origin.
ClosestPoints closest_points(const Vector3& half_size, const Segment& segment);

/// Whether the first is the better one to work in the frame of.
bool leads(const Core& first, const Core& second);

/// If the edges are parallel, adds the ends of their shared stretch to a manifold of one point, so that a body does
/// not rock on it. `curvature` is the sum of the radii with which the surfaces curve away from the edges.
void add_shared_stretch(const Segment& first, const Segment& second, Fixed radii, Fixed curvature,
                        const Tolerances& tolerances, Manifold& manifold);

void collide_convex(const Core& first, const Piece& second, const Tolerances& tolerances, Manifold& manifold);
void collide_with_face(const Core& first, const Vector3& normal, const Piece& second, const Tolerances& tolerances,
                       Manifold& manifold);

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
