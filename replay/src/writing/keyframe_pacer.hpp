// Keyframes come closer together where steps are dear, so that a seek takes about as long in any match. The cost is
// estimated from the state, not timed, so that the same match always gives the same keyframes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::replay {

class KeyframePacer {
 public:
  /// After a keyframe of this size.
  explicit KeyframePacer(std::size_t snapshot_bytes = 0);

  /// Call it after each step. Whether this state should be a keyframe.
  bool step(const World& world, const Frame& frame);

 private:
  TickNumber ticks_ = 0;
  std::uint64_t work_left_;
};

}  // namespace pawl::replay
