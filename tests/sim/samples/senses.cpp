#include "pawl/sim/senses.hpp"

#include "pawl/sim/character.hpp"
#include "pawl/sim/light.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// At dusk, two characters walk past a wall, a window, a lamp and an echoing porch.
World senses_sample() {
  World world;
  set_senses(world, {.metres_per_unit = 0.3_fx, .daylight = 0.4_fx});
  add_zone(world, {.kind = Zone::Kind::echo, .min = {0, 0, -6}, .max = {8, 3, 6}});
  add_zone(world, {.kind = Zone::Kind::grass, .min = {-9, 0, -9}, .max = {0, 1, 9}});
  const auto build = [&](const Vector3& size, const Vector3& position, Material material) {
    world.add({.type = BodyType::immovable, .shape = Box{size}, .position = position, .material = material});
  };
  build({40, 2, 40}, {0, -1, 0}, Material::marble);
  build({8, 0.2_fx, 12}, {4, 3, 0}, Material::wood);
  build({3, 3, 0.2_fx}, {-2, 1.5_fx, 3}, Material::brick);
  build({3, 3, 0.2_fx}, {2, 1.5_fx, 3}, Material::glass);
  add_light(world, {.position = {3, 2.5_fx, 4}, .range = 7});
  add_character(world, {.position = {-5, 0, -2}, .walk = {4, 0, 1}, .facing = Vector3{-1, 0, 1}});
  add_character(world, {.position = {3, 0, 7}, .walk = {-3, 0, -1}});
  return world;
}

void note_senses(World& world) {
  Random& random = world.random();
  for (const BodyId character : characters(world)) {
    for (int trial = 0; trial < 4; ++trial) {
      const Vector3 point{random.between(-12, 12), random.between(0, 4), random.between(-12, 12)};
      const bool seen = can_see(world, character, {}, point);
      const bool heard = can_hear(world, world.pose(character).position, point, 1.2_fx);
      const auto brightness = static_cast<std::uint64_t>(brightness_at(world, point).raw());
      random = Random(random.next() + 4 * brightness + (seen ? 2U : 0U) + (heard ? 1U : 0U));
    }
  }
}

}  // namespace pawl::testing
