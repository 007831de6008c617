#include "geometry/core.hpp"

namespace pawl {

Core core_of(const Facet& facet) {
  const Bounds bounds = bounds_of(facet.corners);
  return {.kind = Core::Kind::facet,
          .centre = centre_of(bounds),
          .half_size = half(bounds.max - bounds.min),
          .facet = &facet};
}

Vector3 radial_of(const Vector3& vector) {
  return vector.x == 0 && vector.z == 0 ? Vector3{1, 0, 0} : normalized(Vector3{vector.x, 0, vector.z});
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
  return std::ranges::max(core.vertices(), {}, [&](const Vector3& vertex) { return exact_dot(vertex, direction); });
}

Bounds bounds_of(const Core& core, const Placement& placement) {
  const Axes& axes = placement.axes;
  const Vector3 extent = Axes{abs(axes.x), abs(axes.y), abs(axes.z)}.to_world(core.half_size) + splat(core.radius);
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
