// What to show, and from where.
#pragma once

#include "pawl/render/graphics.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl {

/// A diagram is always seen from +z without perspective, at the scale that this camera would give its middle.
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
/// Of a diagram, it frames the stated region.
Camera overview(const Frame& frame, PictureSize size);

/// `current`, with each item, light and water that `previous` also holds at `fraction` (0 to 1) of the way from there.
/// What was teleported stays where `current` has it.
Frame interpolate(const Frame& previous, const Frame& current, Fixed fraction);

}  // namespace pawl
