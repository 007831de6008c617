// What is kept about one character, beside its body.
#pragma once

#include "pawl/sim/character.hpp"

namespace pawl::walking {

/// The part of a definition that its body does not hold.
struct Build {
  Fixed height{};
  Fixed radius{};
  Fixed step_height{};
  Fixed max_slope{};
  Fixed push_force{};
  Fixed acceleration{};
  Fixed air_acceleration{};
  Fixed jump_speed{};
  Fixed swim_speed{};
  Colour colour{};

  /// Throws DefinitionError.
  void check() const;
  void fields(Fields& field);
};

struct Character {
  BodyId body{};
  Build build{};

  Vector3 walk{};
  bool jumps = false;
  bool holds_facing = false;

  Footing footing = Footing::airborne;
  BodyId ground{};
  Vector3 ground_normal{};
  Vector3 ground_velocity{};
  /// How far it has slid since it came to a stand.
  Vector3 slip{};
  /// Along its walk in the last step, in metres a second squared: what it gained, and what else took from it.
  Fixed gain{};
  Fixed resistance{};
  /// While it climbs, the y above which its feet do not go.
  Fixed climb_limit{};

  void fields(Fields& field);
};

constexpr Vector3 level(const Vector3& vector) { return {vector.x, 0, vector.z}; }
constexpr Vector3 upwards(Fixed height) { return {0, height, 0}; }

/// The part of a vector that lies in a plane.
constexpr Vector3 across(const Vector3& vector, const Vector3& normal) { return vector - normal * dot(vector, normal); }

/// The vector in a plane that has the same level part.
inline Vector3 sloped(const Vector3& vector, const Vector3& normal) {
  return {vector.x, -dot(level(vector), normal) / normal.y, vector.z};
}

/// Upright, with its own +z towards the level part of a direction.
inline Quaternion turned_to(const Vector3& direction) {
  return Quaternion::from_axis_angle(upwards(1), atan2(direction.x, direction.z));
}

inline Vector3 facing_of(const Quaternion& rotation) { return normalized(level(rotate(rotation, {0, 0, 1}))); }

}  // namespace pawl::walking
