#include "pawl/sim/character.hpp"
#include "pawl/sim/water.hpp"
#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// Five characters: on a step and a slope, behind a crate, on a turntable, falling on a steep slope, and swimming.
World characters_sample() {
  World world;
  const auto add_static = [&world](const Shape& shape, const Vector3& position) {
    world.add({.type = BodyType::immovable, .shape = shape, .position = position});
  };
  add_static(Box{{16, 4, 20}}, {6, -2, 0});
  add_static(Box{{1, 0.3_fx, 2}}, {1.5_fx, 0.15_fx, 0});
  add_static(Ramp{{3, 1, 2}}, {4.5_fx, 0.5_fx, 0});
  add_character(world, {.walk = {3, 0, 0}});

  world.add({.position = {1.5_fx, 0.5_fx, 3}, .mass = 50});
  add_character(world, {.position = {0, 0, 3}, .walk = {2, 0, 0.1_fx}});

  world.add({.type = BodyType::kinematic,
             .shape = Cylinder{1.5_fx, 0.2_fx},
             .position = {2, 0.1_fx, -4},
             .angular_velocity = {0, 1, 0}});
  jump(world, add_character(world, {.position = {3, 0.2_fx, -4}}));

  add_static(Ramp{{1, 2, 2}}, {8, 1, -7});
  set_facing(world, add_character(world, {.position = {8, 2, -7}}), Vector3{1, 0, 1});

  add_water(world, {.min = {-8, -4, -3}, .max = {-2, -0.2_fx, 3}});
  add_character(world, {.position = {-3, -1.65_fx, 0}, .walk = {2, 0, 0}});
  return world;
}

}  // namespace pawl::testing
