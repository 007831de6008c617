// Restitution. The substeps stop a body at the surface; afterwards it is given the speed to leave with.
// Few contacts bounce in any one step, so they are taken one by one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "solver/solver_bodies.hpp"

namespace pawl {

/// A contact that may bounce.
struct Bounce {
  Block* block = nullptr;
  std::size_t lane = 0;
  bool grounded = false;
  int fraction_bits = 0;
  Fixed restitution{};
  /// What gravity and forces add to the closing speed over the step.
  Fixed closing_gain{};
  std::array<Fixed, max_points> closing_speeds{};
  std::array<Fixed, max_points> start_gaps{};
};

/// Call on a prepared lane, before the substeps. `first` and `second` are the lane's.
std::optional<Bounce> foresee_bounce(Block& block, std::size_t lane, const Participant& first,
                                     const Participant& second, int fraction_bits);

/// If it does bounce, it leaves the lane with no impulses, and with the bounce added to its load.
void apply_bounce(const Bounce& candidate, const SolverBodies& bodies);

}  // namespace pawl
