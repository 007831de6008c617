// A body as one step sees it. Nothing here outlives the step.
#pragma once

#include <cstdint>

#include "collision/manifold.hpp"
#include "dynamics/properties.hpp"

namespace pawl {

/// Every awake body, in order, and then the resting ones near them.
struct Participant {
  const Properties* properties = nullptr;
  std::uint32_t index = 0;
  /// Dynamic and awake, or dynamic and asleep.
  bool dynamic = false;
  bool asleep = false;
  /// Of the centre of mass, and of the shape.
  Vector3 position{};
  Vector3 origin{};
  Axes axes{};
  Bounds bounds{};
  Vector3 velocity{};
  /// The angular velocity along the body's own axes.
  Vector3 spin{};
  /// What gravity and forces add to those over the step.
  Vector3 velocity_gain{};
  Vector3 spin_gain{};
  /// How far the centre moves, and how far turning moves the core: expected until the solver has run, then actual.
  Vector3 travel{};
  Fixed sweep{};
  Fixed skin{};

  [[nodiscard]] PlacedCore placed() const { return {properties->core, origin, axes}; }

  [[nodiscard]] bool is_moving() const { return velocity != Vector3{} || spin != Vector3{}; }

  void set_travel(const Vector3& mean_velocity, const Vector3& mean_spin, Fixed seconds) {
    travel = mean_velocity * seconds;
    // However far a body turns, no point moves more than across it.
    sweep = std::min<Fixed>(length_bound(mean_spin) * seconds, 2) * properties->core_reach;
  }
};

inline Vector3 damped(const Vector3& velocity, Fixed kept) { return kept == 1 ? velocity : velocity * kept; }

/// A bound on how far any point of one moves against the other.
inline Fixed relative_travel(const Participant& a, const Participant& b) {
  return length_bound(a.travel - b.travel) + a.sweep + b.sweep;
}

/// A contact's two bodies, as positions among the participants.
struct Link {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
};

/// A body's velocities at the end of a step, and their means over it. Spins are along its axes at the start.
struct Outcome {
  Vector3 velocity{};
  Vector3 spin{};
  Vector3 mean_velocity{};
  Vector3 mean_spin{};
};

}  // namespace pawl
