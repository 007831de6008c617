#include "pawl/sim/particle.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// Projectiles of every integrator meet a crate, a spinning blade and a teleporter. Ropes and a stick figure fall.
World projectiles_sample() {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{40, 2, 40}}, .position = {0, -1, 0}});
  world.add({.position = {0, 0.5_fx, 0}, .mass = 5});
  const BodyId blade = world.add({.type = BodyType::kinematic,
                                  .shape = Box{{2, 1, 0.01_fx}},
                                  .position = {0, 1, 3},
                                  .angular_velocity = {0, 4, 0}});
  world.add({.type = BodyType::immovable, .shape = Cone{}, .position = {0, 0.5_fx, -3}});
  add_teleporter(world, {.position = {-2, 1, 1}, .radius = 0.5_fx, .destination = {-2, 3, -3}});
  for (int shot = 0; shot < 20; ++shot) {
    launch(world, {.position = {-5, 1, Fixed(shot - 9) / 3},
                   .velocity = {8 + shot, 1, 0},
                   .mass = 0.2_fx,
                   .drag = 0.3_fx,
                   .wind = {0, 0, 1},
                   .integrator = static_cast<Integrator>(shot % 5),
                   .delay = Fixed(shot) / 30,
                   .lifetime = 2.5_fx,
                   .on_hit = shot % 4 == 0 ? OnHit::stop : OnHit::bounce,
                   .restitution = 0.4_fx,
                   .damage = 10});
  }
  pin(world, add_rope(world, {.from = {1, 1.6_fx, 3}, .to = {3, 1.6_fx, 3}, .length = 2.5_fx, .links = 8}).front(),
      blade);
  add_rope(world, {.from = {-1, 1.5_fx, -3}, .to = {1, 1.5_fx, -2.9_fx}, .links = 7});
  add_stick_figure(world, {.position = {5, 0.2_fx, 0}, .velocity = {1, 0, 0}});
  return world;
}

}  // namespace pawl::testing
