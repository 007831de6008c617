#include "scene/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <map>
#include <system_error>
#include <vector>

#include "scene/accents.hpp"
#include "scene/encoding.hpp"
#include "scene/scene_tuning.hpp"
#include "scene/wording.hpp"

namespace pawl::scene {
namespace {

namespace fs = std::filesystem;

std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// By their composed names. Empty if the folder cannot be read.
std::map<std::string, fs::path> entries_of(const fs::path& folder) {
  std::map<std::string, fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.emplace(composed(utf8_of(entry->path().filename())), entry->path().filename());
  }
  return entries;
}

/// For a missing file. Often only its case is wrong, which another system would have let pass.
std::string similar_file(const fs::path& path) {
  const std::map<std::string, fs::path> entries = entries_of(path.parent_path());
  const std::string name = composed(utf8_of(path.filename()));
  const std::string extension = utf8_of(path.extension());
  const std::array<std::string_view, 1> wanted{extension};
  std::vector<std::string_view> names;
  for (const auto& entry : entries) {
    if (entry.first != name && nearest(utf8_of(entry.second.extension()), wanted)) {
      names.push_back(entry.first);
    }
  }
  return suggestion(name, names);
}

}  // namespace

std::string name_of(const fs::path& path) {
  constexpr std::size_t longest = 1000;
  const std::string bytes = path.string();
  std::string text;
  for (std::string_view rest = bytes; !rest.empty();) {
    append_utf8(text, take_utf8(rest));
  }
  return printable(text, longest);
}

fs::path find_file(const fs::path& folder, std::string name) {
  // As in "parts\table.obj", where TOML reads a tab.
  const bool has_escape = name.find_first_of("\b\t\n\f\r") != std::string::npos;
  if (name.empty() || name.size() > limits::path_bytes || has_escape || name.find('\0') != std::string::npos) {
    throw InputError(in_quotes(name) + " is not the path of a file" + (has_escape ? "; write / for each \\" : ""));
  }
  std::ranges::replace(name, '\\', '/');
  fs::path path = folder;
  for (const fs::path& part : fs::path(std::u8string(name.begin(), name.end()))) {
    std::error_code ignored;
    const auto entries = fs::exists(path / part, ignored) ? std::map<std::string, fs::path>() : entries_of(path);
    const auto found = entries.find(composed(utf8_of(part)));
    path /= found != entries.end() ? found->second : part;
  }
  return path;
}

std::string read_file(const fs::path& path, std::string_view kind, std::size_t limit) {
  const auto unreadable = [&](const std::string& cause) {
    return InputError(name_of(path) + ": cannot read the " + std::string(kind) + ": " + cause);
  };
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    throw unreadable(error.message() + (status.type() == fs::file_type::not_found ? similar_file(path) : ""));
  }
  // Opening a pipe could wait for ever, and a device may never end.
  if (!fs::is_regular_file(status)) {
    throw unreadable(fs::is_directory(status) ? "it is a folder" : "it is not a plain file");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw unreadable(std::generic_category().message(errno));
  }
  // It may be growing, so its size only saves work.
  const std::uintmax_t size = fs::file_size(path, error);
  std::string bytes;
  bytes.reserve(size <= limit ? static_cast<std::size_t>(size) : 0);
  std::string block(std::size_t{1} << 16, '\0');
  while (file && size <= limit && bytes.size() <= limit) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) {
    throw unreadable(std::generic_category().message(errno));
  }
  if (size > limit || bytes.size() > limit) {
    throw InputError(name_of(path) + ": " + too_large(kind, limit));
  }
  return bytes;
}

std::string too_large(std::string_view kind, std::size_t limit) {
  const std::string size =
      limit >> 20 != 0 ? std::to_string(limit >> 20) + " MiB" : std::to_string(limit >> 10) + " KiB";
  return "a " + std::string(kind) + " may take at most " + size;
}

}  // namespace pawl::scene
