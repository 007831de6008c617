#include "triggers/actions.hpp"

#include "breaking/definitions.hpp"
#include "joints/joint_tuning.hpp"
#include "pawl/sim/breaking.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/fields.hpp"
#include "pawl/sim/joint.hpp"
#include "pawl/sim/light.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/water.hpp"
#include "pawl/sim/world.hpp"
#include "platforms/checks.hpp"

namespace pawl {
namespace {

using ActionKind = Action::Kind;

ExplosionDef explosion_of(const Action& action) {
  return {.position = action.point.value_or(Vector3{}), .radius = action.radius, .damage = action.value};
}

void act_on_body(World& world, const Action& action) {
  switch (action.kind) {
    case ActionKind::remove:
      return world.remove(action.body);
    case ActionKind::impulse:
      return world.apply_impulse(action.body, action.impulse, action.point);
    case ActionKind::damage:
      return damage(world, action.body, action.value);
    case ActionKind::start:
      return start_path(world, action.body);
    case ActionKind::stop:
      return stop_path(world, action.body);
    case ActionKind::reverse:
      return reverse_path(world, action.body);
    case ActionKind::toggle:
      return toggle_path(world, action.body);
    default:
      return;
  }
}

void act_on_light(World& world, const Action& action) {
  switch (action.kind) {
    case ActionKind::switch_on:
    case ActionKind::switch_off:
      return switch_light(world, action.light, action.kind == ActionKind::switch_on);
    case ActionKind::toggle:
      return switch_light(world, action.light, light_state(world, action.light) == LightState::off);
    case ActionKind::break_light:
      return break_light(world, action.light);
    default:
      return;
  }
}

}  // namespace

void Action::fields(Fields& field) {
  field("tick", tick);
  field("kind", kind);
  field("body", body);
  field("impulse", impulse);
  field("point", point);
  field("velocity", velocity);
  field("radius", radius);
  field("value", value);
  field("joint", joint);
  field("light", light);
}

void check_action(const Action& action) {
  if (action.kind > ActionKind::remove_joint) {
    throw DefinitionError("action", "is unknown");
  }
  if (action.kind == ActionKind::explode) {
    if (!action.point) {
      throw DefinitionError("position", "must be given for an explosion");
    }
    check_definition(explosion_of(action));
  } else if (action.kind == ActionKind::damage) {
    check_damage(action.value);
  } else if (action.kind == ActionKind::walk) {
    checks::speed("velocity", action.velocity);
  } else if (action.kind == ActionKind::motor) {
    checks::between("speed", action.value, -limits::motor_speed, limits::motor_speed);
  }
}

void perform(World& world, const Action& action) {
  check_action(action);
  if (action.kind == ActionKind::explode) {
    explode(world, explosion_of(action));
  } else if (action.kind == ActionKind::temperature) {
    set_temperature(world, action.value);
  } else if (action.kind == ActionKind::walk && is_character(world, action.body)) {
    set_walk(world, action.body, action.velocity);
  } else if (action.kind == ActionKind::jump && is_character(world, action.body)) {
    jump(world, action.body);
  } else if (action.kind == ActionKind::motor && contains(world, action.joint)) {
    set_motor_speed(world, action.joint, action.value);
  } else if (action.kind == ActionKind::remove_joint && contains(world, action.joint)) {
    remove_joint(world, action.joint);
  }
  if (world.contains(action.body)) {
    act_on_body(world, action);
  }
  if (contains(world, action.light)) {
    act_on_light(world, action);
  }
}

}  // namespace pawl
