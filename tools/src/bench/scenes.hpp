// The scenes that are timed, as plain lists from which any engine can build a world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "pawl/sim/joint.hpp"
#include "pawl/sim/water.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::bench {

struct SceneJoint {
  /// Positions among the scene's bodies. With no a, b is joined to the world.
  std::optional<std::size_t> a{};
  std::size_t b = 0;
  JointDef definition{};
};

struct Scene {
  WorldDef world{.sleep = false};
  std::vector<BodyDef> bodies{};
  std::vector<SceneJoint> joints{};
  std::optional<WaterDef> water{};
  /// Taken before the clock starts. After them every step is like the last, so one world serves for all runs.
  std::uint32_t settling_steps = 0;
};

/// Its bodies are in the scene's order, and it has not settled yet.
World build(const Scene& scene);
std::uint64_t dynamic_bodies(const Scene& scene);

/// Bodies on a grid, in layers above a bin.
struct PileDef {
  int side = 20;
  int layers = 10;
  /// The grid is repeated, and the bin grows with it, so the pile ends up as deep.
  int grids_along_x = 1;
  int grids_along_z = 1;
  /// Taken in turn.
  std::vector<Shape> shapes{Sphere{0.5_fx}, Box{}, Capsule{0.3_fx, 1.4_fx}};
};

Scene pile(const PileDef& definition = {});
Scene pyramid();

inline constexpr int turntable_cubes = 100;

/// A turntable keeps stacks of cubes awake and in contact. Beside it, this many more fall asleep as it settles.
Scene turntable(int sleepers);

struct NamedScene {
  std::string_view name;
  std::string_view summary;
  Scene (*make)();
};

/// Those on which Pawl is compared with other engines.
std::span<const NamedScene> named_scenes();
/// Throws InputError, with the names that there are.
const NamedScene& find_scene(std::string_view name);

}  // namespace pawl::bench
