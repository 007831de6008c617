// A character and its body, for the length of one phase of a step.
#pragma once

#include "characters/body_finder.hpp"
#include "characters/stride.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::walking {

struct Walker {
  Walker(World& its_world, BodyFinder& its_finder, Stride& its_stride);

  World& world;
  BodyFinder& finder;
  Stride& stride;
  Character& character;
  const Build& build;
  BodyId body;
  Scaled mass;
  Fixed rate;
  Fixed seconds;
  Vector3 gravity;
  /// Against gravity. Slopes are judged by this, though the capsule always stands along y.
  Vector3 up;
  Vector3 feet;
  Vector3 velocity;

  /// The velocity that its push adds to its own mass in a second.
  [[nodiscard]] Fixed push_acceleration() const { return (Scaled(build.push_force) / mass).to_fixed(); }

  void set_velocity(const Vector3& changed);
  void raise(Fixed height);
  /// Over the step, by a force that keeps nothing awake.
  void accelerate(const Vector3& change);

  /// What a surface's body weighs against a push at its point, over the character's mass; none if it does not yield.
  [[nodiscard]] std::optional<Fixed> weight_against(const Surface& surface, const Vector3& direction) const;
  /// The reaction to a change in the character's velocity. A body that weighs less than `least_weight` takes only
  /// enough to move as one of that weight would.
  void push_back(const Surface& surface, const Vector3& change, Fixed least_weight);
};

/// The characters whose bodies are dynamic and awake, in order.
std::vector<BodyId> awake_characters(const World& world);

Vector3 velocity_at(const World& world, BodyId body, const Vector3& point);

}  // namespace pawl::walking
