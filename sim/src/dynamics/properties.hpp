// What stays the same about a body while it moves. Copies of a world share it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "dynamics/free_rotation.hpp"
#include "geometry/core.hpp"
#include "pawl/sim/body.hpp"
#include "pawl/sim/fields.hpp"

namespace pawl {

/// The part that is saved, in SI units.
struct Traits {
  std::string name{};
  BodyType type = BodyType::dynamic;
  Shape shape{};
  Material material = Material::none;
  /// 0 unless the body is dynamic.
  Scaled mass{};
  Vector3 centre_of_mass{};
  Fixed friction{};
  Fixed restitution{};
  Fixed linear_damping{};
  Fixed angular_damping{};
  bool fixed_rotation = false;

  void fields(Fields& field);
};

/// Throws DefinitionError if the density or mass cannot be used.
Traits traits_of(const BodyDef& definition);
BodyDef definition_of(const Traits& traits);

/// The traits and what follows from them. A body's own axes are its principal axes.
struct Properties {
  Core core{};
  /// The furthest that the surface, and the core, lie from the centre of mass.
  Fixed reach{};
  Fixed core_reach{};
  Fixed skin{};
  /// Anchors are shares of 2 to this power, in metres.
  int anchor_exponent = 0;
  Fixed friction_root{};
  /// What damping leaves of a velocity after half a step.
  Fixed linear_kept{};
  Fixed angular_kept{};
  /// The inverse is 0 where nothing can turn the body.
  Vector3 gyration{};
  Vector3 inverse_gyration{};
  Rotor rotor{};
  Traits traits{};
  std::uint64_t hash = 0;

  [[nodiscard]] bool is_dynamic() const { return traits.type == BodyType::dynamic; }
};

/// Throws DefinitionError for traits outside the stated range.
std::shared_ptr<const Properties> make_properties(Traits traits, std::uint32_t tick_rate);

}  // namespace pawl
