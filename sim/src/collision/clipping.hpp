// Cutting one face to another, and keeping the four points that matter.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "collision/manifold.hpp"
#include "tuning.hpp"

namespace pawl {

/// A convex polygon in the frame of a reference face: x and y lie in it, and z is the height above it.
template <std::size_t Capacity>
struct Patch {
  std::array<Vector3, Capacity> corners;
  std::size_t count = 0;

  std::span<Vector3> used() { return {corners.data(), count}; }
};

/// Each side that cuts a patch adds a corner, and rounding may add more.
using BoxPatch = Patch<12>;
using LargePatch = Patch<std::size_t{2} * limits::face_corners>;

/// Keeps the part with |x| <= half_x and |y| <= half_y.
void clip_to_rectangle(BoxPatch& patch, Fixed half_x, Fixed half_y);
void clip_to_left_of(LargePatch& patch, const Vector3& from, const Vector3& to);
void merge_close_corners(LargePatch& patch, Fixed within);

/// Drops the corners above the margin, then keeps the deepest, the furthest from it, and one at each side.
std::span<const Vector3> reduce(std::span<Vector3> corners, const Tolerances& tolerances);

}  // namespace pawl
