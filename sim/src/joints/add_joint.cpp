// From a definition in the world to traits in its bodies' frames.
#include "joints/joint_batch.hpp"
#include "joints/joint_tuning.hpp"
#include "world/access.hpp"

namespace pawl {
namespace {

Vector3 direction_of(const char* key, const Vector3& vector) {
  if (vector == Vector3{}) {
    throw DefinitionError(key, "must not be [0, 0, 0]");
  }
  return normalized(vector);
}

Quaternion frame_along(const Vector3& direction) { return shortest_turn({1, 0, 0}, direction); }

Pose seen_from(const Pose& body, const Vector3& position, const Quaternion& rotation) {
  return {rotate(inverse(body.rotation), position - body.position), normalized(inverse(body.rotation) * rotation)};
}

void check_members(const World& world, const JointDef& definition) {
  if (definition.a != BodyId{} && !world.contains(definition.a)) {
    throw DefinitionError("a", "is no body");
  }
  if (!world.contains(definition.b)) {
    throw DefinitionError("b", "is no body");
  }
  const auto only_for = [&](JointKind kind, const char* name, const char* key, bool given) {
    if (given && definition.kind != kind) {
      throw DefinitionError(key, std::string("is only for a ") + name);
    }
  };
  only_for(JointKind::ball, "ball", "cone_axis", definition.cone_axis.has_value());
  only_for(JointKind::wheel, "wheel", "up", definition.up.has_value());
  only_for(JointKind::distance, "distance joint", "anchor_b", definition.anchor_b.has_value());
  only_for(JointKind::distance, "distance joint", "length", definition.length.has_value());
  only_for(JointKind::distance, "distance joint", "rope", definition.rope);
  if (definition.rope && definition.limits) {
    throw DefinitionError("limits", "cannot be given to a rope, whose length is its limit");
  }
}

void add_suspension(const World& world, const JointDef& definition, const Pose& chassis, JointTraits& traits) {
  const Vector3 up = direction_of("up", definition.up.value_or(rotate(chassis.rotation, {0, 1, 0})));
  if (abs(dot(up, normalized(definition.axis))) > tuning::parallel_cosine) {
    throw DefinitionError("axis", "of a wheel must not point along its suspension");
  }
  traits.guide = seen_from(chassis, {}, frame_along(up)).rotation;
  traits.limits = definition.limits.value_or(JointLimits{-tuning::wheel_travel, tuning::wheel_travel});
  const Scaled mass = std::max(definition.a == BodyId{} ? 0 : world.mass(definition.a), world.mass(definition.b));
  const Fixed per_mass = std::max(length(world.definition().gravity), length(WorldDef{}.gravity)) / tuning::wheel_sag;
  traits.spring = definition.spring.value_or(
      Spring{.stiffness = mass * per_mass, .damping = mass * (tuning::wheel_damping_ratio * sqrt(per_mass))});
}

/// An anchor at b's centre can only mean that end, which leaves a's centre for the other.
std::array<Vector3, 2> anchors_of(const World& world, const JointDef& definition) {
  if (definition.kind != JointKind::distance || definition.anchor_b) {
    return {definition.anchor, definition.anchor_b.value_or(definition.anchor)};
  }
  const Vector3 centre = world.centre_of_mass(definition.b);
  const bool on_b = definition.a != BodyId{} && length(definition.anchor - centre) < tuning::coincident;
  return {on_b ? world.centre_of_mass(definition.a) : definition.anchor, centre};
}

JointTraits traits_from(const World& world, const JointDef& definition) {
  check_members(world, definition);
  const bool to_world = definition.a == BodyId{};
  const Pose a = to_world ? Pose{} : world.pose(definition.a);
  const Vector3 axis = direction_of("axis", definition.axis);
  const Quaternion frame = frame_along(axis);
  const Quaternion lean = shortest_turn(axis, direction_of("cone_axis", definition.cone_axis.value_or(axis)));
  const std::array<Vector3, 2> anchors = anchors_of(world, definition);
  JointTraits traits{.name = definition.name,
                     .kind = definition.kind,
                     .ends = {JointEnd{to_world ? no_body : definition.a.index, seen_from(a, anchors[0], lean * frame)},
                              JointEnd{definition.b.index, seen_from(world.pose(definition.b), anchors[1], frame)}},
                     .guide = seen_from(a, {}, frame).rotation,
                     .limits = definition.limits,
                     .motor = definition.motor,
                     .spring = definition.spring,
                     .cone = definition.cone,
                     .length = definition.length.value_or(length(anchors[1] - anchors[0])),
                     .breaking_force = definition.breaking_force,
                     .breaking_torque = definition.breaking_torque,
                     .collide = definition.collide};
  if (definition.kind == JointKind::wheel) {
    add_suspension(world, definition, a, traits);
  }
  if (definition.kind == JointKind::distance && !traits.spring && traits.length < limits::thinnest) {
    throw DefinitionError(definition.length ? "length" : "anchor", "makes a rod or rope under 1 mm long; use a ball");
  }
  if (definition.rope) {
    // Further than it can go, so that the lower limit never acts.
    traits.limits = {-limits::joint_reach, 0};
  }
  return traits;
}

}  // namespace

JointId add_joint(World& world, const JointDef& definition) {
  return insert_joint(state_of(world), traits_from(world, definition));
}

JointId add_unsorted_joint(World& world, const JointDef& definition) {
  return append_joint(state_of(world), traits_from(world, definition));
}

void sort_joints(World& world) { sort_joints(state_of(world)); }

}  // namespace pawl
