#include "breaking/cover.hpp"

#include "breaking/breaking_tuning.hpp"

namespace pawl::wrecking {
namespace {

constexpr Fixed longest_escape = tuning::blast_clearance * (1 << tuning::blast_escape_bits);

GridBox box_around(const Vector3& point, Fixed margin) { return grid_box_of(grown({point, point}, margin)); }

Vector3 mean_of(const std::vector<Vector3>& directions) {
  Vector3 sum;
  for (const Vector3& direction : directions) {
    sum += direction;
  }
  return normalized(sum);
}

/// A grid over the part of a body's bounding box that a blast could reach, with its middle first.
std::array<Vector3, 27> aims_in(const Neighbour& target, const Vector3& eye, Fixed radius) {
  const Bounds whole = bounds_of(target.geometry().envelope, {});
  const Vector3 local = target.frame.to_local(eye);
  const Bounds part{each_max(whole.min, local - splat(radius)), each_min(whole.max, local + splat(radius))};
  const Vector3 span = half(part.max - part.min) * tuning::blast_sight_span;
  constexpr std::array sides{0, 1, -1};
  std::array<Vector3, 27> aims;
  for (std::size_t place = 0; place < aims.size(); ++place) {
    const Vector3 side{sides[place % 3], sides[place / 3 % 3], sides[place / 9]};
    aims[place] = target.frame.to_world(centre_of(part) + each_times(side, span));
  }
  return aims;
}

}  // namespace

Cover::Cover(const World& world, const Vector3& centre, Fixed radius)
    : around_(world, grown({centre, centre}, radius + 2 * longest_escape)), radius_(radius), eye_(centre) {
  find_eye();
  around_.for_each_solid(box_around(eye_, tuning::blast_clearance), [this](const Neighbour& body) {
    if (const auto spot = body.nearest(eye_, tuning::blast_clearance);
        spot && spot->distance < tuning::blast_clearance) {
      pierced_.push_back(body.body);
    }
  });
  std::ranges::sort(pierced_);
}

/// One for each static or kinematic body that the point is at or in.
std::vector<Vector3> Cover::ways_out_from(const Vector3& point) const {
  std::vector<Vector3> ways;
  around_.for_each_solid(box_around(point, longest_escape), [&](const Neighbour& wall) {
    const auto spot = wall.properties->is_dynamic() ? std::nullopt : wall.nearest(point, longest_escape);
    if (!spot) {
      return;
    }
    // Only ground is known to be solid behind its triangles. A mesh may be a sheet, with a room on either side.
    const bool buried =
        std::holds_alternative<HeightField>(wall.geometry().shape) && dot(spot->normal, *spot->front) < 0;
    if (buried || spot->distance < tuning::blast_clearance) {
      ways.push_back(spot->front.value_or(spot->normal));
    }
  });
  return ways;
}

void Cover::find_eye() {
  const std::vector<Vector3> ways = ways_out_from(eye_);
  if (ways.empty()) {
    return;
  }
  // The mean leads out of a corner. In a seam between floor tiles the ways cancel, and only up is left.
  const std::array directions{mean_of(ways), ways.front(), ways.back(), Vector3{0, 1, 0}};
  for (int bits = 1; bits <= tuning::blast_escape_bits; ++bits) {
    const Fixed stride = tuning::blast_clearance * (1 << bits);
    for (const Vector3& direction : directions) {
      // The way out of a floor may lead into the foot of a wall, so a second stride is allowed.
      const Vector3 first = eye_ + direction * stride;
      if (const Vector3 second = first + mean_of(ways_out_from(first)) * stride; ways_out_from(second).empty()) {
        eye_ = second;
        return;
      }
    }
  }
}

bool Cover::shelters(const Neighbour& wall, const Target& target) const {
  const bool firm = !wall.properties->is_dynamic() ||
                    (target.mass && wall.properties->mass >= *target.mass * tuning::shelter_mass_ratio);
  return firm && wall.body != target.body && !std::ranges::binary_search(pierced_, wall.body);
}

const Neighbour* Cover::wall_before(const Vector3& point, const Target& target) const {
  const Neighbour* found = nullptr;
  around_.for_each_solid(GridSweep({eye_, eye_}, point - eye_), [&](const Neighbour& wall) {
    if (found == nullptr && shelters(wall, target) && wall.cast_ray(eye_, point - eye_)) {
      found = &wall;
    }
  });
  return found;
}

bool Cover::exposes(const Vector3& point, std::optional<Scaled> mass, BodyId except) const {
  return wall_before(point, {except, mass}) == nullptr;
}

bool Cover::exposes(const Neighbour& target, const Neighbour::Spot& nearest) const {
  if (nearest.distance <= 0) {
    return true;
  }
  const Target sought{target.body,
                      target.properties->is_dynamic() ? std::optional(target.properties->mass) : std::nullopt};
  const Fixed depth = std::min(tuning::blast_sight_depth, target.geometry().thickness / 4);
  const Neighbour* wall = wall_before(nearest.point - nearest.normal * depth, sought);
  if (wall == nullptr) {
    return true;
  }
  for (const Vector3& aim : aims_in(target, eye_, radius_)) {
    // The wall that hid the last point mostly hides the next, which saves the search.
    if (wall->cast_ray(eye_, aim - eye_)) {
      continue;
    }
    const Vector3 direction = normalized(aim - eye_);
    if (const std::optional<Fixed> share = target.cast_ray(eye_, direction * radius_)) {
      wall = wall_before(eye_ + direction * (radius_ * *share + depth), sought);
      if (wall == nullptr) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace pawl::wrecking
