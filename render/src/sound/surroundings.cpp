#include "sound/surroundings.hpp"

#include <algorithm>

#include "sound/sound_tuning.hpp"
#include "view/viewpoint.hpp"

namespace pawl::render::sound {
namespace {

/// Feet and contacts lie on a region's very floor, and recordings keep them to 6 cm.
constexpr Fixed region_slack = 0.1_fx;

Fixed distance_to(const Bounds& region, const Vector3& point) {
  Vector3 gap;
  for (int axis = 0; axis < 3; ++axis) {
    gap[axis] = std::max({region.min[axis] - point[axis], point[axis] - region.max[axis], Fixed()});
  }
  return length(gap);
}

}  // namespace

float depth_at(const Frame& frame, const Vector3& point) {
  for (const Water& water : frame.waters) {
    // A wave's crest is above the region.
    if (distance_to(water.region, {point.x, std::min(point.y, water.region.max.y), point.z}) <= region_slack) {
      if (const Fixed depth = water.height_at(point.x, point.z) - point.y; depth > (water.frozen ? region_slack : 0)) {
        return to_float(depth);
      }
    }
  }
  return 0;
}

const Zone* zone_at(const Frame& frame, Zone::Kind kind, const Vector3& point) {
  const auto found = std::ranges::find_if(frame.zones, [&](const Zone& zone) {
    return zone.kind == kind && distance_to(zone.region, point) <= region_slack;
  });
  return found != frame.zones.end() ? &*found : nullptr;
}

float echo_seconds_near(const Frame& frame, const Vector3& point) {
  const Bounds* room = nullptr;
  for (const Zone& zone : frame.zones) {
    if (zone.kind == Zone::Kind::echo &&
        (room == nullptr || distance_to(zone.region, point) < distance_to(*room, point))) {
      room = &zone.region;
    }
  }
  if (room == nullptr) {
    return 0;
  }
  // Sabine's formula, 0.161 volume / (absorption * area). A box's area over its volume is 2 (1/x + 1/y + 1/z).
  const Vector3 size = room->max - room->min;
  const float area_by_volume = 2 * to_float(1 / size.x + 1 / size.y + 1 / size.z);
  return std::clamp(0.161F / (wall_absorption * area_by_volume), shortest_echo, longest_echo);
}

}  // namespace pawl::render::sound
