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

inline constexpr std::uint32_t all_layers = 0xffff'ffffU;

/// A choice among the world's axes.
struct AxisSet {
  bool x = false;
  bool y = false;
  bool z = false;

  friend constexpr bool operator==(AxisSet, AxisSet) = default;
};

inline constexpr AxisSet all_axes{true, true, true};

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
  /// Rolling is resisted by a torque of this, times the load, times half the thinner body's thickness.
  /// A pair uses the larger.
  Fixed rolling_resistance{};
  /// Friction treats the surface as moving so, like a conveyor belt. Only the part along a face acts on it.
  Vector3 surface_velocity{};
  Fixed gravity_scale = 1;
  /// A dynamic body never moves along, or turns about, these axes.
  AxisSet lock_position{};
  AxisSet lock_rotation{};
  /// One bit for each layer. Two bodies meet only if each is on a layer of the other's mask.
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;
  /// It stops nothing, and reports the dynamic and kinematic bodies that enter and leave it.
  bool sensor = false;
  /// It stops only what comes from above, where above is its own +y.
  bool one_way = false;
  /// Yours to use. It is saved and hashed.
  std::uint64_t user_id = 0;
};

/// A definition is outside the stated range.
class DefinitionError : public InputError {
 public:
  DefinitionError(const char* key, const std::string& cause) : InputError(key + (" " + cause)), key_(key) {}

  /// The member at fault, which is also its key in a scene: "position", "size", "radius". The message starts with it.
  [[nodiscard]] const char* key() const { return key_; }

  /// The part at fault, if the shape is a compound.
  std::optional<std::size_t> part;

 private:
  const char* key_;
};

}  // namespace pawl
