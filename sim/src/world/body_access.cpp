// The members of World that concern one body.
#include <utility>

#include "geometry/describe.hpp"
#include "world/impulses.hpp"
#include "world/parts.hpp"
#include "world/residence.hpp"
#include "world/touch.hpp"

namespace pawl {
namespace {

std::uint32_t index_of(const WorldState& state, BodyId body) {
  if (!state.contains(body)) {
    throw InputError("no body has index " + std::to_string(body.index) + " and generation " +
                     std::to_string(body.generation));
  }
  return body.index;
}

const Properties& properties_of(const WorldState& state, BodyId body) {
  return state.properties_of(index_of(state, body));
}

Motion motion_of(const WorldState& state, BodyId body) { return state.motion_of(index_of(state, body)); }

/// From the pose of a body's origin to that of its centre of mass.
Pose centre_pose(const Properties& properties, const Pose& pose) {
  const Quaternion rotation = is_unit(pose.rotation) ? pose.rotation : normalized(pose.rotation);
  const Vector3 position = transform({pose.position, rotation}, properties.traits.centre_of_mass);
  check_position(position);
  return {position, rotation};
}

void check_speeds(const BodyDef& definition, const Properties& properties) {
  const bool moves = definition.type != BodyType::immovable;
  const char* only_if_moving = "cannot be given to a static body; a kinematic one can move";
  if (!moves && definition.velocity != Vector3{}) {
    throw DefinitionError("velocity", only_if_moving);
  }
  if ((!moves || definition.fixed_rotation) && definition.angular_velocity != Vector3{}) {
    throw DefinitionError("angular_velocity",
                          moves ? "cannot be given to a body with a fixed rotation" : only_if_moving);
  }
  if (length(definition.velocity) > limits::speed + speed_rounding) {
    throw DefinitionError("velocity", "must be at most " + brief(limits::speed) + " m/s");
  }
  if (length(definition.angular_velocity) * properties.reach > limits::speed + speed_rounding) {
    throw DefinitionError("angular_velocity", "must be at most " + brief(limits::speed / properties.reach) +
                                                  " rad/s, at which the body's tip moves at " + brief(limits::speed) +
                                                  " m/s");
  }
}

}  // namespace

BodyId World::add(const BodyDef& definition) {
  auto properties = make_properties(traits_of(definition), parts_->state.definition.tick_rate);
  const Pose pose = centre_pose(*properties, {definition.position, definition.rotation});
  check_speeds(definition, *properties);
  return add_body(parts_->state, std::move(properties),
                  {pose.position, pose.rotation, definition.velocity, definition.angular_velocity});
}

void World::remove(BodyId body) { remove_body(parts_->state, index_of(parts_->state, body)); }

bool World::contains(BodyId body) const { return parts_->state.contains(body); }

const std::string& World::name(BodyId body) const { return properties_of(parts_->state, body).traits.name; }

const Shape& World::shape(BodyId body) const { return properties_of(parts_->state, body).traits.shape; }

BodyType World::type(BodyId body) const { return properties_of(parts_->state, body).traits.type; }

Scaled World::mass(BodyId body) const { return properties_of(parts_->state, body).traits.mass; }

BodyDef World::definition(BodyId body) const {
  BodyDef definition = definition_of(properties_of(parts_->state, body).traits);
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
    wake_body(parts_->state, body.index).motion.velocity = limited(velocity, limits::speed);
  }
}

void World::set_angular_velocity(BodyId body, const Vector3& angular_velocity) {
  const Properties& properties = properties_of(parts_->state, body);
  if (properties.traits.type != BodyType::immovable && !properties.traits.fixed_rotation) {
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
