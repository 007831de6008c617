#include "dynamics/properties.hpp"

#include <array>
#include <utility>

#include "geometry/describe.hpp"
#include "numbers/wide.hpp"
#include "state/hashing.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// In the order of Material, in kilograms a cubic metre.
constexpr std::array densities{1000, 4000, 2800, 2500, 2000, 700, 200};

void check_kinds(const Traits& traits) {
  if (traits.type > BodyType::immovable) {
    throw DefinitionError("type", "is unknown");
  }
  if (static_cast<std::size_t>(traits.material) >= densities.size()) {
    throw DefinitionError("material", "is unknown");
  }
  check_shape(traits.shape,
              traits.type == BodyType::immovable ? limits::largest_static_body : limits::largest_moving_body);
}

bool is_usable_mass(Scaled mass) {
  // A decimal that meets a limit exactly may round to either side of it.
  constexpr Fixed rounding = 1.00001_fx;
  return mass * limits::bodies_to_a_kilogram * rounding >= 1 && mass <= Scaled(limits::heaviest) * rounding;
}

constexpr const char* mass_range = "from 0.0001 to 100000000000 kg";

void check_between(const char* key, Fixed value, Fixed most) {
  if (value < 0 || value > most) {
    throw DefinitionError(key, "must be from 0 to " + brief(most) + ", not " + brief(value));
  }
}

void check(const Traits& traits) {
  check_kinds(traits);
  if (traits.name.size() > limits::name_bytes) {
    throw DefinitionError("name", "is longer than " + std::to_string(limits::name_bytes) + " bytes");
  }
  if (traits.type == BodyType::dynamic ? !is_usable_mass(traits.mass) : traits.mass != 0) {
    throw DefinitionError("mass", std::string("must be ") + mass_range);
  }
  if (largest_of(abs(traits.centre_of_mass) - half(size_of(traits.shape))) > 0) {
    throw DefinitionError("centre_of_mass", "must lie within the shape's bounding box");
  }
  check_between("friction", traits.friction, limits::friction);
  check_between("restitution", traits.restitution, 1);
  check_between("linear_damping", traits.linear_damping, limits::damping);
  check_between("angular_damping", traits.angular_damping, limits::damping);
}

Fixed root_of(Scaled square) {
  // The Q64 square needs more than 64 bits, so its power of two is shared between the factors.
  constexpr int first_share = 30;
  const int rest = square.exponent() + 2 * Fixed::fraction_bits - first_share;
  return Fixed::from_raw(detail::square_root(detail::product(
      detail::scale(square.mantissa(), first_share + std::min(rest, 0)), detail::scale(1, std::max(rest, 0)))));
}

}  // namespace

void Traits::fields(Fields& field) {
  field("name", name);
  field("type", type);
  field("shape", shape);
  field("material", material);
  field("mass", mass);
  field("centre_of_mass", centre_of_mass);
  field("friction", friction);
  field("restitution", restitution);
  field("linear_damping", linear_damping);
  field("angular_damping", angular_damping);
  field("fixed_rotation", fixed_rotation);
}

Traits traits_of(const BodyDef& definition) {
  Traits traits{.name = definition.name,
                .type = definition.type,
                .shape = definition.shape,
                .material = definition.material,
                .centre_of_mass = definition.centre_of_mass.value_or(Vector3{}),
                .friction = definition.friction,
                .restitution = definition.restitution,
                .linear_damping = definition.linear_damping,
                .angular_damping = definition.angular_damping,
                .fixed_rotation = definition.fixed_rotation};
  check_kinds(traits);
  if (definition.mass && definition.density) {
    throw DefinitionError("mass", "and density are both given; each follows from the other");
  }
  if (definition.mass && !is_usable_mass(*definition.mass)) {
    throw DefinitionError("mass", std::string("must be ") + mass_range);
  }
  const Scaled density = definition.density.value_or(densities[static_cast<std::size_t>(traits.material)]);
  if (density <= 0) {
    throw DefinitionError("density", "must be more than 0");
  }
  if (traits.type == BodyType::dynamic) {
    traits.mass = definition.mass.value_or(density * solid_of(traits.shape).volume);
    if (!is_usable_mass(traits.mass)) {
      throw DefinitionError(definition.density ? "density" : "shape",
                            "gives a mass of " + to_string(traits.mass) + " kg, which must be " + mass_range);
    }
  }
  return traits;
}

BodyDef definition_of(const Traits& traits) {
  return {.name = traits.name,
          .type = traits.type,
          .shape = traits.shape,
          .material = traits.material,
          .mass = traits.type == BodyType::dynamic ? std::optional(traits.mass) : std::nullopt,
          .centre_of_mass = traits.centre_of_mass,
          .friction = traits.friction,
          .restitution = traits.restitution,
          .linear_damping = traits.linear_damping,
          .angular_damping = traits.angular_damping,
          .fixed_rotation = traits.fixed_rotation};
}

std::shared_ptr<const Properties> make_properties(Traits traits, std::uint32_t tick_rate) {
  check(traits);
  Properties made{.core = core_of(traits.shape), .traits = std::move(traits)};
  made.hash = hash_fields(made.traits);
  made.core_reach = length(made.core.half_size + abs(made.traits.centre_of_mass));
  made.reach = made.core_reach + made.core.radius;
  made.skin = std::clamp(smallest_of(size_of(made.traits.shape)) * tuning::skin_per_thickness, tuning::thinnest_skin,
                         tuning::thickest_skin);
  made.anchor_exponent = detail::bits_of(made.reach.raw()) - Fixed::fraction_bits;
  made.friction_root = sqrt(made.traits.friction);
  const auto kept = [&](Fixed damping) {
    return made.is_dynamic() && damping > 0 ? exp(-damping / (2 * tick_rate)) : 1;
  };
  made.linear_kept = kept(made.traits.linear_damping);
  made.angular_kept = kept(made.traits.angular_damping);
  if (made.is_dynamic() && !made.traits.fixed_rotation) {
    const ScaledVector3 squares = solid_of(made.traits.shape).squared_gyration;
    made.gyration = {root_of(squares.x), root_of(squares.y), root_of(squares.z)};
    made.inverse_gyration = {1 / made.gyration.x, 1 / made.gyration.y, 1 / made.gyration.z};
    made.rotor = Rotor(squares);
  }
  return std::make_shared<const Properties>(std::move(made));
}

}  // namespace pawl
