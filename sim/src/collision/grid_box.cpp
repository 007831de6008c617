#include "collision/grid_box.hpp"

#include "numbers/algebra.hpp"
#include "numbers/wide.hpp"

namespace pawl {
namespace {

constexpr int morton_bits = 20;

/// Puts two zeros after each bit.
std::uint64_t spread(std::uint64_t bits) {
  bits &= (1U << morton_bits) - 1;
  bits = (bits | bits << 32) & 0x001f'0000'0000'ffffU;
  bits = (bits | bits << 16) & 0x001f'0000'ff00'00ffU;
  bits = (bits | bits << 8) & 0x100f'00f0'0f00'f00fU;
  bits = (bits | bits << 4) & 0x10c3'0c30'c30c'30c3U;
  return (bits | bits << 2) & 0x1249'2492'4924'9249U;
}

}  // namespace

GridSweep::GridSweep(const Bounds& start, const Vector3& travel)
    : start_(grid_box_of(start)),
      whole_(grid_box_of(swept(start, travel))),
      travel_{travel.x.raw(), travel.y.raw(), travel.z.raw()} {}

// Seen along each axis, the line of travel must pass between the box's corners.
bool overlap(const GridBox& box, const GridSweep& sweep) {
  if (!overlap(box, sweep.whole_)) {
    return false;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t other = (axis + 1) % 3;
    const auto across = [&](std::size_t along, std::int64_t factor, bool lowest) {
      const std::int64_t low = std::int64_t{box.min[along]} - sweep.start_.max[along];
      const std::int64_t high = std::int64_t{box.max[along]} - sweep.start_.min[along];
      return detail::product((factor >= 0) == lowest ? low : high, factor);
    };
    const auto extreme = [&](bool lowest) {
      return across(axis, sweep.travel_[other], lowest) + across(other, -sweep.travel_[axis], lowest);
    };
    if (extreme(true) > detail::Wide{} || extreme(false) < detail::Wide{}) {
      return false;
    }
  }
  return true;
}

// Each size class is eight times the last, and has cells to match. Without classes, one floor would swell every
// node above it. Coordinates that wrap make the tree worse, never wrong.
SpatialKey key_of(const GridBox& box, std::uint32_t item) {
  std::int64_t size = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    size = std::max(size, std::int64_t{box.max[axis]} - box.min[axis]);
  }
  const int size_class = std::max(detail::bits_of(size) - 1, 0) / 3;
  const int cell_bits = std::max(3 * size_class - 1, 0);
  std::uint64_t place = static_cast<std::uint64_t>(size_class) << (3 * morton_bits);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    place |= spread(static_cast<std::uint64_t>((std::int64_t{box.min[axis]} + box.max[axis]) >> (cell_bits + 1)))
             << axis;
  }
  return {.place = place, .item = item};
}

}  // namespace pawl
