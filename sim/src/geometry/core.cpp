#include "geometry/core.hpp"

#include "tuning.hpp"

namespace pawl {

namespace {

/// A vertex's position rides in the low bits of its height, so that one comparison with no branch keeps both.
std::size_t furthest_vertex(std::span<const Compact3> vertices, const Vector3& direction) {
  const Compact3 coarse =
      compacted(direction, detail::bits_of(largest_of(abs(direction)).raw()) - Fixed::fraction_bits);
  constexpr std::int64_t places = std::bit_ceil(limits::hull_vertices);
  std::int64_t best = INT64_MIN;
  std::int64_t place = places;
  for (const Compact3& vertex : vertices) {
    best = std::max(best, (compact_dot(vertex, coarse) & -places) | --place);
  }
  return static_cast<std::size_t>(places - 1 - (best & (places - 1)));
}

}  // namespace

void Polytope::coarsen() {
  const Bounds bounds = bounds_of(vertices);
  const int exponent = detail::bits_of(largest_of(bounds.max - bounds.min).raw()) - Fixed::fraction_bits - 1;
  coarse_vertices.clear();
  for (const Vector3& vertex : vertices.size() <= limits::hull_vertices ? vertices : std::span<const Vector3>()) {
    coarse_vertices.push_back(compacted(vertex - centre_of(bounds), exponent));
  }
}

Core core_of(const Facet& facet) {
  const Bounds bounds = bounds_of(facet.corners);
  return {.kind = Core::Kind::facet,
          .centre = centre_of(bounds),
          .half_size = half(bounds.max - bounds.min),
          .facet = &facet};
}

Vector3 radial_of(const Vector3& vector) {
  return vector.x == 0 && vector.z == 0 ? Vector3{1, 0, 0} : unit_along(Vector3{vector.x, 0, vector.z});
}

Vector3 support(const Core& core, const Vector3& direction) {
  const Vector3& size = core.half_size;
  if (core.kind == Core::Kind::segment || core.kind == Core::Kind::box) {
    return {with_sign_of(size.x, direction.x), with_sign_of(size.y, direction.y), with_sign_of(size.z, direction.z)};
  }
  if (core.kind == Core::Kind::frustum) {
    const Vector3 outward = radial_of(direction);
    const bool top = dot(outward, direction) * (core.top_radius - core.bottom_radius) + 2 * (direction.y * size.y) >= 0;
    return outward * (top ? core.top_radius : core.bottom_radius) + Vector3{0, top ? size.y : -size.y, 0};
  }
  if (core.kind == Core::Kind::polytope && !core.polytope->coarse_vertices.empty()) {
    return core.polytope->vertices[furthest_vertex(core.polytope->coarse_vertices, direction)];
  }
  return std::ranges::max(core.vertices(), {}, [&](const Vector3& vertex) { return exact_dot(vertex, direction); });
}

Bounds bounds_of(const Core& core, const Placement& placement) {
  const Axes& axes = placement.axes;
  const Vector3 extent =
      core.half_size.x == 0 && core.half_size.z == 0
          ? abs(axes.y) * core.half_size.y + splat(core.radius)
          : Axes{abs(axes.x), abs(axes.y), abs(axes.z)}.to_world(core.half_size) + splat(core.radius);
  const Vector3 centre = core.centre == Vector3{} ? placement.origin : placement.to_world(core.centre);
  return {centre - extent, centre + extent};
}

Bounds bounds_of(std::span<const Vector3> points) {
  Bounds bounds = points.empty() ? Bounds{} : Bounds{points[0], points[0]};
  for (const Vector3& point : points) {
    bounds = merged(bounds, {point, point});
  }
  return bounds;
}

}  // namespace pawl
