#include "collision/clipping.hpp"

#include "numbers/small_list.hpp"
#include "numbers/wide.hpp"

namespace pawl {
namespace {

/// One pass of Sutherland and Hodgman's clipping. It keeps the part whose excess is at most zero.
template <std::size_t Capacity, class Excess>
void clip(Patch<Capacity>& patch, const Excess& excess) {
  std::array<std::int64_t, Capacity> excesses;
  bool any_outside = false;
  for (std::size_t index = 0; index < patch.count; ++index) {
    excesses[index] = excess(patch.corners[index]).raw();
    any_outside = any_outside || excesses[index] > 0;
  }
  if (!any_outside) {
    return;
  }
  SmallList<Vector3, Capacity> whole;
  for (const Vector3& corner : patch.used()) {
    whole.push_back(corner);
  }
  patch.count = 0;
  const auto keep = [&patch](const Vector3& corner) {
    if (patch.count < Capacity) {
      patch.corners[patch.count++] = corner;
    }
  };
  for (std::size_t previous = whole.size() - 1, index = 0; index < whole.size(); previous = index++) {
    const Fixed from = Fixed::from_raw(excesses[previous]);
    const Fixed to = Fixed::from_raw(excesses[index]);
    if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
      keep(whole[previous] + (whole[index] - whole[previous]) * (from / (from - to)));
    }
    if (to <= 0) {
      keep(whole[index]);
    }
  }
}

template <class Score>
Vector3 best_corner(std::span<const Vector3> corners, const Score& score) {
  const Vector3* best = corners.data();
  auto best_score = score(*best);
  for (const Vector3& corner : corners.subspan(1)) {
    if (const auto value = score(corner); best_score < value) {
      best_score = value;
      best = &corner;
    }
  }
  return *best;
}

}  // namespace

void clip_to_rectangle(BoxPatch& patch, Fixed half_x, Fixed half_y) {
  clip(patch, [half_x](const Vector3& corner) { return corner.x - half_x; });
  clip(patch, [half_x](const Vector3& corner) { return -corner.x - half_x; });
  clip(patch, [half_y](const Vector3& corner) { return corner.y - half_y; });
  clip(patch, [half_y](const Vector3& corner) { return -corner.y - half_y; });
}

void clip_to_left_of(LargePatch& patch, const Vector3& from, const Vector3& to) {
  // Brought to about unit length, so that a short side cuts as finely as a long one.
  const int exponent = Fixed::fraction_bits - detail::bits_of(std::max(abs(to.x - from.x), abs(to.y - from.y)).raw());
  const Vector3 outward{Fixed::from_raw(detail::scale((to.y - from.y).raw(), exponent)),
                        Fixed::from_raw(detail::scale((from.x - to.x).raw(), exponent)), 0};
  clip(patch, [&](const Vector3& corner) { return dot(corner - from, outward); });
}

void merge_close_corners(LargePatch& patch, Fixed within) {
  const auto close = [within](const Vector3& a, const Vector3& b) { return largest_of(abs(a - b)) <= within; };
  patch.count -= std::ranges::unique(patch.used(), close).size();
  if (patch.count > 1 && close(patch.corners[0], patch.corners[patch.count - 1])) {
    --patch.count;
  }
}

std::span<const Vector3> reduce(std::span<Vector3> corners, const Tolerances& tolerances) {
  using detail::product;
  const auto above =
      std::ranges::remove_if(corners, [&](const Vector3& corner) { return corner.z > tolerances.margin; });
  corners = corners.first(corners.size() - above.size());
  if (corners.size() <= max_points) {
    return corners;
  }
  // Among corners that are equally deep, a fixed direction decides, so that a resting box keeps its choice.
  const Fixed deep = best_corner(corners, [](const Vector3& corner) { return -corner.z; }).z + half(tolerances.slop);
  const Vector3 first = best_corner(
      corners, [deep](const Vector3& corner) { return corner.z <= deep ? corner.x + half(corner.y) : -Fixed::max(); });
  const Vector3 second = best_corner(
      corners, [&](const Vector3& corner) { return squared_length({corner.x - first.x, corner.y - first.y, 0}); });
  // The two at the sides are those that the least tipping would bring down.
  const auto widest = [&](const Vector3& base) {
    return best_corner(corners, [&](const Vector3& corner) {
      const Fixed height = std::max<Fixed>(corner.z - deep, 0) + tolerances.slop;
      return detail::divide(product(base.x, corner.y - first.y) + product(-base.y, corner.x - first.x), height.raw());
    });
  };
  std::size_t count = 0;
  for (const Vector3& corner : std::array{first, second, widest(second - first), widest(first - second)}) {
    if (std::ranges::count(corners.first(count), corner) == 0) {
      corners[count++] = corner;
    }
  }
  return corners.first(count);
}

}  // namespace pawl
