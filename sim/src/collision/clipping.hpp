// Cutting one face to another, and keeping the four points that matter.
#pragma once

#include <array>
#include <cstddef>

#include "collision/manifold.hpp"

namespace pawl {

/// In the frame of a reference face: x and y lie in it, and z is the height above it.
struct Polygon {
  /// A rectangle's sides add one corner each to a quadrilateral; rounding may add more.
  std::array<Vector3, 12> corners;
  std::size_t count = 0;
};

/// Keeps the part with |x| <= half_x and |y| <= half_y.
void clip_to_rectangle(Polygon& polygon, Fixed half_x, Fixed half_y);

/// Drops the corners above the margin, then keeps the deepest and those that span the largest area.
void reduce(Polygon& polygon, const Tolerances& tolerances);

}  // namespace pawl
