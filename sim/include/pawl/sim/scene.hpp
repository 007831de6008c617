// TOML scenes in, a world out; link pawl::scene. docs/scenes.md lists the tables and keys.
#pragma once

#include <filesystem>
#include <string_view>

#include "pawl/sim/world.hpp"

namespace pawl {

/// Throws InputError, as "FILE:LINE: cause". Text quoted from the scene is safe to print.
World load_scene(const std::filesystem::path& path);

/// The same for a scene in memory. `name` stands for the file in errors.
World parse_scene(std::string_view text, std::string_view name);

}  // namespace pawl
