#include "world/impulses.hpp"

#include "dynamics/restraint.hpp"
#include "world/residence.hpp"

namespace pawl {
namespace {

Scaled dot(const ScaledVector3& a, const Vector3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Scaled size_of(Scaled value) { return value < 0 ? -value : value; }

/// Keeps the direction of a vector that is too long for Fixed.
Vector3 narrowed(const ScaledVector3& vector) {
  constexpr int most = 1'000'000'000;
  const Scaled largest = std::max({size_of(vector.x), size_of(vector.y), size_of(vector.z)});
  const Scaled factor = largest > most ? most / largest : 1;
  return {(vector.x * factor).to_fixed(), (vector.y * factor).to_fixed(), (vector.z * factor).to_fixed()};
}

/// What the load does in `seconds`. It is divided by the mass only at the end, so no size of body loses digits.
Push effect_of(const Load& load, Scaled seconds, const AwakeBody& body, const Properties& properties) {
  const auto& [x, y, z] = load.linear;
  const Vector3 arm = load.point ? *load.point - body.motion.position : Vector3{};
  const ScaledVector3 moment{load.moment.x + (z * arm.y - y * arm.z), load.moment.y + (x * arm.z - z * arm.x),
                             load.moment.z + (y * arm.x - x * arm.y)};
  const Scaled factor = seconds / properties.mass;
  const Axes axes = axes_of(properties.to_principal(body.motion.rotation));
  const auto spin = [&](int axis) {
    const Scaled inverse = properties.inverse_gyration[axis];
    return dot(moment, axes[axis]) * factor * inverse * inverse;
  };
  Push effect{.index = body.index,
              .velocity = narrowed({x * factor, y * factor, z * factor}),
              .spin = narrowed({spin(0), spin(1), spin(2)})};
  if (properties.restrained) {
    const Restraint restraint(properties, axes);
    effect = {body.index, restraint.velocity(effect.velocity), restraint.spin(effect.spin)};
  }
  return effect;
}

}  // namespace

void apply_impulse(WorldState& state, std::uint32_t index, const Load& impulse) {
  const Properties& properties = state.properties_of(index);
  if (properties.is_dynamic()) {
    AwakeBody& body = wake_body(state, index);
    const Push effect = effect_of(impulse, 1, body, properties);
    body.motion.velocity += effect.velocity;
    body.motion.angular_velocity += rotate(properties.to_principal(body.motion.rotation), effect.spin);
    limit_speeds(body.motion, properties);
  }
}

void apply_force(WorldState& state, std::uint32_t index, const Load& force) {
  const Properties& properties = state.properties_of(index);
  if (properties.is_dynamic()) {
    const AwakeBody& body = wake_body(state, index);
    state.pushes.push_back(effect_of(force, Scaled(1) / std::int64_t{state.definition.tick_rate}, body, properties));
  }
}

}  // namespace pawl
