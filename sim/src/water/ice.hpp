// Ice is a static body over a pool. What it catches as it forms is static too, until it melts.
#pragma once

#include <span>

#include "water/pool.hpp"

namespace pawl {

/// The pool must be frozen by its definition, and have no ice yet.
void freeze(World& world, Pool& pool);

/// Removes a pool's ice, if it has any. A body that it held stays held if one of `others` has it in its ice too.
void thaw(World& world, Pool& pool, std::span<Pool> others);

}  // namespace pawl
