#include "pawl/sim/character.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

Colour colour_of(const Entry& entry) {
  constexpr std::string_view wanted = "three whole numbers from 0 to 255";
  const std::vector<Entry> elements = entry.elements(wanted);
  std::array<std::uint8_t, 3> channels{};
  if (elements.size() != channels.size()) {
    entry.refuse("must be " + std::string(wanted));
  }
  for (std::size_t index = 0; index < channels.size(); ++index) {
    std::uint32_t channel = 0;
    convert(elements[index], channel);
    if (channel > UINT8_MAX) {
      entry.refuse("must be " + std::string(wanted));
    }
    channels[index] = static_cast<std::uint8_t>(channel);
  }
  return {channels[0], channels[1], channels[2]};
}

}  // namespace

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
  if (const std::optional<Entry> found = table.find("colour")) {
    character.colour = colour_of(*found);
  }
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
