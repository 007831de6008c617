// The convex pieces that every shape is made of.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numbers/algebra.hpp"
#include "numbers/compact.hpp"
#include "pawl/sim/shape.hpp"

namespace pawl {

struct Polytope {
  struct Face {
    Vector3 normal{};
    Fixed offset{};
    /// Positions among the vertices, anticlockwise from outside.
    std::vector<std::uint32_t> corners{};
  };

  std::vector<Vector3> vertices{};
  /// The surface twice: as triangles, and with those of one plane joined.
  std::vector<Triangle> triangles{};
  std::vector<Face> faces{};
  /// The vertices about their middle, as shares of its size, for quick searches. It may be empty.
  std::vector<Compact3> coarse_vertices{};

  void coarsen();
};

/// One triangle of a mesh or height field.
struct Facet {
  std::array<Vector3, 3> corners{};
  Vector3 normal{};
};

/// A convex piece: all points within `radius` of its core.
struct Core {
  /// A segment lies along y and may be a point. A frustum is a cylinder or a cone.
  enum class Kind : std::uint8_t { segment, frustum, polytope, facet, box };

  Kind kind = Kind::segment;
  /// The core's bounding box. Only that of a polytope or facet is off centre.
  Vector3 centre{};
  Vector3 half_size{};
  Fixed radius{};
  Fixed bottom_radius{};
  Fixed top_radius{};
  const Polytope* polytope = nullptr;
  const Facet* facet = nullptr;

  [[nodiscard]] std::span<const Vector3> vertices() const {
    return kind == Kind::facet ? std::span<const Vector3>(facet->corners) : polytope->vertices;
  }
};

/// A frame within another.
struct Placement {
  Vector3 origin{};
  Axes axes{};

  [[nodiscard]] Vector3 to_world(const Vector3& point) const { return origin + axes.to_world(point); }
  [[nodiscard]] Vector3 to_local(const Vector3& point) const { return axes.to_local(point - origin); }
  [[nodiscard]] Placement to_world(const Placement& inner) const {
    return {to_world(inner.origin),
            {axes.to_world(inner.axes.x), axes.to_world(inner.axes.y), axes.to_world(inner.axes.z)}};
  }
  [[nodiscard]] Placement to_local(const Placement& other) const {
    return {to_local(other.origin), axes.to_local(other.axes)};
  }
};

Core core_of(const Facet& facet);

/// The point of the core that lies furthest in a direction.
Vector3 support(const Core& core, const Vector3& direction);

/// The bounds of its placed bounding box, with its radius.
Bounds bounds_of(const Core& core, const Placement& placement);

Bounds bounds_of(std::span<const Vector3> points);

/// The direction from the y axis towards a vector; +x if it has none.
Vector3 radial_of(const Vector3& vector);

/// Of a frustum's side, where it lies in a radial direction.
inline Vector3 side_normal_of(const Core& core, const Vector3& radial) {
  return unit_along(radial * core.half_size.y + Vector3{0, half(core.bottom_radius - core.top_radius), 0});
}

}  // namespace pawl
