#include "triggers/actions.hpp"

#include "pawl/sim/fields.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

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
  if (action.kind > Action::Kind::remove_joint) {
    throw DefinitionError("action", "is unknown");
  }
}

void perform(World& world, const Action& action) {
  check_action(action);
  if (action.kind == Action::Kind::remove && world.contains(action.body)) {
    world.remove(action.body);
  } else if (action.kind == Action::Kind::impulse && world.contains(action.body)) {
    world.apply_impulse(action.body, action.impulse, action.point);
  }
}

}  // namespace pawl
