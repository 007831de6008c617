#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pawl::scene {

/// For a message: safe to print, whatever bytes the path has.
std::string name_of(const std::filesystem::path& path);

/// Reads little more than the limit, even from an endless pipe. Throws InputError: "PATH: cannot read the KIND: why".
std::string read_file(const std::filesystem::path& path, std::string_view kind, std::size_t limit);

/// A text file as editors save it (UTF-8, UTF-16 or Windows-1252; any line ending), as UTF-8 with line feeds and no
/// byte-order mark. Throws Mistake, which ends with the advice, if it is not text.
std::string decode_text(std::string_view bytes, std::string_view advice);

}  // namespace pawl::scene
