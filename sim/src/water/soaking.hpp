// A body's wet pieces, summed into what decides its motion over one step.
#pragma once

#include <span>

#include "dynamics/participant.hpp"
#include "water/surface.hpp"

namespace pawl {

struct Soaking {
  /// The principal axes in the middle of the step. The vectors below are along them.
  Axes axes{};
  /// The mass of the water displaced, over the body's own.
  Fixed lift{};
  /// Means over that water. The centre is measured from the centre of mass.
  Vector3 centre{};
  Vector3 flow{};
  Fixed drag{};
  Scaled volume{};
  /// The sum of each piece's lift over its draft, times gravity and the squared step. For a body with upright sides,
  /// that is the square of the radians through which it bobs in a step.
  Fixed stiffness{};
  /// The same with each term times one plus its squared lever, since a push off centre also turns the body.
  Fixed levered_stiffness{};
  bool awash = false;
};

/// At the pose that the body's velocities give it after half of `seconds`. `gravity` is its downward acceleration.
Soaking soaking_of(const Participant& body, std::span<const Surface> surfaces, Fixed gravity, Fixed seconds);

/// What a push along `direction` at `point` adds to the spin times the radii of gyration, for each unit that it adds to
/// the velocity. Everything is along the principal axes.
inline Vector3 lever_of(const Properties& properties, const Vector3& point, const Vector3& direction) {
  return each_times(cross(point, direction), properties.inverse_gyration);
}

/// The mass of a pool's water that would fill a volume, over a body's mass.
Fixed lift_of(const Properties& properties, const Pool& pool, Scaled volume);

}  // namespace pawl
