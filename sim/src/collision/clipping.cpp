#include "collision/clipping.hpp"

namespace pawl {
namespace {

/// One pass of Sutherland and Hodgman's clipping, against Sign * coordinate <= limit.
template <Fixed Vector3::* Coordinate, int Sign>
void clip(Polygon& polygon, Fixed limit) {
  const auto excess = [limit](const Vector3& corner) { return with_sign_of(corner.*Coordinate, Sign) - limit; };
  const std::span corners(polygon.corners.data(), polygon.count);
  if (std::ranges::none_of(corners, [&](const Vector3& corner) { return excess(corner) > 0; })) {
    return;
  }
  const Polygon whole = polygon;
  polygon.count = 0;
  const auto keep = [&polygon](const Vector3& corner) {
    if (polygon.count < polygon.corners.size()) {
      polygon.corners[polygon.count++] = corner;
    }
  };
  const Vector3* previous = &whole.corners[whole.count - 1];
  for (const Vector3& corner : std::span(whole.corners.data(), whole.count)) {
    const Fixed from = excess(*previous);
    const Fixed to = excess(corner);
    if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
      Vector3 crossing = *previous + (corner - *previous) * (from / (from - to));
      crossing.*Coordinate = with_sign_of(limit, Sign);
      keep(crossing);
    }
    if (to <= 0) {
      keep(corner);
    }
    previous = &corner;
  }
}

template <class Score>
const Vector3& best_corner(const Polygon& polygon, const Score& score) {
  const Vector3* best = polygon.corners.data();
  auto best_score = score(*best);
  for (const Vector3& corner : std::span(polygon.corners.data(), polygon.count).subspan(1)) {
    if (const auto value = score(corner); best_score < value) {
      best_score = value;
      best = &corner;
    }
  }
  return *best;
}

}  // namespace

void clip_to_rectangle(Polygon& polygon, Fixed half_x, Fixed half_y) {
  clip<&Vector3::x, 1>(polygon, half_x);
  clip<&Vector3::x, -1>(polygon, half_x);
  clip<&Vector3::y, 1>(polygon, half_y);
  clip<&Vector3::y, -1>(polygon, half_y);
}

void reduce(Polygon& polygon, const Tolerances& tolerances) {
  using detail::product;
  const auto above = std::ranges::remove_if(std::span(polygon.corners.data(), polygon.count),
                                            [&](const Vector3& corner) { return corner.z > tolerances.margin; });
  polygon.count -= above.size();
  if (polygon.count <= max_points) {
    return;
  }
  // Among corners that are equally deep, a fixed direction decides, so that a resting box keeps its choice.
  const Fixed deep = best_corner(polygon, [](const Vector3& corner) { return -corner.z; }).z + tolerances.slop;
  const Vector3 first = best_corner(
      polygon, [deep](const Vector3& corner) { return corner.z <= deep ? corner.x + half(corner.y) : -Fixed::max(); });
  const Vector3 second = best_corner(polygon, [&](const Vector3& corner) { return squared_length(corner - first); });
  const auto widest = [&](const Vector3& base) {
    return best_corner(polygon, [&](const Vector3& corner) {
      return product(base.x, corner.y - first.y) + product(-base.y, corner.x - first.x);
    });
  };
  const std::array chosen{first, second, widest(second - first), widest(first - second)};
  polygon.count = 0;
  for (const Vector3& corner : chosen) {
    const std::span kept(polygon.corners.data(), polygon.count);
    if (std::ranges::find(kept, corner) == kept.end()) {
      polygon.corners[polygon.count++] = corner;
    }
  }
}

}  // namespace pawl
