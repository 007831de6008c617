// TOML scenes, mechanisms and mesh files in, a world out; link pawl::scene. docs/scenes.md lists the tables and keys.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl {

/// A name that ends in `.mech` is a mechanism's script, and any other is TOML. Throws InputError, as
/// "FILE:LINE: cause", and adds warnings, such as of a missing picture, in the same form. Both are safe to print.
World load_scene(const std::filesystem::path& path, std::vector<std::string>* warnings = nullptr);

/// The same for a scene in memory. `name` stands for the file: errors give it, and other files are found beside it.
World parse_scene(std::string_view text, std::string_view name, std::vector<std::string>* warnings = nullptr);

/// What an OBJ or STL file holds, in the file's own unit.
struct MeshFile {
  /// Every face as triangles, with one vertex for each place.
  Mesh mesh{};
  /// Triangles that had no area, or repeated another.
  std::size_t dropped = 0;
  /// Whether it has no holes, and neighbouring faces agree which side is out.
  bool closed = false;
};

/// The extension, in any case, decides the format. Throws InputError, as "FILE:LINE: cause" where there is a line.
MeshFile load_mesh(const std::filesystem::path& path);

}  // namespace pawl
