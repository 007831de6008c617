#pragma once

#include "numbers/algebra.hpp"
#include "pawl/sim/scaled.hpp"

namespace pawl {

/// How a body turns when nothing acts on it.
///
/// The kinetic energy is split into three parts, each of whose motions is an exact rotation (Touma and Wisdom, 1994;
/// McLachlan, 1993). With I the middle moment of inertia:
///
///     L^2 / 2I  +  L_a^2 (1/I_a - 1/I) / 2  +  L_c^2 (1/I_c - 1/I) / 2
///
/// The first turns the body about its angular momentum L, and the others about its axes a and c. Every part keeps L,
/// the energy never drifts, and a body with two equal moments moves exactly, however thin it is.
class Rotor {
 public:
  /// Of a body with three equal moments.
  Rotor() = default;
  explicit Rotor(const ScaledVector3& moments);

  /// Whether the moments are equal, so that a spin never changes.
  [[nodiscard]] bool is_even() const { return least_.own == 0 && most_.own == 0; }

  /// Advances a spin along the body's own axes, and returns the turn made, also in those axes.
  Quaternion advance(Vector3& spin, Fixed seconds) const;

 private:
  struct AxisPart {
    int axis = 0;
    /// 1 - I_axis / I, and that times each ratio of the other two moments. The triangle inequality bounds all by 1.
    Fixed own{};
    Fixed into_next{};
    Fixed into_last{};

    void apply(Quaternion& turn, Vector3& spin, Fixed seconds) const;
  };

  Vector3 relative_moments_{1, 1, 1};
  AxisPart least_;
  AxisPart most_;
};

}  // namespace pawl
