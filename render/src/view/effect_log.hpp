// A frame holds an effect for one tick only. This remembers it while it fades.
#pragma once

#include <map>
#include <vector>

#include "pawl/sim/frame.hpp"

namespace pawl::render {

/// In seconds. Only marks last longer.
inline constexpr float longest_burst = 3;

inline bool leaves_mark(const Effect& effect) { return effect.kind == Effect::Kind::shot && effect.spot; }

inline float tick_rate_of(const Frame& frame) { return static_cast<float>(frame.tick_rate > 0 ? frame.tick_rate : 1); }

struct AgedEffect {
  Effect effect;
  /// In seconds.
  float age;
  /// When it happened.
  TickNumber tick = 0;
};

class EffectLog {
 public:
  /// Replaces what was noted for that tick, so that a rollback repeats nothing.
  void note(const Frame& frame);

  /// What is still fading at `fraction` of the step that leads to `frame`: bursts and then marks, each newest first.
  /// Forgets all the rest, later ticks included.
  std::vector<AgedEffect> at(const Frame& frame, float fraction);

 private:
  using ByTick = std::map<TickNumber, std::vector<Effect>>;

  ByTick bursts_;
  /// The effects that leave one.
  ByTick marks_;
};

}  // namespace pawl::render
