#pragma once

#include <filesystem>

#include "pawl/sim/frame.hpp"

namespace pawl::scene {

/// A PNG, or a GIF's first frame. Its size is checked before it is decoded. Throws InputError: "PATH: cause".
Picture read_picture(const std::filesystem::path& path, std::uint32_t longest_side, std::size_t most_pixels);

}  // namespace pawl::scene
