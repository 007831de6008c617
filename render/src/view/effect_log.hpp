// A frame holds an effect for one tick only. This remembers it while it fades.
#pragma once

#include <map>
#include <vector>

#include "pawl/sim/frame.hpp"

namespace pawl::render {

/// In seconds.
inline constexpr float longest_effect = 1;

inline float tick_rate_of(const Frame& frame) { return static_cast<float>(frame.tick_rate > 0 ? frame.tick_rate : 1); }

struct AgedEffect {
  Effect effect;
  /// In seconds.
  float age;
};

class EffectLog {
 public:
  /// Replaces what was noted for that tick, so that a rollback repeats nothing.
  void note(const Frame& frame);

  /// What is still fading at `fraction` of the step that leads to `frame`, newest first. Forgets all the rest, later
  /// ticks included.
  std::vector<AgedEffect> at(const Frame& frame, float fraction);

 private:
  std::map<TickNumber, std::vector<Effect>> effects_;
};

}  // namespace pawl::render
