// Two ways to play a recording. Both start at its first tick, and throw CheckError on meeting damage.
// A step or a seek into the gap before a Restart ends at that restart.
#pragma once

#include <memory>
#include <vector>

#include "pawl/replay/recording.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl {

/// Exact states, by re-simulation. Each is compared with its stored hash, and a difference throws CheckError.
class Playback {
 public:
  /// Copies the game. Throws InputError if the recording has an `incompatibility` with it.
  Playback(const Recording& recording, const Game& game, const Execution& execution = {});
  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  [[nodiscard]] const Simulation& simulation() const;
  /// Goes on by one tick. At the last tick it stays there and returns false.
  bool step();
  /// Forwards or backwards, from the nearest keyframe. Throws InputError for a tick outside the recording.
  void seek(TickNumber tick);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// The state from which to play on at that tick. It is exact unless the recording has an `incompatibility` with the
/// game. Then the keyframe before it is loaded without its caches, and this build takes the ticks since, unverified.
/// Throws InputError if the recording is of a game with another name.
Simulation take_over(const Recording& recording, TickNumber tick, const Game& game, const Execution& execution = {});

/// What was seen, from the motion track. It needs no game and works under any physics revision.
/// Positions of bodies are within a millimetre.
class FramePlayback {
 public:
  /// Throws InputError for a stripped recording.
  explicit FramePlayback(const Recording& recording);
  /// Shows a stripped recording too, by re-simulation, unless it has an `incompatibility` with the game.
  FramePlayback(const Recording& recording, const Game& game, const Execution& execution = {});
  FramePlayback(FramePlayback&& other) noexcept;
  FramePlayback& operator=(FramePlayback&& other) noexcept;
  ~FramePlayback();

  [[nodiscard]] const Frame& frame() const;
  /// The named bodies and then the world's markers, in this frame. Velocities are not recorded, and are 0.
  [[nodiscard]] std::vector<Marker> markers() const;
  /// Goes on by one tick. At the last tick it stays there and returns false.
  bool step();
  /// Forwards or backwards. Throws InputError for a tick outside the recording.
  void seek(TickNumber tick);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl
