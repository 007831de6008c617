// Two boxes, by their fifteen separating axes.
#include <optional>

#include "collision/clipping.hpp"
#include "collision/pair_routines.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Axes absolute(const Axes& axes) { return {abs(axes.x), abs(axes.y), abs(axes.z)}; }

/// Clips the other box's most opposed face to the face of the box at the origin that looks at it along `axis`.
void add_face_points(const Vector3& half_size, int axis, const OrientedBox& other, const Tolerances& tolerances,
                     Manifold& manifold) {
  const Fixed side = other.centre[axis];
  const int across = next_axis(axis);
  const int up = next_axis(across);
  const auto in_face = [&](const Vector3& v) { return Vector3{v[across], v[up], with_sign_of(v[axis], side)}; };

  const int incident = largest_axis(abs({other.axes.x[axis], other.axes.y[axis], other.axes.z[axis]}));
  const auto arm = [&](int index) { return in_face(other.axes[index]) * other.half_size[index]; };
  const Vector3 depth = arm(incident);
  const Vector3 middle = in_face(other.centre) - Vector3{0, 0, half_size[axis]} + (depth.z > 0 ? -depth : depth);
  const Vector3 width = arm(next_axis(incident));
  const Vector3 height = arm(next_axis(next_axis(incident)));
  BoxPatch patch{
      .corners = {middle + width + height, middle - width + height, middle - width - height, middle + width - height},
      .count = 4};
  clip_to_rectangle(patch, half_size[across], half_size[up]);

  manifold.normal = along(axis, with_sign_of(1, side));
  for (const Vector3& corner : reduce(patch.used(), tolerances)) {
    ManifoldPoint point{.gap = corner.z};
    point.on_first[across] = corner.x;
    point.on_first[up] = corner.y;
    point.on_second = point.on_first;
    point.on_first[axis] = with_sign_of(half_size[axis], side);
    point.on_second[axis] = with_sign_of(half_size[axis] + corner.z, side);
    manifold.add(point);
  }
}

struct EdgeAxis {
  int first = 0;
  int second = 0;
  Fixed gap{};
};

/// The pair of edges whose common normal leaves the widest gap, if that is more than `to_beat`.
std::optional<EdgeAxis> best_edges(const Vector3& half_size, const OrientedBox& other, Fixed to_beat) {
  using detail::product;
  std::optional<EdgeAxis> best;
  for (int second = 0; second < 3; ++second) {
    const Vector3& edge = other.axes[second];
    const int second_next = next_axis(second);
    const int second_last = next_axis(second_next);
    for (int first = 0; first < 3; ++first) {
      const int next = next_axis(first);
      const int last = next_axis(next);
      const Fixed squared_sine = 1 - edge[first] * edge[first];
      if (squared_sine < tuning::parallel_edges_squared_sine) {
        continue;
      }
      // The axis is left at the length of the sine, and compared by signed squares: a root is taken only to win.
      const Fixed offset =
          detail::narrow(product(other.centre[last], edge[next]) + product(-other.centre[next], edge[last]));
      const Fixed extent =
          detail::narrow(product(half_size[next], abs(edge[last])) + product(half_size[last], abs(edge[next])) +
                         product(other.half_size[second_next], abs(other.axes[second_last][first])) +
                         product(other.half_size[second_last], abs(other.axes[second_next][first])));
      const Fixed gap = abs(offset) - extent;
      if (product(to_beat * squared_sine, abs(to_beat)) < product(gap, abs(gap))) {
        to_beat = gap / length({edge[next], edge[last], 0});
        best = {.first = first, .second = second, .gap = to_beat};
      }
    }
  }
  return best;
}

void add_edge_point(const Vector3& half_size, const OrientedBox& other, const EdgeAxis& edges, const Vector3& normal,
                    Manifold& manifold) {
  Segment edge = edge_towards(other.half_size, edges.second, other.axes.to_local(-normal));
  edge.centre = other.centre + other.axes.to_world(edge.centre);
  edge.direction = other.axes[edges.second];
  const auto [on_first, on_second] = closest_points(edge_towards(half_size, edges.first, normal), edge);
  manifold.normal = normal;
  manifold.face = Side::neither;
  manifold.add({on_first, on_second, edges.gap});
}

}  // namespace

void collide_boxes(const Vector3& half_size, const OrientedBox& other, const Tolerances& tolerances,
                   Manifold& manifold) {
  const Axes spread = absolute(other.axes);
  const Vector3 own_gaps = abs(other.centre) - half_size - spread.to_world(other.half_size);
  if (largest_of(own_gaps) > tolerances.margin) {
    return;
  }
  const Vector3 centre_in_other = other.axes.to_local(-other.centre);
  const Vector3 other_gaps = abs(centre_in_other) - other.half_size - spread.to_local(half_size);
  if (largest_of(other_gaps) > tolerances.margin) {
    return;
  }
  const Fixed face_gap = std::max(largest_of(own_gaps), largest_of(other_gaps));
  const std::optional<EdgeAxis> edges = best_edges(half_size, other, face_gap + tolerances.slop);
  if (edges && edges->gap > tolerances.margin) {
    return;
  }

  const bool own_face = largest_of(own_gaps) + tolerances.slop >= face_gap;
  const int face = largest_axis(own_face ? own_gaps : other_gaps);
  Vector3 edge_normal;
  if (edges) {
    edge_normal = unit_along(cross(along(edges->first, 1), other.axes[edges->second]));
    edge_normal = dot(edge_normal, other.centre) < 0 ? -edge_normal : edge_normal;
  }
  // Edges that cross almost in the plane of a face are better held by the whole face.
  if (!edges || abs(own_face ? edge_normal[face] : dot(edge_normal, other.axes[face])) > tuning::parallel_cosine) {
    manifold.face = own_face ? Side::first : Side::second;
    if (own_face) {
      add_face_points(half_size, face, other, tolerances, manifold);
    } else {
      add_face_points(other.half_size, face, {half_size, centre_in_other, transposed(other.axes)}, tolerances,
                      manifold);
      manifold.normal = -other.axes.to_world(manifold.normal);
      for (ManifoldPoint& point : manifold.used()) {
        point = {other.centre + other.axes.to_world(point.on_second),
                 other.centre + other.axes.to_world(point.on_first), point.gap};
      }
    }
  }
  if (edges && manifold.count == 0) {
    add_edge_point(half_size, other, *edges, edge_normal, manifold);
  }
}

}  // namespace pawl
