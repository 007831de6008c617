#pragma once

#include "pawl/replay/compare.hpp"

namespace pawl::replay {

struct MotionDifference {
  TickNumber tick = 0;
  /// The body that is furthest from its counterpart.
  Difference difference{};
  std::uint64_t others = 0;
};

/// The first tick, from this one on, at which the motion tracks show a body elsewhere. None for a stripped recording.
std::optional<MotionDifference> first_motion_difference(const Recording& first, const Recording& second,
                                                        TickNumber from);

}  // namespace pawl::replay
