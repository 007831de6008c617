#pragma once

#include <array>

#include "dynamics/properties.hpp"

namespace pawl {

constexpr Vector3 without(const Vector3& vector, AxisSet axes) {
  return {axes.x ? 0 : vector.x, axes.y ? 0 : vector.y, axes.z ? 0 : vector.z};
}

/// A body's axis locks, at one rotation. A lock removes as little energy as it can, as a real bearing does.
class Restraint {
 public:
  /// `axes` are the principal ones.
  Restraint(const Properties& properties, const Axes& axes) : properties_(&properties) {
    for (int axis = 0; axis < 3 && properties.traits.lock_rotation != AxisSet{}; ++axis) {
      const Vector3 free = without(along(axis, 1), properties.traits.lock_rotation);
      if (free != Vector3{}) {
        const Vector3 scaled = normalized(each_times(axes.to_local(free), properties.gyration));
        free_spins_[free_spins_[0] == Vector3{} ? 0 : 1] =
            normalized(scaled - free_spins_[0] * dot(scaled, free_spins_[0]));
      }
    }
  }

  [[nodiscard]] Vector3 velocity(const Vector3& wanted) const {
    return without(wanted, properties_->traits.lock_position);
  }

  /// For a spin along the principal axes, times the radii of gyration: there, length is energy.
  [[nodiscard]] Vector3 scaled_spin(const Vector3& wanted) const {
    if (properties_->traits.lock_rotation == AxisSet{}) {
      return wanted;
    }
    return free_spins_[0] * dot(wanted, free_spins_[0]) + free_spins_[1] * dot(wanted, free_spins_[1]);
  }

  [[nodiscard]] Vector3 spin(const Vector3& wanted) const {
    return each_times(scaled_spin(each_times(wanted, properties_->gyration)), properties_->inverse_gyration);
  }

 private:
  const Properties* properties_;
  /// Orthonormal, or zero.
  std::array<Vector3, 2> free_spins_{};
};

}  // namespace pawl
