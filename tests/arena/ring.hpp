// A match of the arena in a world that the test builds.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "arena/arena.hpp"
#include "arena/space.hpp"
#include "pawl/sim/scene.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::arena {

inline double real(Fixed value) { return static_cast<double>(value.raw()) / 0x1p32; }

inline World shipped(const std::string& name) { return load_scene(PAWL_SCENES "/" + name + ".toml"); }

/// With its top at y = 0, and a spawn for each place.
inline World floor_with(const std::vector<Vector3>& spawns = {}) {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{80, 2, 80}}, .position = {0, -1, 0}});
  for (const Vector3& spawn : spawns) {
    world.add_spawn(spawn);
  }
  return world;
}

inline void add_mark(World& world, const std::string& word, const std::vector<Vector3>& points) {
  std::vector<Part> parts;
  parts.reserve(points.size());
  for (const Vector3& point : points) {
    parts.push_back({Sphere{0.1_fx}, point});
  }
  world.add({.name = "arena." + word, .type = BodyType::immovable, .shape = Compound{std::move(parts)}});
}

/// Its players are named a, b, c and so on, and have had time to land.
class Ring {
 public:
  explicit Ring(World start, std::size_t players = 1) : simulation(std::move(start), Arena{}) {
    Tick tick;
    for (std::size_t seat = 0; seat < players; ++seat) {
      tick.changes.push_back({.seat = static_cast<Seat>(seat), .name = {static_cast<char>('a' + seat % 26)}});
    }
    simulation.step(tick);
    wait(20);
  }

  /// The other players stand still.
  void play(const Orders& orders, int ticks = 1, int seat = 0) {
    for (int tick = 0; tick < ticks; ++tick) {
      simulation.step({.intents = {{static_cast<Seat>(seat), encode(orders)}}});
    }
  }
  void wait(int ticks) { play({}, ticks); }

  [[nodiscard]] World& world() { return simulation.world(); }
  [[nodiscard]] const Battle& battle() const { return dynamic_cast<const Arena&>(simulation.game()).battle(); }
  /// Players come first, and then guards.
  [[nodiscard]] const Fighter& fighter(std::size_t place = 0) const { return battle().fighters.at(place); }
  [[nodiscard]] bool lives(std::size_t place) const { return is_alive(simulation.world(), fighter(place)); }
  [[nodiscard]] Vector3 at(BodyId body) const { return simulation.world().pose(body).position; }
  [[nodiscard]] Vector3 feet(std::size_t place = 0) const { return at(fighter(place).body); }
  [[nodiscard]] Frame frame() const {
    Frame shown;
    simulation.present(shown);
    return shown;
  }

  /// At rest.
  void put(std::size_t place, const Vector3& position) {
    world().set_pose(fighter(place).body, {position, world().pose(fighter(place).body).rotation});
    world().set_velocity(fighter(place).body, {});
  }

  Simulation simulation;
};

}  // namespace pawl::arena
