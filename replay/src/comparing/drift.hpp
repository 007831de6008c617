// How far a match strays when its inputs are taken again.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "pawl/replay/recording.hpp"

namespace pawl {

/// The furthest that a body, or anything else that the world shows, is from its place in the other recording.
struct Drift {
  /// In metres, to about a millimetre.
  Fixed distance{};
  /// Empty for what is no body and has no name.
  std::string body{};
  TickNumber tick = 0;
  /// The same at the last tick alone.
  Fixed final_distance{};
};

/// From the motion tracks, so it needs no game. None if either is stripped.
std::optional<Drift> measure_drift(const Recording& first, const Recording& second);

/// Takes the recording's ticks with this build's physics and this game, whatever it was recorded under, and compares no
/// hash. `observe` is given each state and the tick that led to it, or null for the first state and for a restart. It
/// returns whether to go on. Throws InputError if the recording is of a game with another name.
void simulate_inputs(const Recording& recording, const Game& game, const Execution& execution,
                     const std::function<bool(const Tick*, const Simulation&)>& observe);

}  // namespace pawl
