// Flat outlines: checking them, and cutting them into triangles and convex parts.
#pragma once

#include <cstdint>
#include <vector>

#include "pawl/sim/shape.hpp"

namespace pawl {

struct Region {
  /// Anticlockwise as seen from above, with no point repeated or in line with its neighbours.
  std::vector<OutlinePoint> points{};
  std::vector<Triangle> triangles{};
};

/// Throws DefinitionError.
Region region_of(const Outline& outline);

/// Each is a list of the region's points, in order.
std::vector<std::vector<std::uint32_t>> convex_parts(const Region& region);

/// Twice the area over the perimeter: the width of a thin strip, however it winds.
Fixed width_of(const Region& region);

}  // namespace pawl
