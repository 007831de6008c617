// What a trace has a row for: named bodies, and the world's markers.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::replay {

/// Most are items of the frame already, and then take their pose from there.
struct StoredMarker {
  bool awake = true;
  bool shown = false;
  /// If it is shown.
  ItemId item{};
  /// Empty if the item has it.
  std::string name{};
  /// If it is not shown.
  Pose pose{};
};

/// Replaces the list. The frame must show this world.
void find_markers(const World& world, const Frame& frame, std::vector<StoredMarker>& markers);
std::vector<Marker> restore_markers(std::span<const StoredMarker> markers, const Frame& frame);

}  // namespace pawl::replay
