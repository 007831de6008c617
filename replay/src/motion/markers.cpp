#include "motion/markers.hpp"

#include <utility>

#include "sim/src/tuning.hpp"

namespace pawl::replay {

void find_markers(const World& world, const Frame& frame, std::vector<StoredMarker>& markers) {
  markers.clear();
  for (const BodyId body : world.bodies()) {
    const std::string& name = world.name(body);
    if (name.empty()) {
      continue;
    }
    // A game may hide a body, rename it, or show it somewhere else.
    const Item* item = frame.find(item_of(body));
    const Pose pose = world.pose(body);
    const bool shown = item != nullptr && item->pose == pose;
    markers.push_back({.awake = world.is_awake(body),
                       .shown = shown,
                       .item = item_of(body),
                       .name = shown && item->name == name ? std::string() : name,
                       .pose = pose});
  }
  for (Marker& marker : world.markers()) {
    markers.push_back({.awake = marker.awake, .name = std::move(marker.name), .pose = marker.pose});
  }
}

std::vector<Marker> restore_markers(std::span<const StoredMarker> markers, const Frame& frame) {
  std::vector<Marker> restored;
  restored.reserve(markers.size());
  for (const StoredMarker& marker : markers) {
    const Item* item = marker.shown ? frame.find(marker.item) : nullptr;
    // Any number of markers may name one item, whose name only its chunk bounds.
    restored.push_back(
        {.name = item != nullptr && marker.name.empty() ? item->name.substr(0, limits::name_bytes) : marker.name,
         .pose = item != nullptr ? item->pose : Pose{marker.pose.position, normalized(marker.pose.rotation)},
         .awake = marker.awake});
  }
  return restored;
}

}  // namespace pawl::replay
