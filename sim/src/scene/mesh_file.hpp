#pragma once

#include "pawl/sim/scene.hpp"

namespace pawl::scene {

/// As load_mesh, but it also takes vertices with no faces, which is all that a hull needs.
MeshFile read_mesh_file(const std::filesystem::path& path);

}  // namespace pawl::scene
