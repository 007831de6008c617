// Finding and reading a scene's file, and those that it names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pawl::scene {

/// For a message: safe to print, whatever bytes the path has.
std::string name_of(const std::filesystem::path& path);

/// The file that a scene or a script in this folder names, whichever system wrote the name: its parts may be joined by
/// backslashes, and its accents need not be composed as they are on the disk. Throws InputError if it is no path.
std::filesystem::path find_file(const std::filesystem::path& folder, std::string name);

/// Only a plain file within the limit. Throws InputError, as "PATH: cause". `kind` is as in "a mesh".
std::string read_file(const std::filesystem::path& path, std::string_view kind, std::size_t limit);

/// "a KIND may take at most 64 MiB".
std::string too_large(std::string_view kind, std::size_t limit);

}  // namespace pawl::scene
