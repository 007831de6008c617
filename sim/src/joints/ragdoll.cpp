#include "pawl/sim/ragdoll.hpp"

#include "numbers/algebra.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {
namespace {

Pose placed(const Pose& root, const Pose& pose) {
  return {transform(root, pose.position), root.rotation * pose.rotation};
}

JointDef placed(const Pose& root, JointDef joint) {
  joint.anchor = transform(root, joint.anchor);
  joint.axis = rotate(root.rotation, joint.axis);
  if (joint.anchor_b) {
    joint.anchor_b = transform(root, *joint.anchor_b);
  }
  for (std::optional<Vector3>* direction : {&joint.cone_axis, &joint.up}) {
    if (*direction) {
      *direction = rotate(root.rotation, **direction);
    }
  }
  return joint;
}

void set_moving(World& world, const std::vector<BodyId>& bodies, const RagdollDef& definition) {
  Scaled mass;
  Vector3 centre;
  for (const BodyId body : bodies) {
    mass = mass + world.mass(body);
    centre += (world.centre_of_mass(body) - centre) * (world.mass(body) / mass).to_fixed();
  }
  for (const BodyId body : bodies) {
    world.set_velocity(body,
                       definition.velocity + cross(definition.angular_velocity, world.centre_of_mass(body) - centre));
    world.set_angular_velocity(body, definition.angular_velocity);
  }
}

/// Joints are made at rest, so that their limits are the same whatever pose it starts in.
void build(World& world, const RagdollDef& definition, Ragdoll& made) {
  const Pose root{definition.position, normalized(definition.rotation)};
  for (const Bone& bone : definition.skeleton) {
    if (bone.parent && *bone.parent >= made.bodies.size()) {
      throw DefinitionError("parent", "must be an earlier bone");
    }
    BodyDef body = bone.body;
    const Pose pose = placed(root, Pose{body.position, normalized(body.rotation)});
    body.name = definition.name.empty() || body.name.empty() ? "" : definition.name + '.' + body.name;
    body.position = pose.position;
    body.rotation = pose.rotation;
    made.bodies.push_back(world.add(body));
    if (bone.parent) {
      JointDef joint = placed(root, bone.joint);
      joint.name = body.name;
      joint.a = made.bodies[*bone.parent];
      joint.b = made.bodies.back();
      made.joints.push_back(add_joint(world, joint));
    }
  }
  for (std::size_t bone = 0; bone < definition.poses.size(); ++bone) {
    world.set_pose(made.bodies[bone], placed(root, definition.poses[bone]));
  }
  set_moving(world, made.bodies, definition);
}

}  // namespace

Ragdoll add_ragdoll(World& world, const RagdollDef& definition) {
  if (!definition.poses.empty() && definition.poses.size() != definition.skeleton.size()) {
    throw DefinitionError("poses", "must have one pose for each bone");
  }
  Ragdoll made;
  try {
    build(world, definition, made);
  } catch (const InputError&) {
    for (const BodyId body : made.bodies) {
      world.remove(body);
    }
    throw;
  }
  return made;
}

Ragdoll replace_with_ragdoll(World& world, BodyId body) {
  const Bounds bounds = bounds_of(world.shape(body));
  const Pose pose = world.pose(body);
  const Fixed height = bounds.max.y - bounds.min.y;
  Ragdoll made = add_ragdoll(
      world, {.name = world.name(body),
              .skeleton = world.type(body) == BodyType::dynamic ? humanoid(height, world.mass(body)) : humanoid(height),
              .position = transform(pose, centre_of(bounds) - along(1, half(height))),
              .rotation = pose.rotation,
              .velocity = world.velocity(body),
              .angular_velocity = world.angular_velocity(body)});
  world.remove(body);
  return made;
}

}  // namespace pawl
