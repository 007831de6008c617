#pragma once

#include "pawl/sim/world.hpp"
#include "scene/document.hpp"

namespace pawl::scene {

/// Other files are found beside the one that is named. Throws Mistake.
World build_world(const Value& document, std::string_view name, std::vector<std::string>& warnings);

}  // namespace pawl::scene
