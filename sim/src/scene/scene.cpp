#include "pawl/sim/scene.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "scene/encoding.hpp"
#include "scene/world_builder.hpp"

namespace pawl {
namespace {

constexpr std::size_t max_scene_bytes = std::size_t{64} << 20;

/// Reads little more than the limit, even from an endless pipe.
std::string read_file(const std::filesystem::path& path) {
  const auto unreadable = [&](int error) {
    return InputError(path.string() + ": cannot read the scene: " + std::generic_category().message(error));
  };
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw unreadable(errno);
  }
  std::string bytes;
  std::string block(std::size_t{1} << 16, '\0');
  while (file && bytes.size() <= max_scene_bytes) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) {
    throw unreadable(errno);
  }
  return bytes;
}

}  // namespace

World load_scene(const std::filesystem::path& path) { return parse_scene(read_file(path), path.string()); }

World parse_scene(std::string_view text, std::string_view name) {
  if (text.size() > max_scene_bytes) {
    throw InputError(std::string(name) + ": a scene may take at most " + std::to_string(max_scene_bytes >> 20) +
                     " MiB");
  }
  try {
    return scene::build_world(scene::parse_document(scene::decode_text(text)));
  } catch (const scene::Mistake& mistake) {
    throw InputError(std::string(name) + ':' + std::to_string(mistake.line()) + ": " + mistake.what());
  }
}

}  // namespace pawl
