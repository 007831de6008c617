#pragma once

#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl {

class World;

/// The share of a body's shape that water acts on: 1, except that a person fills little of a character's capsule.
Fixed displaced_share(const World& world, std::uint32_t index);

}  // namespace pawl
