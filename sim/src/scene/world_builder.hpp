#pragma once

#include "pawl/sim/world.hpp"
#include "scene/document.hpp"

namespace pawl::scene {

/// Throws Mistake.
World build_world(const Value& document);

}  // namespace pawl::scene
