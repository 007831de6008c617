// A body's wet pieces, summed into what decides its motion over one step.
#pragma once

#include <span>

#include "dynamics/participant.hpp"
#include "water/surface.hpp"

namespace pawl {

/// The water that one body may meet in one step.
struct Bath {
  std::span<const Surface> surfaces{};
  Fixed seconds{};
  /// The body's downward acceleration.
  Fixed gravity{};
  /// The share of its shape that displaces water.
  Fixed fill = 1;
  /// For how many seconds it has stayed in one place.
  Fixed lull{};

  /// The mass of a pool's water that some of the shape's volume displaces, over the body's own.
  [[nodiscard]] Fixed lift_of(const Properties& properties, const Pool& pool, Scaled volume) const;
};

struct Soaking {
  /// The principal axes in the middle of the step. The vectors below are along them.
  Axes axes{};
  /// The mass of the water displaced, over the body's own.
  Fixed lift{};
  /// Means over that water. The centre is measured from the centre of mass.
  Vector3 centre{};
  Vector3 up{};
  Vector3 flow{};
  Vector3 tilting{};
  Fixed drag{};
  Scaled volume{};
  /// The sum of each piece's lift over its draft, times gravity and the squared step. For a body with upright sides,
  /// that is the square of the radians through which it bobs in a step.
  Fixed stiffness{};
  /// The same with each term times one plus its squared lever, since a push off centre also turns the body.
  Fixed levered_stiffness{};
  bool awash = false;
};

/// At the pose that the body's velocities give it after half of the step.
Soaking soaking_of(const Participant& body, const Bath& bath);

/// What a push along `direction` at `point` adds to the spin times the radii of gyration, for each unit that it adds to
/// the velocity. Everything is along the principal axes.
inline Vector3 lever_of(const Properties& properties, const Vector3& point, const Vector3& direction) {
  return each_times(cross(point, direction), properties.inverse_gyration);
}

}  // namespace pawl
