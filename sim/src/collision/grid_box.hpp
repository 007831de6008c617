// Trees hold bounds in 32 bits, rounded outwards. They only propose pairs: exact bounds decide.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "pawl/sim/vector.hpp"

namespace pawl {

/// In 1/1024 m.
struct GridBox {
  std::array<std::int32_t, 3> min{};
  std::array<std::int32_t, 3> max{};
};

constexpr GridBox grid_box_of(const Bounds& bounds) {
  const auto cell_of = [](Fixed value) {
    constexpr std::int64_t last = INT32_MAX - 1;
    return static_cast<std::int32_t>(std::clamp(value.raw() >> (Fixed::fraction_bits - 10), -last, last));
  };
  return {{cell_of(bounds.min.x), cell_of(bounds.min.y), cell_of(bounds.min.z)},
          {cell_of(bounds.max.x) + 1, cell_of(bounds.max.y) + 1, cell_of(bounds.max.z) + 1}};
}

constexpr bool overlap(const GridBox& a, const GridBox& b) {
  // No early exit: one branch that is hard to predict is cheaper than six.
  unsigned apart = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    apart |= static_cast<unsigned>(a.min[axis] > b.max[axis]) | static_cast<unsigned>(b.min[axis] > a.max[axis]);
  }
  return apart == 0;
}

constexpr GridBox merged(const GridBox& a, const GridBox& b) {
  GridBox both;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    both.min[axis] = std::min(a.min[axis], b.min[axis]);
    both.max[axis] = std::max(a.max[axis], b.max[axis]);
  }
  return both;
}

constexpr bool contains(const GridBox& outer, const GridBox& inner) {
  const GridBox both = merged(outer, inner);
  return both.min == outer.min && both.max == outer.max;
}

/// A box that moves in a straight line. It meets far fewer boxes than its whole bounds do.
class GridSweep {
 public:
  GridSweep(const Bounds& start, const Vector3& travel);

  friend bool overlap(const GridBox& box, const GridSweep& sweep);

 private:
  GridBox start_;
  GridBox whole_;
  std::array<std::int64_t, 3> travel_{};
};

/// Orders boxes by size class and then along a Morton curve. A tree splits where two keys first differ.
struct SpatialKey {
  std::uint64_t place = 0;
  std::uint32_t item = 0;

  friend constexpr auto operator<=>(const SpatialKey&, const SpatialKey&) = default;
};

SpatialKey key_of(const GridBox& box, std::uint32_t item);

}  // namespace pawl
