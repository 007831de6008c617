// Volume, centroid and inertia.
#pragma once

#include <array>
#include <span>

#include "geometry/core.hpp"
#include "pawl/sim/scaled.hpp"

namespace pawl {

struct Solid {
  Scaled volume{};
  Vector3 centroid{};
  /// The mean of r r^T about the centroid. Unlike inertia, it loses nothing of a thin body's thin direction.
  std::array<std::array<Scaled, 3>, 3> spread{};
};

/// The core must not be a facet.
Solid solid_of(const Core& core);
Solid placed(const Solid& solid, const Placement& placement);
Solid combined(std::span<const Solid> solids);

struct PrincipalAxes {
  /// From them to the shape's axes.
  Quaternion rotation{};
  /// Inertia over mass.
  ScaledVector3 squared_gyration{};
};

PrincipalAxes principal_axes_of(const Solid& solid);

}  // namespace pawl
