// A shape cut into convex pieces.
#pragma once

#include <span>
#include <vector>

#include "geometry/geometry.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::wrecking {

struct Cutting {
  /// Its centroid, in the shape's frame, and its corners from there.
  Vector3 centre{};
  std::vector<Vector3> corners{};
  Scaled volume{};
};

/// At most `count` pieces that do not overlap. They fill a shape with flat faces, unless it has more convex parts or
/// triangles than that.
std::vector<Cutting> cut_up(const Geometry& geometry, std::uint32_t count, Random& random);

/// Whether the corners make a Hull that a fragment may have.
bool is_sound_cutting(std::span<const Vector3> corners);

}  // namespace pawl::wrecking
