// What the readers of recordings and of snapshot files share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "pawl/sim/basics.hpp"

namespace pawl::replay {

/// False for all but a plain file that can be read.
bool file_starts_with(const std::filesystem::path& path, ByteView start);
/// Opens a plain file, unbuffered, and returns its size. Throws InputError, calling the file `noun`.
std::uint64_t open_plain_file(std::ifstream& stream, const std::filesystem::path& path, std::string_view noun);
/// Throws InputError.
Bytes read_at(std::ifstream& stream, const std::string& name, std::uint64_t offset, std::size_t size);

/// Text from a file, in quotes and safe for a terminal.
std::string in_quotes(std::string_view text);

}  // namespace pawl::replay
