// The members of World that concern one body.
#include <utility>

#include "dynamics/restraint.hpp"
#include "geometry/describe.hpp"
#include "world/impulses.hpp"
#include "world/parts.hpp"
#include "world/residence.hpp"
#include "world/touch.hpp"

namespace pawl {
namespace {

const Properties& properties_of(const WorldState& state, BodyId body) {
  return state.properties_of(index_of(state, body));
}

Motion motion_of(const WorldState& state, BodyId body) { return state.motion_of(index_of(state, body)); }

/// From the pose of a body's origin to that of its centre of mass.
Pose centre_pose(const Properties& properties, const Pose& pose) {
  const Quaternion rotation = is_unit(pose.rotation) ? pose.rotation : normalized(pose.rotation);
  const Vector3 position = transform({pose.position, rotation}, properties.centre_of_mass);
  check_position(position);
  return {position, rotation};
}

void check_speeds(const BodyDef& definition, const Properties& properties) {
  const auto check_free = [&](const char* key, const Vector3& velocity, AxisSet locks) {
    if (definition.type == BodyType::immovable && velocity != Vector3{}) {
      throw DefinitionError(key, "cannot be given to a static body; a kinematic one can move");
    }
    if (properties.is_dynamic() && without(velocity, locks) != velocity) {
      throw DefinitionError(key, "must be 0 along a locked axis");
    }
  };
  check_free("velocity", definition.velocity, definition.lock_position);
  check_free("angular_velocity", definition.angular_velocity, definition.lock_rotation);
  if (length(definition.velocity) > limits::speed + speed_rounding) {
    throw DefinitionError("velocity", "must be at most " + brief(limits::speed) + " m/s");
  }
  if (length(definition.angular_velocity) * properties.reach > limits::speed + speed_rounding) {
    throw DefinitionError("angular_velocity", "must be at most " + brief(limits::speed / properties.reach) +
                                                  " rad/s, at which the body's tip moves at " + brief(limits::speed) +
                                                  " m/s");
  }
}

struct NewBody {
  Identity identity;
  Motion motion;
};

NewBody checked(const BodyDef& definition, const WorldState& state, GeometryCache& geometries, PropertiesCache& kinds) {
  const Traits traits(definition);
  Identity identity{kinds.get(traits, geometries.get(definition.shape), state.definition.tick_rate),
                    make_label(traits)};
  const Pose pose = centre_pose(*identity.properties, {definition.position, definition.rotation});
  check_speeds(definition, *identity.properties);
  return {std::move(identity), {pose.position, pose.rotation, definition.velocity, definition.angular_velocity}};
}

const Slot& slot_of(const WorldState& state, BodyId body) { return state.slots[index_of(state, body)]; }

}  // namespace

BodyId World::add(const BodyDef& definition) {
  NewBody made = checked(definition, parts_->state, parts_->geometries, parts_->properties);
  return add_body(parts_->state, std::move(made.identity), made.motion);
}

void World::redefine(BodyId body, const BodyDef& definition) {
  const std::uint32_t index = index_of(parts_->state, body);
  // A moving body that is made static, or locked, just stops.
  BodyDef changed = definition;
  if (changed.type != BodyType::kinematic) {
    const bool moves = changed.type == BodyType::dynamic;
    changed.velocity = without(changed.velocity, moves ? changed.lock_position : all_axes);
    changed.angular_velocity = without(changed.angular_velocity, moves ? changed.lock_rotation : all_axes);
  }
  NewBody made = checked(changed, parts_->state, parts_->geometries, parts_->properties);
  replace_body(parts_->state, index, std::move(made.identity), made.motion);
}

void World::remove(BodyId body) { remove_body(parts_->state, index_of(parts_->state, body)); }

bool World::contains(BodyId body) const { return parts_->state.contains(body); }

const std::string& World::name(BodyId body) const { return slot_of(parts_->state, body).name(); }

const Shape& World::shape(BodyId body) const { return properties_of(parts_->state, body).geometry->shape; }

BodyType World::type(BodyId body) const { return properties_of(parts_->state, body).traits.type; }

Scaled World::mass(BodyId body) const { return properties_of(parts_->state, body).mass; }

std::uint64_t World::user_id(BodyId body) const {
  const Slot& slot = slot_of(parts_->state, body);
  return slot.label ? slot.label->user_id : 0;
}

BodyDef World::definition(BodyId body) const {
  BodyDef definition = slot_of(parts_->state, body).traits();
  definition.shape = shape(body);
  const Pose origin = pose(body);
  definition.position = origin.position;
  definition.rotation = origin.rotation;
  definition.velocity = velocity(body);
  definition.angular_velocity = angular_velocity(body);
  return definition;
}

Pose World::pose(BodyId body) const {
  const Motion motion = motion_of(parts_->state, body);
  return origin_pose(parts_->state.properties_of(body.index), {motion.position, motion.rotation});
}

Vector3 World::centre_of_mass(BodyId body) const { return motion_of(parts_->state, body).position; }

Vector3 World::velocity(BodyId body) const { return motion_of(parts_->state, body).velocity; }

Vector3 World::angular_velocity(BodyId body) const { return motion_of(parts_->state, body).angular_velocity; }

bool World::is_awake(BodyId body) const { return parts_->state.slots[index_of(parts_->state, body)].awake; }

void World::set_pose(BodyId body, const Pose& pose) {
  move_body(parts_->state, body.index, centre_pose(properties_of(parts_->state, body), pose));
}

void World::set_velocity(BodyId body, const Vector3& velocity) {
  if (type(body) != BodyType::immovable) {
    Motion& motion = wake_body(parts_->state, body.index).motion;
    motion.velocity = velocity;
    limit_speeds(motion, parts_->state.properties_of(body.index));
  }
}

void World::set_angular_velocity(BodyId body, const Vector3& angular_velocity) {
  const Properties& properties = properties_of(parts_->state, body);
  if (properties.traits.type != BodyType::immovable) {
    Motion& motion = wake_body(parts_->state, body.index).motion;
    motion.angular_velocity = angular_velocity;
    limit_speeds(motion, properties);
  }
}

void World::wake(BodyId body) {
  if (type(body) != BodyType::immovable) {
    wake_body(parts_->state, body.index);
  }
}

void World::apply_impulse(BodyId body, const ScaledVector3& impulse, const std::optional<Vector3>& point) {
  pawl::apply_impulse(parts_->state, index_of(parts_->state, body), {.linear = impulse, .point = point});
}

void World::apply_angular_impulse(BodyId body, const ScaledVector3& impulse) {
  pawl::apply_impulse(parts_->state, index_of(parts_->state, body), {.moment = impulse});
}

void World::apply_force(BodyId body, const ScaledVector3& force, const std::optional<Vector3>& point) {
  pawl::apply_force(parts_->state, index_of(parts_->state, body), {.linear = force, .point = point});
}

void World::apply_torque(BodyId body, const ScaledVector3& torque) {
  pawl::apply_force(parts_->state, index_of(parts_->state, body), {.moment = torque});
}

std::vector<Touch> World::touches(BodyId body) const {
  const WorldState& state = parts_->state;
  std::vector<Touch> found;
  if (!properties_of(state, body).is_dynamic()) {
    return found;
  }
  const auto& island = state.slots[body.index].island;
  for (const Contact& contact : island ? island->contacts : state.contacts) {
    if (contact.touching != 0 && (contact.first == body.index || contact.second == body.index)) {
      Touch& touch = found.emplace_back(touch_of(state, contact));
      if (touch.first != body) {
        std::swap(touch.first, touch.second);
        touch.normal = -touch.normal;
      }
    }
  }
  return found;
}

}  // namespace pawl
