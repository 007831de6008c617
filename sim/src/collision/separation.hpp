// The distance between any two convex pieces, or the depth of their overlap.
#pragma once

#include "geometry/geometry.hpp"

namespace pawl {

struct Separation {
  /// From the first towards the second.
  Vector3 normal{};
  /// Along the normal, and never more than the true distance. Negative when they overlap.
  Fixed gap{};
  Vector3 on_first{};
  Vector3 on_second{};
};

/// Between the cores, in the first's frame; `second` is placed in it. Past `give_up`, only the gap and normal are set.
Separation separate_cores(const Core& first, const Piece& second, Fixed give_up);

/// Between the surfaces, in the frame in which both are placed.
Separation separation_of(const Piece& first, const Piece& second);

/// The point of a placed core that lies furthest in a direction.
inline Vector3 support(const Piece& piece, const Vector3& direction) {
  return piece.placement.to_world(support(piece.core, piece.placement.axes.to_local(direction)));
}

}  // namespace pawl
