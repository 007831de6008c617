// A motion track holds poses only, so velocities come from the frames on either side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl::app {

/// The markers of one tick, with velocities. Those of the tick before and of the tick after may be empty.
std::vector<Marker> with_velocities(std::span<const Marker> before, std::vector<Marker> markers,
                                    std::span<const Marker> after, std::uint32_t tick_rate);

}  // namespace pawl::app
