// What to show, and from where.
#pragma once

#include "pawl/render/graphics.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl {

struct Camera {
  Vector3 position{};
  /// As in Controls: 0 looks along -z, and more turns left.
  Fixed yaw{};
  /// Radians above the horizon.
  Fixed pitch{};

  friend bool operator==(const Camera&, const Camera&) = default;
};

/// Frames the items that are not scenery, or the scenery if there is nothing else. Far-flung strays are left out,
/// and so is what has fallen below the scenery. It looks at every point of every distinct shape.
Camera overview(const Frame& frame, PictureSize size);

/// `current`, with each item that `previous` also holds at `fraction` (0 to 1) of the way from there.
Frame interpolate(const Frame& previous, const Frame& current, Fixed fraction);

}  // namespace pawl
