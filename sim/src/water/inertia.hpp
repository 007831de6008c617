#pragma once

#include "pawl/sim/world.hpp"

namespace pawl {

/// The Participant::inertia_scale that water gives a body as it lies now. It is 1 for all but light, wet bodies.
Fixed inertia_scale_of(const World& world, std::uint32_t index);

}  // namespace pawl
