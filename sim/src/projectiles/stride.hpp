// A projectile's equation is linear, and so is any integrator's step on it. The step is therefore taken once for a
// unit velocity and once for a unit pull, and then serves every axis of every projectile with that drag.
#pragma once

#include <array>
#include <optional>

#include "pawl/sim/integrator.hpp"
#include "pawl/sim/vector.hpp"

namespace pawl::flight {

/// One step of x' = v, v' = pull - drag * v.
class Stride {
 public:
  Stride(Integrator integrator, Fixed drag, TimeStep step)
      : of_velocity_(response(integrator, drag, step, unit, 0)), of_pull_(response(integrator, drag, step, 0, unit)) {}

  [[nodiscard]] Vector3 travel(const Vector3& velocity, const Vector3& pull) const { return mix(0, velocity, pull); }
  [[nodiscard]] Vector3 end_velocity(const Vector3& velocity, const Vector3& pull) const {
    return mix(1, velocity, pull);
  }

 private:
  /// A position and a velocity.
  using State = std::array<Fixed, 2>;

  /// The unit is large, so that the responses are as fine as a TimeStep.
  static constexpr int unit_bits = 14;
  static constexpr Fixed unit = 1 << unit_bits;

  static State response(Integrator integrator, Fixed drag, TimeStep step, Fixed velocity, Fixed pull) {
    const auto rates = [&](Fixed /*time*/, const State& y) { return State{y[1], pull - drag * y[1]}; };
    return integrate(integrator, rates, 0, State{0, velocity}, step);
  }

  [[nodiscard]] Vector3 mix(std::size_t part, const Vector3& velocity, const Vector3& pull) const {
    const auto along = [&](Fixed Vector3::* axis) {
      const detail::Wide sum =
          detail::product(of_velocity_[part], velocity.*axis) + detail::product(of_pull_[part], pull.*axis);
      return Fixed::from_raw(detail::round_shift(sum, Fixed::fraction_bits + unit_bits));
    };
    return {along(&Vector3::x), along(&Vector3::y), along(&Vector3::z)};
  }

  State of_velocity_;
  State of_pull_;
};

/// The strides of a whole tick that were needed lately.
class Strides {
 public:
  explicit Strides(std::uint32_t tick_rate) : tick_(1, tick_rate) {}

  /// Valid until the next call.
  const Stride& of(Integrator integrator, Fixed drag) {
    // Fibonacci hashing.
    const std::uint64_t mixed = static_cast<std::uint64_t>(drag.raw()) * 0x9e37'79b9'7f4a'7c15U;
    Entry& entry = entries_[static_cast<std::size_t>(integrator)][static_cast<std::size_t>(mixed >> (64 - place_bits))];
    if (!entry.stride || entry.drag != drag) {
      entry = {drag, Stride(integrator, drag, tick_)};
    }
    return *entry.stride;
  }

 private:
  static constexpr int place_bits = 4;

  struct Entry {
    Fixed drag{};
    std::optional<Stride> stride{};
  };

  TimeStep tick_;
  std::array<std::array<Entry, 1 << place_bits>, static_cast<std::size_t>(Integrator::rk4) + 1> entries_{};
};

}  // namespace pawl::flight
