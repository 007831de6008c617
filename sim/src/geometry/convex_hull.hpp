#pragma once

#include <optional>
#include <span>

#include "geometry/core.hpp"

namespace pawl {

/// None if the points lie in one plane. Past limits::hull_vertices, the points that would add least are left out.
std::optional<Polytope> convex_hull(std::span<const Vector3> points);

/// The least width across any face.
Fixed thickness_of(const Polytope& polytope);

}  // namespace pawl
