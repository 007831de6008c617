// What collision and dynamics need to know of a shape.
#pragma once

#include <cstdint>

#include "numbers/algebra.hpp"
#include "pawl/sim/scaled.hpp"
#include "pawl/sim/shape.hpp"

namespace pawl {

/// A shape as all points within `radius` of a core: a point, a segment along y, or a box.
struct Core {
  enum class Kind : std::uint8_t { segment, box };

  Kind kind = Kind::segment;
  Vector3 half_size{};
  Fixed radius{};
};

Core core_of(const Shape& shape);

Bounds bounds_of(const Core& core, const Vector3& origin, const Axes& axes);

struct Solid {
  Scaled volume{};
  /// About the principal axes: inertia over mass.
  ScaledVector3 squared_gyration{};
};

Solid solid_of(const Shape& shape);

/// Throws DefinitionError unless the shape is sound and no longer than `largest`.
void check_shape(const Shape& shape, Fixed largest);

}  // namespace pawl
