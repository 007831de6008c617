#include "pawl/sim/water.hpp"

#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

Wave read_wave(const Entry& entry) {
  Table table(entry, "a table such as { amplitude = 0.2, length = 10 }");
  Wave wave;
  table.read("amplitude", wave.amplitude);
  table.read("length", wave.length);
  table.read("direction", wave.direction);
  table.finish();
  return wave;
}

}  // namespace

void read_water(Table& table, Scene& scene) {
  WaterDef water;
  water.min = table.require<Vector3>("min");
  water.max = table.require<Vector3>("max");
  table.read("density", water.density);
  table.read("drag", water.drag);
  table.read("temperature", water.temperature);
  table.read("current", water.current);
  const std::vector<Entry> waves = table.list("waves");
  table.finish();
  for (const Entry& entry : waves) {
    water.waves.push_back(read_wave(entry));
  }
  try {
    add_water(scene.world, water);
  } catch (const DefinitionError& error) {
    if (error.part) {
      throw Mistake(line_of_key(waves[*error.part].value, error.key()), error.what());
    }
    throw;
  }
}

}  // namespace pawl::scene
