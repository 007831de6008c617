// Gives sounds their voices, and keeps each in its place about the listener.
#pragma once

#include <array>

#include "pawl/render/view.hpp"
#include "sound/novelty.hpp"
#include "sound/output.hpp"
#include "sound/sound_tuning.hpp"

namespace pawl::render::sound {

struct Listener {
  Camera camera{};
  Vector3 velocity{};
  /// From 0 to 1.
  float volume = 1;
};

class Mixer {
 public:
  explicit Mixer(std::unique_ptr<Output> output) : output_(std::move(output)) {}

  /// Starts what is new, and moves the rest. `seconds` have passed since the last call.
  void play(const Moment& moment, const Listener& listener, float seconds);
  /// The next frame does not follow from the last. What is sounding dies away where it is.
  void cut();

  Output& output() { return *output_; }

 private:
  struct Voice {
    Cue cue{};
    /// Of the cue, from its carrier's origin.
    Vector3 offset{};
    /// About how loud it is now at the listener; 0 if it is free.
    float loudness = 0;
    bool playing = false;
  };

  void move_voices(const Moment& moment, const Listener& listener);
  void start(const Cue& cue, const Moment& moment, const Listener& listener);

  std::unique_ptr<Output> output_;
  Novelty novelty_;
  std::array<Voice, most_voices> voices_{};
  float echo_seconds_ = 0;
};

}  // namespace pawl::render::sound
