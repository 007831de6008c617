#include <filesystem>
#include <set>

#include "arena/arena.hpp"
#include "golden/cases.hpp"
#include "pawl/sim/scene.hpp"

namespace pawl::golden {
namespace {

constexpr Length scene_length{10, 240};
constexpr Length arena_length{60, 480};
constexpr int arena_bots = 4;
constexpr std::uint64_t arena_seed = 1;

std::string text_of(Length length) { return std::to_string(length.opening) + ' ' + std::to_string(length.whole); }

std::set<std::string> shipped_scene_files() {
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(from_root("scenes"))) {
    if (entry.path().extension() == ".toml" || entry.path().extension() == ".mech") {
      files.insert("scenes/" + entry.path().filename().string());
    }
  }
  return files;
}

Case scene_alone(const std::string& file) {
  return {.name = file, .sources = {file}, .settings = text_of(scene_length), .run = [file](const Way& way) {
            return run_world(load_scene(from_root(file)), scene_length, way);
          }};
}

/// Bots are no part of the rules and may change under one version of them, so their code is in the recipe.
Case arena_with_bots() {
  const std::string file = "scenes/arena.toml";
  return {.name = file + " with bots",
          .sources = {file, "tools/src/arena/bots"},
          .settings = std::to_string(arena::Arena().identity().rules_version) + ' ' + text_of(arena_length) + ' ' +
                      std::to_string(arena_bots) + ' ' + std::to_string(arena_seed),
          .run = [file](const Way& way) {
            return run_match(load_scene(from_root(file)), arena::Arena(), arena_bots, arena_seed, arena_length, way);
          }};
}

}  // namespace

std::vector<Case> scene_cases() {
  std::vector<Case> cases{arena_with_bots()};
  for (const std::string& file : shipped_scene_files()) {
    cases.push_back(scene_alone(file));
  }
  return cases;
}

}  // namespace pawl::golden
