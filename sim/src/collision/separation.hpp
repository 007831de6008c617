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

struct SearchLimits {
  /// Past this gap, only the gap and normal are found.
  Fixed give_up = Fixed::max();
  /// A search on a curved shape may fall short of the gap by this, or else by the least that it can.
  Fixed precision{};
  /// A gap above this need only be found to within a quarter.
  Fixed rough_above = Fixed::max();
  /// A normal to start from, in the result's axes, and the gap along it from which a search is cheap. Both may be zero.
  Vector3 guess{};
  Fixed clearance{};
};

/// Between the cores, in the first's frame; `second` is placed in it.
Separation separate_cores(const Core& first, const Piece& second, const SearchLimits& limits);

/// Between the surfaces, in the frame in which both are placed.
Separation separation_of(const Piece& first, const Piece& second, const SearchLimits& limits = {});

/// The point of a placed core that lies furthest in a direction.
inline Vector3 support(const Piece& piece, const Vector3& direction) {
  return piece.placement.to_world(support(piece.core, piece.placement.axes.to_local(direction)));
}

}  // namespace pawl
