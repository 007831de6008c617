#include "dynamics/properties.hpp"

#include <array>
#include <utility>

#include "geometry/describe.hpp"
#include "joints/joint_tuning.hpp"
#include "numbers/compact.hpp"
#include "solver/blocks.hpp"
#include "state/hashing.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// In the order of Material, in kilograms a cubic metre.
constexpr std::array densities{1000, 4000, 2800, 2500, 2000, 700, 200};

constexpr const char* mass_range = "from 0.0001 to 100000000000 kg";

bool is_usable_mass(Scaled mass) {
  // A decimal that meets a limit exactly may round to either side of it.
  constexpr Fixed rounding = 1.00001_fx;
  return mass * limits::bodies_to_a_kilogram * rounding >= 1 && mass <= Scaled(limits::heaviest) * rounding;
}

void check(const Traits& traits) {
  if (traits.type > BodyType::immovable) {
    throw DefinitionError("type", "is unknown");
  }
  if (static_cast<std::size_t>(traits.material) >= densities.size()) {
    throw DefinitionError("material", "is unknown");
  }
  if (traits.mass && traits.density) {
    throw DefinitionError("mass", "and density are both given; each follows from the other");
  }
  if (traits.mass && !is_usable_mass(*traits.mass)) {
    throw DefinitionError("mass", std::string("must be ") + mass_range);
  }
  if (traits.density && *traits.density <= 0) {
    throw DefinitionError("density", "must be more than 0");
  }
  check_between("friction", traits.friction, 0, limits::friction);
  check_between("surface_velocity", length(traits.surface_velocity), 0, limits::speed);
  check_between("restitution", traits.restitution, 0, 1);
  check_between("rolling_resistance", traits.rolling_resistance, 0, 1);
  check_between("linear_damping", traits.linear_damping, 0, limits::damping);
  check_between("angular_damping", traits.angular_damping, 0, limits::damping);
  check_between("gravity_scale", traits.gravity_scale, -limits::gravity_scale, limits::gravity_scale);
}

void check_fit(const Traits& traits, const Geometry& geometry) {
  const bool dynamic = traits.type == BodyType::dynamic;
  if (dynamic && !geometry.facets.empty()) {
    throw DefinitionError(
        "shape", "is a mesh or height field, which only a static or kinematic body can have; use a hull or a compound");
  }
  check_size(geometry, traits.type == BodyType::immovable ? limits::largest_static_body : limits::largest_moving_body);
  // For a kinematic body it is only the pivot, which may lie outside.
  const Core& envelope = geometry.envelope;
  if (traits.centre_of_mass && largest_of(abs(*traits.centre_of_mass - envelope.centre) - envelope.half_size) >
                                   (dynamic ? envelope.radius : limits::largest_static_body)) {
    throw DefinitionError("centre_of_mass",
                          dynamic ? "must lie within the shape's bounding box" : "is too far from the shape");
  }
}

Fixed root_of(Scaled square) {
  // The Q64 square needs more than 64 bits, so its power of two is shared between the factors.
  constexpr int first_share = 30;
  const int rest = square.exponent() + 2 * Fixed::fraction_bits - first_share;
  return Fixed::from_raw(detail::square_root(detail::product(
      detail::scale(square.mantissa(), first_share + std::min(rest, 0)), detail::scale(1, std::max(rest, 0)))));
}

// With f where the carrier follows and w for the spin, I_1 w_1' = (f_3 I_2 - f_2 I_3) w_2 w_3. The part that is taken
// as a spin and not as an angle is the one with the larger radius, which keeps the coefficient under 6.
Gyroscope gyroscope_of(const Vector3& gyration, const Vector3& inverse) {
  Gyroscope made;
  const auto follows = [&made](int axis) -> bool& { return made.follows[static_cast<std::size_t>(axis)]; };
  for (int axis = 0; axis < 3; ++axis) {
    const Fixed next = gyration[next_axis(axis)];
    const Fixed last = gyration[next_axis(next_axis(axis))];
    follows(axis) = (abs(next - last) * inverse[axis]) * ((next + last) * inverse[axis]) > tuning::symmetry;
  }
  if (std::ranges::count(made.follows, true) < 2) {
    return {};
  }
  for (int axis = 0; axis < 3; ++axis) {
    const int next = next_axis(axis);
    const int last = next_axis(next);
    const auto moment = [&](int own, int other) {
      const Fixed ratio = gyration[own] * inverse[axis];
      return follows(other) ? ratio * ratio : 0;
    };
    const bool takes_next = made.takes_next[static_cast<std::size_t>(axis)] = gyration[next] >= gyration[last];
    const Fixed euler = follows(axis) ? std::clamp<Fixed>(moment(next, last) - moment(last, next), -2, 2) : 0;
    made.coefficients[axis] = 2 * euler * (gyration[axis] * inverse[takes_next ? next : last]);
  }
  return made;
}

void derive_mass(Properties& made) {
  const Traits& traits = made.traits;
  const Geometry& geometry = *made.geometry;
  const Scaled density = traits.density.value_or(densities[static_cast<std::size_t>(traits.material)]);
  made.mass = traits.mass.value_or(density * geometry.solid.volume);
  if (!is_usable_mass(made.mass)) {
    throw DefinitionError(traits.density ? "density" : "shape",
                          "gives a mass of " + to_string(made.mass) + " kg, which must be " + mass_range);
  }
  const bool turns = traits.lock_rotation != all_axes;
  made.restrained = traits.lock_position != AxisSet{} || (turns && traits.lock_rotation != AxisSet{});
  if (turns) {
    const ScaledVector3& squares = geometry.principal.squared_gyration;
    made.skewed = geometry.principal.rotation != Quaternion{};
    made.gyration = {root_of(squares.x), root_of(squares.y), root_of(squares.z)};
    made.inverse_gyration = {1 / made.gyration.x, 1 / made.gyration.y, 1 / made.gyration.z};
    // A lock takes up the gyroscopic torque.
    if (traits.lock_rotation == AxisSet{}) {
      made.rotor = Rotor(squares);
      made.gyroscope = gyroscope_of(made.gyration, made.inverse_gyration);
    }
  }
}

void derive_extent(Properties& made) {
  const Geometry& geometry = *made.geometry;
  const Core& envelope = geometry.envelope;
  const Vector3 far = envelope.half_size + abs(made.centre_of_mass - envelope.centre);
  made.radius = envelope.radius;
  made.reach = length(far) + envelope.radius;
  made.anchor_exponent = detail::bits_of(made.reach.raw()) - Fixed::fraction_bits;
  for (int axis = 0; axis < 3; ++axis) {
    made.leverage[static_cast<std::size_t>(axis)] = factor_of(
        made.inverse_gyration[axis], made.anchor_exponent + coefficient_bits - compact_bits, largest_coefficient);
  }
  made.swing_radii = made.skewed
                         ? splat(length(far))
                         : Vector3{length({0, far.y, far.z}), length({far.x, 0, far.z}), length({far.x, far.y, 0})};
  if (envelope.kind == Core::Kind::frustum && made.centre_of_mass.x == 0 && made.centre_of_mass.z == 0) {
    made.swing_radii.y = 0;
    made.rim_radius = envelope.half_size.x;
  }
  // A surface has no thickness, so whatever touches it sets the tolerances.
  made.skin = geometry.facets.empty() ? std::clamp(geometry.thickness * tuning::skin_per_thickness,
                                                   tuning::thinnest_skin, tuning::thickest_skin)
                                      : tuning::thickest_skin;
}

}  // namespace

Traits::Traits(const BodyDef& definition) : BodyDef(definition) {
  shape = {};
  position = velocity = angular_velocity = {};
  rotation = {};
}

void Traits::fields(Fields& field) {
  field("name", name);
  field("type", type);
  field("material", material);
  field("density", density);
  field("mass", mass);
  field("centre_of_mass", centre_of_mass);
  field("friction", friction);
  field("restitution", restitution);
  field("linear_damping", linear_damping);
  field("angular_damping", angular_damping);
  field("rolling_resistance", rolling_resistance);
  field("surface_velocity", surface_velocity);
  field("gravity_scale", gravity_scale);
  field("lock_position", lock_position);
  field("lock_rotation", lock_rotation);
  field("layers", layers);
  field("mask", mask);
  field("sensor", sensor);
  field("one_way", one_way);
  field("user_id", user_id);
}

std::shared_ptr<const Label> make_label(const Traits& traits) {
  if (traits.name.size() > limits::name_bytes) {
    throw DefinitionError("name", "is longer than " + std::to_string(limits::name_bytes) + " bytes");
  }
  if (traits.name.empty() && traits.user_id == 0) {
    return nullptr;
  }
  const std::uint64_t hash = hash_words({hash_bytes(traits.name.data(), traits.name.size()), traits.user_id});
  return std::make_shared<const Label>(Label{traits.name, traits.user_id, hash});
}

std::shared_ptr<const Properties> make_properties(Traits traits, std::shared_ptr<const Geometry> geometry,
                                                  std::uint32_t tick_rate) {
  check(traits);
  check_fit(traits, *geometry);
  Properties made{.geometry = std::move(geometry), .traits = std::move(traits)};
  made.hash = hash_words({hash_fields(made.traits), made.geometry->hash});
  made.centre_of_mass = made.traits.centre_of_mass.value_or(made.geometry->solid.centroid);
  made.conveys = made.traits.surface_velocity != Vector3{};
  made.friction_root = sqrt(made.traits.friction);
  const auto kept = [&](Fixed damping) {
    return made.is_dynamic() && damping > 0 ? exp(-damping / (2 * tick_rate)) : 1;
  };
  made.linear_kept = kept(made.traits.linear_damping);
  made.angular_kept = kept(made.traits.angular_damping);
  if (made.is_dynamic()) {
    derive_mass(made);
  }
  derive_extent(made);
  return std::make_shared<const Properties>(std::move(made));
}

std::shared_ptr<const Properties> PropertiesCache::get(Traits traits, std::shared_ptr<const Geometry> geometry,
                                                       std::uint32_t tick_rate) {
  traits.name.clear();
  traits.user_id = 0;
  const Bytes packed = pack(traits);
  const std::uint64_t hash = hash_words({hash_bytes(packed.data(), packed.size()), geometry->hash, tick_rate});
  if (auto known = known_.find(hash); known && known->geometry == geometry && pack(known->traits) == packed) {
    return known;
  }
  auto made = make_properties(std::move(traits), std::move(geometry), tick_rate);
  known_.add(hash, made);
  return made;
}

}  // namespace pawl
