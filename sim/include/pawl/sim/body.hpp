// What a body is made from. Units are metres, kilograms, seconds and radians; y is up.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "pawl/sim/error.hpp"
#include "pawl/sim/scaled.hpp"
#include "pawl/sim/shape.hpp"

namespace pawl {

/// Names one body for good: it is never valid again once the body is gone. The default names none.
struct BodyId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(BodyId, BodyId) = default;
};

enum class BodyType : std::uint8_t {
  dynamic,    ///< Moved by forces and contacts.
  kinematic,  ///< Moves at the velocity that it is given, and nothing stops it.
  immovable,  ///< Never moves: "static" in scenes.
};

/// Sets a body's look and its default density.
enum class Material : std::uint8_t { none, metal, marble, glass, brick, wood, styrofoam };

struct BodyDef {
  std::string name{};
  BodyType type = BodyType::dynamic;
  Shape shape{};
  Vector3 position{};
  Quaternion rotation{};
  /// Of and about the centre of mass, in world axes.
  Vector3 velocity{};
  Vector3 angular_velocity{};
  Material material = Material::none;
  /// Either overrides the material's density, which is 1000 with no material. Give at most one.
  std::optional<Scaled> density{};
  std::optional<Scaled> mass{};
  /// In the body's frame. The inertia about it stays that of the shape.
  std::optional<Vector3> centre_of_mass{};
  /// A pair uses the geometric mean.
  Fixed friction = 0.6_fx;
  /// A pair uses the larger. Nothing bounces below 1 m/s.
  Fixed restitution{};
  /// Per second: v' = -k v.
  Fixed linear_damping{};
  Fixed angular_damping{};
  /// No contact or torque turns the body.
  bool fixed_rotation = false;
};

/// A definition is outside the stated range.
class DefinitionError : public InputError {
 public:
  DefinitionError(const char* key, const std::string& cause) : InputError(key + (" " + cause)), key_(key) {}

  /// The member at fault, which is also its key in a scene: "position", "size", "radius". The message starts with it.
  [[nodiscard]] const char* key() const { return key_; }

 private:
  const char* key_;
};

}  // namespace pawl
