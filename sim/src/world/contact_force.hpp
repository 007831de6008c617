// The solver's impulses as forces, for whatever weighs a load.
#pragma once

#include "dynamics/contact.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

/// In newtons, on the contact's second body, at the end of the last step in which it was awake.
struct ContactForce {
  /// Along the normal. It is never negative.
  Scaled pressure{};
  /// Of pressure and friction together, against the world's gravity.
  Scaled lift{};
};

ContactForce force_of(const World& world, const Contact& contact);

}  // namespace pawl
