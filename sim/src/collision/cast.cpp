// Each advance goes up to the plane that separates the pieces, which is Newton's method on their distance.
#include "collision/cast.hpp"

#include "tuning.hpp"

namespace pawl {
namespace {

/// Sliding along a surface, or over the edge of a flush one, is no hit.
bool goes_deeper(const Piece& target, Piece moving, const Separation& now, const Vector3& travel, Fixed noise) {
  // Not so deep that a thin piece comes out on the far side of a facet.
  const Fixed depth = std::min(6 * noise, half(smallest_of(moving.core.half_size) + moving.core.radius));
  const Fixed further = (std::max<Fixed>(now.gap, 0) + depth) / -dot(travel, now.normal);
  moving.placement.origin += limited(travel * further, length(travel) + 8 * noise);
  return separation_of(target, moving).gap < std::min<Fixed>(now.gap, 0) - depth / 8;
}

}  // namespace

std::optional<Cast> cast(const Piece& target, Piece moving, const Vector3& travel, Fixed furthest) {
  // Stopping just short keeps the normal out of rounding, whose size grows with the pieces and the travel.
  const Fixed size = largest_of(target.core.half_size) + largest_of(moving.core.half_size);
  const Fixed short_by =
      2 * tuning::coincident + size * tuning::search_precision + Fixed::from_raw(2 * round(length_bound(travel)));
  const Vector3 start = moving.placement.origin;
  const bool is_ray = moving.core.radius == 0 && moving.core.half_size == Vector3{};
  Fixed fraction;
  for (int round = 0; round < tuning::most_advances; ++round) {
    const Separation separation = separation_of(target, moving);
    const Fixed speed = -dot(travel, separation.normal);
    const bool overlapped = separation.gap < -short_by;
    if (overlapped && is_ray) {
      return Cast{fraction, moving.placement.origin, separation.normal};
    }
    if (speed <= 0) {
      return std::nullopt;
    }
    if (separation.gap <= 2 * short_by) {
      if (!is_ray && !goes_deeper(target, moving, separation, travel, short_by)) {
        return std::nullopt;
      }
      // At a glancing angle the plane is no guide to where the piece itself is.
      const Fixed rest = std::min(std::max<Fixed>(separation.gap, 0) / speed, 2 * short_by / length(travel));
      const Cast found{fraction + rest, overlapped ? separation.on_first : separation.on_second + travel * rest,
                       separation.normal};
      return found.fraction <= furthest ? std::optional(found) : std::nullopt;
    }
    fraction += (separation.gap - short_by) / speed;
    if (fraction > furthest) {
      return std::nullopt;
    }
    moving.placement.origin = start + travel * fraction;
  }
  return std::nullopt;
}

}  // namespace pawl
