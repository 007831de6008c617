// What stays the same about a body while it moves. Like bodies share it, and so do copies of a world.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "dynamics/free_rotation.hpp"
#include "geometry/geometry.hpp"
#include "numbers/factor.hpp"
#include "pawl/sim/body.hpp"
#include "pawl/sim/fields.hpp"

namespace pawl {

/// A definition less its motion and its shape: those are saved apart, and stand here at their defaults.
struct Traits : BodyDef {
  Traits() = default;
  explicit Traits(const BodyDef& definition);

  void fields(Fields& field);
};

/// What tells like bodies apart.
struct Label {
  std::string name{};
  std::uint64_t user_id = 0;
  std::uint64_t hash = 0;
};

/// How a jointed body turns in the substeps. TurningBlock explains each part.
struct Gyroscope {
  std::array<bool, 3> follows{};
  std::array<bool, 3> takes_next{};
  Vector3 coefficients{};
};

/// The traits, less the label, and what follows from them.
struct Properties {
  std::shared_ptr<const Geometry> geometry{};
  /// In the shape's frame.
  Vector3 centre_of_mass{};
  /// The furthest that the surface lies from the centre of mass, or a little more.
  Fixed reach{};
  /// How far a turn of one radian about each principal axis moves the core; 0 if that leaves it as it was.
  Vector3 swing_radii{};
  /// How far it moves the surface, where that differs for a cylinder or cone.
  Fixed rim_radius{};
  /// That of a lone sphere or capsule, whose contacts are anchored on its core.
  Fixed radius{};
  Fixed skin{};
  /// Anchors are shares of 2 to this power, in metres.
  int anchor_exponent = 0;
  /// The principal axes are not the shape's own.
  bool skewed = false;
  /// Some axes are locked, and the solver must be told.
  bool restrained = false;
  /// It has a surface velocity.
  bool conveys = false;
  /// 0 unless the body is dynamic.
  Scaled mass{};
  Fixed friction_root{};
  /// What damping leaves of a velocity after half a step.
  Fixed linear_kept{};
  Fixed angular_kept{};
  /// Both are 0 if nothing can turn the body.
  Vector3 gyration{};
  Vector3 inverse_gyration{};
  /// From a moment, as a Q30 share of the anchor range, to its coefficient on each part of the solver's spin.
  std::array<Factor, 3> leverage{};
  Rotor rotor{};
  Gyroscope gyroscope{};
  Traits traits{};
  std::uint64_t hash = 0;

  [[nodiscard]] bool is_dynamic() const { return traits.type == BodyType::dynamic; }

  /// From the rotation of the shape to that of its principal axes, and back.
  [[nodiscard]] Quaternion to_principal(const Quaternion& rotation) const {
    return skewed ? rotation * geometry->principal.rotation : rotation;
  }
  [[nodiscard]] Quaternion from_principal(const Quaternion& rotation) const {
    return skewed ? rotation * inverse(geometry->principal.rotation) : rotation;
  }

  /// Where the shape is, for a centre of mass at `position`.
  [[nodiscard]] Placement frame_at(const Vector3& position, const Quaternion& rotation) const {
    const Axes axes = axes_of(rotation);
    return {centre_of_mass == Vector3{} ? position : position - axes.to_world(centre_of_mass), axes};
  }
};

/// Both throw DefinitionError for a body outside the stated range. A body with no name and no user id has no label.
std::shared_ptr<const Label> make_label(const Traits& traits);
std::shared_ptr<const Properties> make_properties(Traits traits, std::shared_ptr<const Geometry> geometry,
                                                  std::uint32_t tick_rate);

/// Remembers properties for as long as a body uses them, so that a pile of like bodies keeps few in the processor's
/// cache. It is not state.
class PropertiesCache {
 public:
  /// Throws DefinitionError.
  std::shared_ptr<const Properties> get(Traits traits, std::shared_ptr<const Geometry> geometry,
                                        std::uint32_t tick_rate);

 private:
  WeakCache<Properties> known_;
};

}  // namespace pawl
