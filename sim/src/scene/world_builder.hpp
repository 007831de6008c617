#pragma once

#include <filesystem>

#include "pawl/sim/world.hpp"
#include "scene/document.hpp"

namespace pawl::scene {

/// Files are named from the folder. Throws Mistake.
World build_world(const Value& document, const std::filesystem::path& folder);

}  // namespace pawl::scene
