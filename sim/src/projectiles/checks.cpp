#include "projectiles/checks.hpp"

#include "geometry/describe.hpp"
#include "projectiles/projectiles_tuning.hpp"
#include "world/state.hpp"

namespace pawl::flight {

void check_range(const char* key, Fixed value, Fixed least, Fixed most) {
  if (value < least || value > most) {
    throw DefinitionError(key, "must be from " + brief(least) + " to " + brief(most) + ", not " + brief(value));
  }
}

void check_place(const char* key, const Vector3& position) {
  if (!is_in_range(position)) {
    throw DefinitionError(key, "must be within " + brief(limits::position) + " m of the origin on each axis");
  }
}

void check_speed(const char* key, const Vector3& velocity) {
  if (length(velocity) > limits::speed + speed_rounding) {
    throw DefinitionError(key, "must be at most " + brief(limits::speed) + " m/s");
  }
}

void check_sphere(Fixed radius, Scaled mass) {
  check_range("radius", radius, limits::smallest_sphere, limits::largest_sphere);
  // One more, since a decimal that meets the limit exactly may round to either side of it.
  if (mass * (limits::spheres_to_a_kilogram + 1) < 1 || mass > limits::heaviest_sphere) {
    throw DefinitionError("mass", "must be from 0.000000001 to " + std::to_string(limits::heaviest_sphere) + " kg");
  }
}

void check_name(const std::string& name) {
  if (name.size() > limits::name_bytes) {
    throw DefinitionError("name", "is longer than " + std::to_string(limits::name_bytes) + " bytes");
  }
}

}  // namespace pawl::flight
