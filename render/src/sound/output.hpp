// All that is asked of OpenAL. The folder openal/ does it, and absent.cpp stands in for that in a build without it.
#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <span>

#include "sound/timbres.hpp"

namespace pawl::render::sound {

/// How a voice reaches the ears. Both vectors are in the listener's axes: x to the right, y up and z backwards.
struct Path {
  glm::vec3 offset{0};
  glm::vec3 velocity{0};
  /// Both from 0 to 1, with distance allowed for.
  float gain = 1;
  float treble = 1;
  bool echoes = false;
};

/// Has `most_voices` voices, by number. It may pass from thread to thread.
class Output {
 public:
  virtual ~Output() = default;

  /// In place of what the voice was playing.
  virtual void start(std::size_t voice, const Timbre& timbre, float pitch, const Path& path) = 0;
  virtual void steer(std::size_t voice, const Path& path) = 0;
  /// The share of its sound that is still to come; 0 once it has ended.
  [[nodiscard]] virtual float share_left(std::size_t voice) const = 0;

  /// The velocity is in the listener's axes.
  virtual void set_listener(glm::vec3 velocity, float volume) = 0;
  /// The seconds in which the echo falls by 60 dB; 0 for none.
  virtual void set_echo(float seconds) = 0;

  /// Only for the loopback: lets time pass, and gives the left and right samples in turn, from -1 to 1.
  virtual void render(std::span<float> samples) = 0;
};

enum class Destination : std::uint8_t { device, loopback };

/// Keeps OpenAL from printing, unless the user has set ALSOFT_LOGLEVEL. That takes a change to the environment, so
/// call it before starting a thread that opens an output.
void hush_openal();

/// Throws SoundError. A device may take a second or more.
std::unique_ptr<Output> open_output(Destination destination);

}  // namespace pawl::render::sound
