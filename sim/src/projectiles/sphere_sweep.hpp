// A sphere against one convex piece. It is many times cheaper than the general cast, and stops at the very surface.
#pragma once

#include <optional>

#include "geometry/geometry.hpp"

namespace pawl::flight {

/// How a sphere lies to a piece, after a share of its travel.
struct Nearness {
  Fixed fraction{};
  /// Negative when they overlap.
  Fixed gap{};
  /// Out of the piece.
  Vector3 normal{};
};

// Both work in the core's own frame.
Nearness nearness(const Core& core, const Vector3& centre, Fixed radius);
/// A sphere that starts in touch hits only by moving further in.
std::optional<Nearness> sweep_sphere(const Core& core, const Vector3& from, const Vector3& travel, Fixed radius);

}  // namespace pawl::flight
