#include "pawl/sim/water.hpp"

#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// Every kind of piece falls into waves and a current, beside a loaded raft and over the pool's edge. A ring spreads,
/// and the water freezes and melts.
World water_sample() {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{40, 2, 40}}, .position = {0, -4, 0}});
  add_water(world, {.min = {-10, -3, -5},
                    .max = {10, 0, 5},
                    .current = {0.3_fx, 0, 0},
                    .waves = {{.amplitude = 0.15_fx, .length = 8, .direction = {2, 0, 1}}}});
  const Quaternion tilt = Quaternion::from_axis_angle({1, 2, 3}, 1);
  const Compound mallet{{{Cylinder{0.05_fx, 1}}, {Box{{0.4_fx, 0.2_fx, 0.2_fx}}, {0, 0.6_fx, 0}}}};
  int place = 0;
  for (const Shape& shape : std::vector<Shape>{Box{}, Sphere{}, Capsule{}, Cone{}, Ramp{}, mallet}) {
    const Fixed x = 3 * place++ - 8;
    world.add({.shape = shape, .position = {x, 1, 0}, .rotation = tilt, .density = 250 * place});
    world.add({.shape = shape, .position = {x, 0, 5}, .rotation = tilt, .density = 5 * place});
  }
  world.add({.shape = Box{{2, 0.4_fx, 2}}, .position = {0, 0.2_fx, -3}, .density = 2});
  world.add({.shape = Box{{0.5_fx, 0.5_fx, 0.5_fx}}, .position = {0.1_fx, 0.65_fx, -3}, .mass = 300});
  raise_wave(world, {2, 0, 1}, 0.2_fx);
  world.schedule({.tick = 90, .kind = Action::Kind::temperature, .value = -5});
  world.schedule({.tick = 130, .kind = Action::Kind::temperature, .value = 5});
  return world;
}

}  // namespace pawl::testing
