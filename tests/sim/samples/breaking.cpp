#include "pawl/sim/breaking.hpp"

#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// A crate falls through a pane onto a tank, which sets off another behind a low wall. A shelf gives way under its
/// load.
World breaking_sample() {
  World world;
  const auto add = [&world](const BodyDef& body, const HealthDef& health) {
    set_health(world, world.add(body), health);
  };
  world.add({.type = BodyType::immovable, .shape = Box{{40, 2, 40}}, .position = {0, -1, 0}});
  add({.position = {0, 5, 0}, .mass = 400}, {.health = 300});
  add({.type = BodyType::immovable, .shape = Box{{2, 0.02_fx, 2}}, .position = {0, 3, 0}, .material = Material::glass},
      {.health = 10, .shatter = ShatterDef{.count = 6, .lifetime = 2, .damage = 1}});
  for (const int x : {0, 3}) {
    add({.shape = Cylinder{0.4_fx, 1.2_fx}, .position = {x, 0.6_fx, 0}, .mass = 150},
        {.health = 10, .shatter = ShatterDef{.count = 4, .lifetime = 1}, .explosion = ExplosiveDef{}});
  }
  world.add({.type = BodyType::immovable, .shape = Box{{0.2_fx, 0.8_fx, 3}}, .position = {1.5_fx, 0.4_fx, 0}});
  add({.type = BodyType::immovable, .shape = Box{{2, 0.1_fx, 1}}, .position = {-4, 1, 0}}, {.max_load = 500});
  world.add({.shape = Box{{0.5_fx, 0.5_fx, 0.5_fx}}, .position = {-4, 1.3_fx, 0}});
  return world;
}

}  // namespace pawl::testing
