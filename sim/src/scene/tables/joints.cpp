// [[joint]] and [[ragdoll]].
#include <algorithm>

#include "joints/joint_batch.hpp"
#include "pawl/sim/ragdoll.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

constexpr auto joint_kinds = std::to_array<Choice<JointKind>>({
    {"ball", JointKind::ball},
    {"hinge", JointKind::hinge},
    {"slider", JointKind::slider},
    {"wheel", JointKind::wheel},
    {"weld", JointKind::weld},
    {"distance", JointKind::distance},
});

/// People type degrees where a joint turns.
Fixed position_of(const Entry& entry, JointKind kind) {
  Fixed value;
  convert(entry, value);
  return kind == JointKind::ball || kind == JointKind::hinge ? radians(value) : value;
}

void read_freedom_keys(Table& table, JointDef& joint) {
  if (const std::optional<Entry> entry = table.find("limits")) {
    const std::vector<Entry> ends = entry->elements("[low, high]");
    if (ends.size() != 2) {
      entry->refuse("must be [low, high]");
    }
    joint.limits = {position_of(ends[0], joint.kind), position_of(ends[1], joint.kind)};
  }
  if (const std::optional<Entry> entry = table.find("motor")) {
    Table motor(*entry, "{ speed = S, max_force = F }");
    motor.read("speed", joint.motor.emplace().speed);
    joint.motor->max_force = motor.require<Scaled>("max_force");
    motor.finish();
  }
  if (const std::optional<Entry> entry = table.find("spring")) {
    Table spring(*entry, "{ stiffness = K, damping = C }");
    spring.read("stiffness", joint.spring.emplace().stiffness);
    spring.read("damping", joint.spring->damping);
    if (const std::optional<Entry> rest = spring.find("rest")) {
      joint.spring->rest = position_of(*rest, joint.kind);
    }
    spring.finish();
  }
}

/// All but its name and its bodies.
JointDef read_definition(Table& table) {
  // Both come first, so that neither is taken for a slip for the other.
  table.find("anchor");
  table.find("anchor_b");
  JointDef joint{.kind = choose(table.entry("kind"), joint_kinds), .anchor = table.require<Vector3>("anchor")};
  if (joint.kind == JointKind::hinge || joint.kind == JointKind::slider || joint.kind == JointKind::wheel) {
    joint.axis = table.require<Vector3>("axis");
  } else {
    table.read("axis", joint.axis);
  }
  read_freedom_keys(table, joint);
  if (const std::optional<Entry> cone = table.find("cone")) {
    joint.cone = position_of(*cone, JointKind::ball);
  }
  table.read("cone_axis", joint.cone_axis);
  table.read("up", joint.up);
  table.read("anchor_b", joint.anchor_b);
  table.read("length", joint.length);
  table.read("rope", joint.rope);
  table.read("breaking_force", joint.breaking_force);
  table.read("breaking_torque", joint.breaking_torque);
  table.read("collide", joint.collide);
  return joint;
}

}  // namespace

void read_joint(Table& table, Scene& scene) {
  JointDef joint = read_definition(table);
  table.read("name", joint.name);
  if (const std::optional<Entry> a = table.find("a")) {
    joint.a = body_named(*a, scene);
  }
  joint.b = body_named(table.entry("b"), scene);
  std::optional<Fixed> steering;
  table.read("steering", steering);
  table.finish();
  if (steering && joint.kind != JointKind::wheel) {
    table.entry("steering").refuse("is only for a wheel");
  }
  const JointId id = add_unsorted_joint(scene.world, joint);
  if (steering) {
    set_steering(scene.world, id, radians(*steering));
  }
  if (!joint.name.empty()) {
    scene.joints.add(joint.name, table.entry("name"), static_cast<std::uint64_t>(id));
  }
}

void read_ragdoll(Table& table, Scene& scene) {
  RagdollDef ragdoll;
  Fixed height = 1.8_fx;
  Scaled mass = 80;
  Material material = Material::none;
  table.read("name", ragdoll.name);
  table.read("position", ragdoll.position);
  table.read("rotation", ragdoll.rotation);
  table.read("velocity", ragdoll.velocity);
  table.read("angular_velocity", ragdoll.angular_velocity);
  table.read("height", height);
  table.read("mass", mass);
  table.read("material", material, materials);
  table.finish();
  ragdoll.skeleton = humanoid(height, mass);
  for (Bone& bone : ragdoll.skeleton) {
    bone.body.material = material;
  }
  const Ragdoll made = add_ragdoll(scene.world, ragdoll);
  for (const BodyId body : made.bodies) {
    name_body(table, scene, body);
  }
  for (const JointId joint : made.joints) {
    if (const std::string& name = scene.world.name(joint_state(scene.world, joint).b); !name.empty()) {
      scene.joints.add(name, table.entry("name"), static_cast<std::uint64_t>(joint));
    }
  }
}

}  // namespace pawl::scene
