// Any two convex pieces: a search finds the normal, and the features that face it give the points.
#include <utility>

#include "collision/clipping.hpp"
#include "collision/feature.hpp"
#include "collision/separation.hpp"

namespace pawl {
namespace {

/// Adds the part of `other` that lies over a face. Returns the smallest gap.
Fixed add_over_face(const Feature& face, const Feature& other, Fixed radii, const Tolerances& tolerances,
                    Manifold& manifold) {
  const Vector3 across = any_across(face.normal);
  const Placement frame{other.corners[0] - face.normal * dot(other.corners[0] - face.corners[0], face.normal),
                        {across, cross(face.normal, across), face.normal}};
  LargePatch patch;
  for (const Vector3& corner : other.used()) {
    patch.corners[patch.count++] = frame.to_local(corner);
  }
  Vector3 from = frame.to_local(face.used().back());
  for (const Vector3& corner : face.used()) {
    const Vector3 to = frame.to_local(corner);
    clip_to_left_of(patch, std::exchange(from, to), to);
  }
  merge_close_corners(patch, tolerances.slop);
  Fixed smallest = Fixed::max();
  manifold.normal = face.normal;
  for (const Vector3& corner : reduce(patch.used(), {tolerances.margin + radii, tolerances.slop})) {
    manifold.add({frame.to_world(Vector3{corner.x, corner.y, 0}), frame.to_world(corner), corner.z - radii});
    smallest = std::min(smallest, corner.z - radii);
  }
  return smallest;
}

Fixed curvature_radius(const Core& core) { return core.radius + half(core.bottom_radius + core.top_radius); }

}  // namespace

void collide_convex(const Core& first, const Piece& second, const Tolerances& tolerances, Manifold& manifold) {
  const Fixed radii = first.radius + second.core.radius;
  const Separation found = separate_cores(first, second,
                                          {.give_up = tolerances.margin + radii,
                                           .precision = tolerances.slop * tuning::precision_in_slops,
                                           .rough_above = tolerances.rough_above + radii,
                                           .guess = tolerances.last_normal,
                                           .clearance = tolerances.slop});
  const Fixed gap = found.gap - radii;
  if (gap > tolerances.margin) {
    return;
  }
  const auto facing = [&](Side side, const Vector3& normal) {
    return side == Side::first
               ? feature_towards(first, normal, tolerances.slop)
               : placed(feature_towards(second.core, second.placement.axes.to_local(-normal), tolerances.slop),
                        second.placement);
  };
  const Feature own = facing(Side::first, found.normal);
  const Feature other = facing(Side::second, found.normal);

  // A face's own normal replaces the search's estimate of it, unless the closest points lie beyond its edge.
  const auto try_face = [&](Side side) {
    const Feature& face = side == Side::first ? own : other;
    if (abs(dot(face.normal, found.normal)) <= tuning::parallel_cosine) {
      return false;
    }
    // On a curved surface, the line that touches moves with the normal.
    const bool curved = (side == Side::first ? second.core : first).kind == Core::Kind::frustum;
    const Fixed smallest =
        curved ? add_over_face(face, facing(opposite(side), side == Side::first ? face.normal : -face.normal), radii,
                               tolerances, manifold)
               : add_over_face(face, side == Side::first ? other : own, radii, tolerances, manifold);
    if (smallest > gap + tolerances.slop) {
      manifold.count = 0;
      return false;
    }
    manifold.face = Side::first;
    if (side == Side::second) {
      manifold.swap_sides();
    }
    return true;
  };
  const bool own_first = dot(own.normal, found.normal) + tuning::face_preference >= -dot(other.normal, found.normal);
  if (try_face(own_first ? Side::first : Side::second) || try_face(own_first ? Side::second : Side::first)) {
    return;
  }
  manifold.normal = found.normal;
  manifold.add({found.on_second - found.normal * found.gap, found.on_second, gap});
  const auto own_edge = edge_towards(own, found.normal);
  const auto other_edge = edge_towards(other, -found.normal);
  if (own_edge && other_edge) {
    add_shared_stretch(*own_edge, *other_edge, radii, curvature_radius(first) + curvature_radius(second.core),
                       tolerances, manifold);
  }
}

void collide_with_face(const Core& first, const Vector3& normal, const Piece& second, const Tolerances& tolerances,
                       Manifold& manifold) {
  const Feature face = feature_towards(first, normal, tolerances.slop);
  if (face.count >= 3) {
    const Feature other = feature_towards(second.core, second.placement.axes.to_local(-normal), tolerances.slop);
    add_over_face(face, placed(other, second.placement), second.core.radius, tolerances, manifold);
    manifold.face = Side::first;
  }
}

}  // namespace pawl
