#pragma once

#include "pawl/sim/world.hpp"

namespace pawl {

/// Whether a kinematic body with no path is passing through a body that it trapped. They are given by index.
bool overruns(const World& world, std::uint32_t platform, std::uint32_t body);

}  // namespace pawl
