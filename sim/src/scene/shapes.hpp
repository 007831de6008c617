#pragma once

#include "pawl/sim/shape.hpp"
#include "scene/values.hpp"

namespace pawl::scene {

/// From { kind = "...", ... }. The world checks the sizes.
Shape read_shape(const Entry& entry);

}  // namespace pawl::scene
