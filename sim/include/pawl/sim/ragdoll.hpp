// Bodies and joints from a skeleton, which is plain data.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "pawl/sim/joint.hpp"

namespace pawl {

/// Places and directions are those of the skeleton at rest, with its feet at the origin, facing +z.
struct Bone {
  BodyDef body{};
  /// An earlier bone. With none, this one has no joint.
  std::optional<std::size_t> parent{};
  /// To the parent, which is its a.
  JointDef joint{};
};

using Skeleton = std::vector<Bone>;

/// Twelve bones, with a person's proportions and range of motion: pelvis, belly, chest, head, and left_ and right_
/// upper_arm, forearm, thigh and shin. Throws DefinitionError.
Skeleton humanoid(Fixed height = 1.8_fx, Scaled mass = 80);

struct RagdollDef {
  /// Bodies and joints are named NAME.BONE, unless this is empty.
  std::string name{};
  Skeleton skeleton = humanoid();
  /// Of the feet.
  Vector3 position{};
  Quaternion rotation{};
  /// It starts as one rigid body, with these at and about its centre of mass.
  Vector3 velocity{};
  Vector3 angular_velocity{};
  /// If given, where each bone starts in place of its rest pose, in the skeleton's frame: a frame of animation, say.
  std::vector<Pose> poses{};
};

struct Ragdoll {
  /// In the skeleton's order.
  std::vector<BodyId> bodies{};
  std::vector<JointId> joints{};
};

/// Throws DefinitionError, and then leaves no body behind.
Ragdoll add_ragdoll(World& world, const RagdollDef& definition);

/// Removes a character, and puts a humanoid of its name, height and mass in its place, facing and moving as it did.
/// Any other body serves as well: the feet are then at the bottom of its shape.
Ragdoll replace_with_ragdoll(World& world, BodyId body);

}  // namespace pawl
