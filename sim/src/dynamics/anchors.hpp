#pragma once

#include <span>

#include "dynamics/hits.hpp"

namespace pawl {

/// Takes one side of a hit's points from the piece's frame to where the solver should hold them in the shape's.
/// Returns whether they stay right while the body moves a little, which they do not on most curved surfaces.
bool place_anchors(const PieceHit& hit, Side side, std::span<ManifoldPoint> points);

}  // namespace pawl
