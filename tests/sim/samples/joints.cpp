#include "pawl/sim/ragdoll.hpp"
#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// Every kind of joint, with a break, a sleeper, a turning hook and a conveyor.
World joints_sample() {
  World world;
  world.add(
      {.type = BodyType::immovable, .shape = Box{{60, 2, 60}}, .position = {0, -1, 0}, .surface_velocity = {1, 0, 0}});
  add_ragdoll(world, {.name = "doll", .position = {0, 1, 6}, .angular_velocity = {2, 1, 0}});

  BodyId last = world.add({.type = BodyType::kinematic, .position = {0, 9, 0}, .angular_velocity = {0, 2, 0}});
  for (int link = 1; link <= 18; ++link) {
    const auto kind = static_cast<JointKind>(link % 6);
    const BodyId body = world.add({.shape = Box{{0.4_fx, 0.2_fx, 0.3_fx}}, .position = {0.5_fx * link + 0.5_fx, 9, 0}});
    JointDef joint{.kind = kind, .a = last, .b = body, .anchor = {0.5_fx * link + 0.25_fx, 9, 0}, .axis = {0, 0, 1}};
    if (kind != JointKind::weld && link > 6) {
      joint.limits = {-0.2_fx, 0.3_fx};
      joint.motor = {1, 20};
      joint.spring = {500, 10};
    }
    if (link == 15) {
      joint.breaking_force = 1'000;
    }
    const JointId id = add_joint(world, joint);
    if (kind == JointKind::wheel) {
      set_steering(world, id, 0.5_fx);
    }
    last = body;
  }

  const BodyId beam = world.add({.type = BodyType::immovable, .position = {0, 9, -20}});
  const JointId cord = add_joint(world, {.kind = JointKind::distance,
                                         .a = beam,
                                         .b = world.add({.position = {0, 6, -20}}),
                                         .anchor = {0, 9, -20},
                                         .rope = true});
  world.schedule({.tick = 100, .kind = Action::Kind::remove_joint, .joint = cord});
  return world;
}

}  // namespace pawl::testing
