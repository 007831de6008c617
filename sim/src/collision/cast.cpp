// Each advance goes up to the plane that separates the pieces, which is Newton's method on their distance.
#include "collision/cast.hpp"

#include "tuning.hpp"

namespace pawl {

std::optional<Cast> cast(const Piece& target, Piece moving, const Vector3& travel, Fixed furthest) {
  // Stopping just short keeps the normal out of rounding, whose size grows with the pieces and the travel.
  const Fixed size = largest_of(target.core.half_size) + largest_of(moving.core.half_size);
  const Fixed short_by =
      2 * tuning::coincident + size * tuning::search_precision + Fixed::from_raw(2 * round(length_bound(travel)));
  const Vector3 start = moving.placement.origin;
  Fixed fraction;
  for (int round = 0; round < tuning::most_advances; ++round) {
    const Separation separation = separation_of(target, moving);
    const Fixed speed = -dot(travel, separation.normal);
    if (round == 0 && separation.gap < -short_by && moving.core.radius == 0 && moving.core.half_size == Vector3{}) {
      return Cast{0, start, separation.normal};
    }
    // Sliding along what it touches is no hit.
    if (speed <= (separation.gap <= 2 * short_by ? short_by : 0)) {
      return std::nullopt;
    }
    if (separation.gap <= 2 * short_by) {
      const Fixed rest = std::max<Fixed>(separation.gap, 0) / speed;
      const bool overlapped = separation.gap < -short_by;
      return fraction + rest <= furthest
                 ? std::optional(Cast{fraction + rest,
                                      overlapped ? separation.on_first : separation.on_second + travel * rest,
                                      separation.normal})
                 : std::nullopt;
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
