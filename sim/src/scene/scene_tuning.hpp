// What a scene and its files may hold, beyond the limits of a world. docs/limits.md lists them all.
#pragma once

#include <cstddef>

namespace pawl::limits {

inline constexpr std::size_t scene_bytes = std::size_t{64} << 20;
inline constexpr std::size_t scene_values = 8'000'000;
/// For brackets, and for the parts of one key.
inline constexpr int scene_nesting = 16;
/// Headers and dotted keys make tables that toml++ searches one by one.
inline constexpr int searched_tables = 10'000;

/// Of each: bodies, joints, projectiles and events. Those of ragdolls and characters count.
inline constexpr std::size_t scene_things = 250'000;
/// Over all of its shapes. A triangle takes about 250 bytes while it is loaded.
inline constexpr std::size_t scene_triangles = 4'200'000;
inline constexpr std::size_t scene_hull_points = 2'000'000;
/// Over all the files of a scene, each counted once for each scale.
inline constexpr std::size_t scene_vertices = 16'000'000;

inline constexpr std::size_t path_bytes = 4096;
inline constexpr std::size_t mesh_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t mesh_line_bytes = std::size_t{1} << 20;
inline constexpr std::size_t mesh_face_corners = 16'384;
inline constexpr std::size_t picture_file_bytes = std::size_t{32} << 20;
inline constexpr std::size_t test_settings_bytes = std::size_t{64} << 10;

}  // namespace pawl::limits
