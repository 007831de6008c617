// One character's step, from before the bodies move until after. Nothing here outlives the step.
#pragma once

#include <optional>
#include <vector>

#include "characters/character.hpp"

namespace pawl::walking {

/// Where a convex piece of a body comes nearest to a character, or to a probe.
struct Surface {
  BodyId body{};
  Fixed gap{};
  /// On the body, and out of it.
  Vector3 point{};
  Vector3 normal{};
  /// The point is on no edge or corner.
  bool on_face = false;
  /// Of the body at the point, and of a conveyor's belt over it.
  Vector3 velocity{};
  Vector3 belt{};
  /// The body's mass over the character's; none if nothing moves it.
  std::optional<Fixed> weight{};
  bool walkable = false;
  /// If it is the edge or riser of a step, the y of the tread.
  std::optional<Fixed> step_top{};

  /// The normal of the plane that is walked in. Steps are taken level, and the height is put right afterwards.
  [[nodiscard]] Vector3 plane() const { return step_top ? upwards(1) : normal; }
  /// Of what stands on it.
  [[nodiscard]] Vector3 carrying_velocity() const { return velocity + across(belt, plane()); }
  /// A walk keeps to it. A ledge, with nothing near below, is left behind.
  [[nodiscard]] bool is_followed() const { return step_top || (walkable && on_face); }
};

struct Stride {
  Character character{};
  /// Before the character did anything.
  Vector3 start{};
  Vector3 start_velocity{};
  /// After it jumped or braked.
  Vector3 launch_velocity{};
  /// What was within its sight.
  std::vector<Surface> surfaces{};
  /// What it stood on, and the point of that in its own frame.
  std::optional<Surface> ground{};
  Vector3 anchor{};
  /// How far it was raised to clear a step.
  Fixed lift{};
  /// The direction of its effort, and the velocity that this was to add along it.
  Vector3 heading{};
  Fixed effort{};
  /// It stood, and had the strength to stay in its place.
  bool grips = false;
  bool climbs = false;
};

}  // namespace pawl::walking
