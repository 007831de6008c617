#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "dynamics/participant.hpp"
#include "solver/blocks.hpp"

namespace pawl {

/// Restitution. The substeps stop a body at the surface; afterwards it is given the speed to leave with.
/// Few contacts bounce in any one step, so they are taken one by one.
class Bounces {
 public:
  void clear() { candidates_.clear(); }

  /// Call on a prepared lane, before the substeps. `first` and `second` are the lane's.
  void watch(Block& block, std::size_t lane, const Participant& first, const Participant& second, int fraction_bits);

  /// Leaves each lane that bounced with no impulses, and with the bounce added to its load.
  /// `restrain` applies the locks of the body at an offset.
  void apply(const BodyArrays& bodies, const std::function<void(std::int32_t)>& restrain);

 private:
  struct Candidate {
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

  static bool aim(const Candidate& candidate);

  std::vector<Candidate> candidates_;
};

}  // namespace pawl
