// The shapes that are given by points.
#pragma once

#include <vector>

#include "geometry/core.hpp"

namespace pawl {

inline constexpr Fixed plate_thickness = 0.002_fx;

std::vector<Vector3> corners_of(const Ramp& ramp);

// All of these throw DefinitionError.
void check_reach(const char* key, const Bounds& bounds);
void check_mesh(const Mesh& mesh);
Polytope checked_hull(const Hull& hull);
Mesh checked_mesh(const HeightField& field);

}  // namespace pawl
