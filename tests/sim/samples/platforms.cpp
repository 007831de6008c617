#include "pawl/sim/light.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/trigger.hpp"
#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// A pad throws a ball through a pair of gates, a loaded lift turns as it shuttles, and a plate starts a crusher.
World platforms_sample() {
  using Kind = Action::Kind;
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{60, 2, 20}}, .position = {0, -1, 0}});

  const BodyId lift = world.add({.type = BodyType::kinematic, .shape = Box{{3, 0.2_fx, 3}}, .position = {-10, 1, 0}});
  set_path(world, lift,
           {.points = {{.position = Vector3{-10, 1.7_fx, 0.3_fx}, .turn = {0, 0.5_fx, 0}, .wait = 0.21_fx}},
            .return_speed = 1.3_fx,
            .start = 0.2_fx,
            .mode = PathDef::Mode::shuttle});
  const BodyId cargo = world.add({.position = {-10.5_fx, 1.6_fx, 0}});
  const LightId lamp = add_light(world, {.position = {-10.5_fx, 2, 0}, .body = cargo});

  const BodyId plate = world.add({.type = BodyType::immovable, .shape = Box{{2, 0.2_fx, 2}}});
  world.add({.position = {0, 0.7_fx, 0}});
  world.add({.shape = Sphere{0.3_fx}, .position = {0, 1.5_fx, 0}});
  const BodyId crusher = world.add({.type = BodyType::kinematic, .position = {0, 4, 0}});
  set_path(world, crusher,
           {.points = {{Vector3{0, 1, 0}}},
            .speed = 4,
            .start = std::nullopt,
            .mode = PathDef::Mode::round_trip,
            .blocked = PathDef::Blocked::press});
  add_trigger(world, {.kind = TriggerDef::Kind::plate,
                      .body = plate,
                      .weight = 1050,
                      .actions = {{.tick = 10, .kind = Kind::start, .body = crusher}}});

  world.add({.shape = Sphere{0.25_fx}, .position = {10, 1, 0}});
  add_jump_pad(world, {.position = {10, 0, 0}, .target = Vector3{14, 0, 0}});
  add_teleporter(world, {.position = {12, 2, 0}, .destination = {20, 2, 3}});
  add_teleporter(world, {.position = {20, 2, 3}, .destination = {12, 2, 0}});
  add_trigger(world, {.region = {{19, 0, 2}, {21, 4, 4}},
                      .actions = {{.kind = Kind::reverse, .body = lift}},
                      .release = {{.kind = Kind::break_light, .light = lamp}},
                      .hold = 0.3_fx});
  add_trigger(world, {.kind = TriggerDef::Kind::timer,
                      .at = 0.1_fx,
                      .every = 0.37_fx,
                      .actions = {{.kind = Kind::toggle, .light = lamp}}});
  return world;
}

}  // namespace pawl::testing
