#include "world/contact_force.hpp"

#include "joints/joint_parts.hpp"
#include "tuning.hpp"
#include "water/inertia.hpp"
#include "world/access.hpp"

namespace pawl {

ContactForce force_of(const World& world, const Contact& contact) {
  const WorldState& state = state_of(world);
  const auto mass_of = [&](std::uint32_t index) {
    return state.properties_of(index).mass * inertia_scale_of(world, index);
  };
  const Scaled mass = pair_masses(mass_of(contact.first), mass_of(contact.second)).reduced;
  const auto newtons = [&](std::int64_t impulse) {
    return mass *
           Scaled::from_parts(impulse * state.definition.tick_rate * tuning::substeps, -int{contact.fraction_bits});
  };
  std::int64_t total = 0;
  for (const ContactPoint& point : contact.used()) {
    total += point.impulse;
  }
  const Scaled pressure = newtons(total);
  const Vector3 up = -normalized(state.definition.gravity);
  const auto& [x, y, z] = contact.friction;
  return {pressure,
          pressure * dot(expanded(contact.normal), up) + newtons(x) * up.x + newtons(y) * up.y + newtons(z) * up.z};
}

}  // namespace pawl
