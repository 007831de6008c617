#pragma once

#include <filesystem>

#include "pawl/sim/mechanism.hpp"

namespace pawl::scene {

/// From a `.mech` file's bytes. The warnings must outlive it. Throws MechanismError.
MechanismDef script_in_file(std::string_view bytes, const std::filesystem::path& path,
                            std::vector<std::string>& warnings);

/// From text that starts on this line of a file. Pictures are found beside the file, and one that cannot be used is a
/// warning.
MechanismDef script_within(std::string text, const std::filesystem::path& path, std::uint32_t first_line,
                           std::vector<std::string>& warnings);

}  // namespace pawl::scene
