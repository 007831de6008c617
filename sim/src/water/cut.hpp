// What is left of a convex piece after planes have cut it. Everything is in the piece's own frame.
#pragma once

#include <cstddef>
#include <span>

#include "geometry/core.hpp"
#include "pawl/sim/scaled.hpp"

namespace pawl {

/// Keeps the points p with normal . p <= offset. The normal has unit length.
struct Cut {
  Vector3 normal{};
  Fixed offset{};
};

/// A pool's surface, floor and sides.
inline constexpr std::size_t most_cuts = 6;

struct Remainder {
  Scaled volume{};
  Vector3 centroid{};
};

/// For a box or a polytope. It is exact.
Remainder cut_flat(const Core& core, std::span<const Cut> cuts);

/// For a sphere, a capsule or a frustum.
Remainder cut_round(const Core& core, std::span<const Cut> cuts);

}  // namespace pawl
