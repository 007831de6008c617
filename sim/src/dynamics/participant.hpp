// A body as one step sees it. Nothing here outlives the step.
#pragma once

#include <cstdint>
#include <optional>

#include "collision/manifold.hpp"
#include "dynamics/properties.hpp"

namespace pawl {

/// Every awake body, in order, and then the resting ones near them.
struct alignas(64) Participant {
  // What every pair looks at fills the first cache line.
  Bounds bounds{};
  std::uint32_t index = 0;
  std::uint32_t layers = 0;
  std::uint32_t mask = 0;
  /// Dynamic and awake, or dynamic and asleep.
  bool dynamic = false;
  bool asleep = false;
  bool sensor = false;
  /// Something other than a contact or a joint holds it up, or keeps it from sleeping.
  bool supported = false;
  bool stirred = false;
  /// How far the centre moves, and at most how far turning moves the core and the surface. They are what is expected
  /// until the solver has run, and then what it found.
  Vector3 travel{};
  Fixed sweep{};
  Fixed rub{};
  Fixed skin{};
  const Properties* properties = nullptr;
  const Geometry* geometry = nullptr;

  /// Of the shape.
  Placement frame{};
  Quaternion rotation{};
  /// The centre of mass, and the principal axes.
  Vector3 position{};
  Axes axes{};
  Vector3 velocity{};
  /// The angular velocity along the principal axes.
  Vector3 spin{};
  /// What gravity and forces add to those over the step.
  Vector3 velocity_gain{};
  Vector3 spin_gain{};
  /// The spin in radians a step, on the way that `travel` describes.
  Vector3 turn{};
  /// The share of the step after which it is held back.
  Fixed stop = 1;
  /// Multiplies its mass and inertia for contacts and joints. Water that is stiff for a light body raises it.
  Fixed inertia_scale = 1;

  [[nodiscard]] Scaled mass() const { return inertia_scale == 1 ? properties->mass : properties->mass * inertia_scale; }

  [[nodiscard]] bool is_moving() const { return velocity != Vector3{} || spin != Vector3{}; }

  void set_travel(const Vector3& mean_velocity, const Vector3& mean_spin, Fixed seconds) {
    travel = mean_velocity * seconds;
    turn = mean_spin * seconds;
    sweep = dot(abs(turn), properties->swing_radii);
    rub = properties->rim_radius == 0 ? sweep : sweep + abs(turn.y) * properties->rim_radius;
  }

  /// However far a body turns, no point moves more than across it.
  [[nodiscard]] Fixed bounded_sweep() const { return sweep == 0 ? sweep : std::min(sweep, 2 * properties->reach); }

  /// Where the shape is after a share of the step.
  [[nodiscard]] Placement frame_at(Fixed time) const {
    time = std::min(time, stop);
    if (time == 0 || sweep == 0) {
      return {frame.origin + travel * time, frame.axes};
    }
    Vector3 spin_so_far = turn;
    const Quaternion turned = properties->to_principal(rotation) * properties->rotor.advance(spin_so_far, time);
    return properties->frame_at(position + travel * time, properties->from_principal(turned));
  }

  [[nodiscard]] Piece piece_at(std::uint32_t piece, Fixed time) const { return geometry->piece(piece, frame_at(time)); }
};

inline Vector3 damped(const Vector3& velocity, Fixed kept) { return kept == 1 ? velocity : velocity * kept; }

/// A bound on how far any point of one moves against the other.
inline Fixed relative_travel(const Participant& a, const Participant& b) {
  return length_bound(a.travel - b.travel) + a.rub + b.rub;
}

inline Fixed motion_of(const Participant& body) { return length_bound(body.travel) + body.sweep; }

/// The same for their cores, where either may be held back.
inline Fixed motion_between(const Participant& a, const Participant& b) {
  return a.stop == b.stop ? length_bound(a.travel - b.travel) + a.sweep + b.sweep : motion_of(a) + motion_of(b);
}

inline bool layers_meet(const Participant& a, const Participant& b) {
  return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0;
}

inline bool can_collide(const Participant& a, const Participant& b) {
  return !a.sensor && !b.sensor && layers_meet(a, b);
}

/// A contact's two bodies, as positions among the participants.
struct Link {
  std::uint32_t first = 0;
  std::uint32_t second = 0;

  friend constexpr auto operator<=>(Link, Link) = default;
};

/// That of a contact or a joint, with what the passes on one thread need to know, so that they read nothing larger.
struct Bond : Link {
  /// Whether each is dynamic.
  bool first_moves = false;
  bool second_moves = false;
  /// The whole bits that its island's velocities need for its sake.
  std::int16_t range_bits = 0;

  [[nodiscard]] bool is_paired() const { return first_moves && second_moves; }
  [[nodiscard]] std::uint32_t mover() const { return first_moves ? first : second; }
};

struct ContactLink : Bond {
  /// The one that it had in the last step.
  std::uint8_t colour = 0;
  std::uint8_t point_count = 0;
};

/// A body's velocities at the end of a step, and their means over it. Spins are along its axes at the start.
struct Outcome {
  Vector3 velocity{};
  Vector3 spin{};
  Vector3 mean_velocity{};
  Vector3 mean_spin{};
};

/// Where the substeps themselves turned a jointed body: its principal axes, and its spin in world axes.
struct TurnedBody {
  Quaternion rotation{};
  Vector3 angular_velocity{};
};

}  // namespace pawl
