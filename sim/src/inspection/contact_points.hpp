// Every place where bodies touch, for drawing them all.
#pragma once

#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl {

/// As of the last step, asleep or awake. `World::touches` gives only the middle of each patch, and this gives each of
/// the points that bear it: four for a cube that lies on a floor. It looks at every body and every contact once.
[[nodiscard]] std::vector<Touch> contact_points(const World& world);

}  // namespace pawl
