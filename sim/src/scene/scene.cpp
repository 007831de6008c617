#include "pawl/sim/scene.hpp"

#include "scene/encoding.hpp"
#include "scene/files.hpp"
#include "scene/mechanism_file.hpp"
#include "scene/mesh_file.hpp"
#include "scene/scene_tuning.hpp"
#include "scene/world_builder.hpp"

namespace pawl {

World load_scene(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  return parse_scene(scene::read_file(path, "scene", limits::scene_bytes), path.string(), warnings);
}

World parse_scene(std::string_view text, std::string_view name, std::vector<std::string>* warnings) {
  if (text.size() > limits::scene_bytes) {
    throw InputError(scene::name_of(name) + ": " + scene::too_large("scene", limits::scene_bytes));
  }
  std::vector<std::string> unheard;
  std::vector<std::string>& heard = warnings == nullptr ? unheard : *warnings;
  if (lower_case(name).ends_with(".mech")) {
    World world;
    add_mechanism(world, scene::script_in_file(text, name, heard));
    return world;
  }
  try {
    return scene::build_world(scene::parse_document(scene::decode_text(text, "a scene is a TOML file")), name, heard);
  } catch (const scene::Mistake& mistake) {
    throw InputError(scene::name_of(name) + ':' + std::to_string(mistake.line()) + ": " + mistake.what());
  }
}

MeshFile load_mesh(const std::filesystem::path& path) {
  MeshFile file = scene::read_mesh_file(path);
  if (file.mesh.triangles.empty()) {
    throw InputError(scene::name_of(path) + ": the file has vertices and no faces, so it can only make a hull");
  }
  return file;
}

}  // namespace pawl
