#include "pawl/sim/character.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
void read_character(Table& table, Scene& scene) {
  CharacterDef character;
  table.read("name", character.name);
  table.read("position", character.position);
  table.read("velocity", character.velocity);
  table.read("walk", character.walk);
  table.read("facing", character.facing);
  table.read("height", character.height);
  table.read("radius", character.radius);
  table.read("mass", character.mass);
  table.read("step_height", character.step_height);
  if (const std::optional<Entry> found = table.find("max_slope")) {
    Fixed degrees;
    convert(*found, degrees);
    character.max_slope = radians(degrees);
  }
  table.read("push_force", character.push_force);
  table.read("acceleration", character.acceleration);
  table.read("air_acceleration", character.air_acceleration);
  table.read("jump_speed", character.jump_speed);
  table.read("swim_speed", character.swim_speed);
  table.read("colour", character.colour);
  for (const auto& [key, bits] : {std::pair{"layers", &character.layers}, {"mask", &character.mask}}) {
    if (const std::optional<Entry> found = table.find(key)) {
      *bits = layers_of(*found);
    }
  }
  table.read("user_id", character.user_id);
  table.finish();
  name_body(table, scene, add_character(scene.world, character));
}

}  // namespace pawl::scene
