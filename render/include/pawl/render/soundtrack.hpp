// Sound without a device.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pawl/render/view.hpp"
#include "pawl/sim/basics.hpp"

namespace pawl {

/// The machine lacks OpenAL Soft, or Pawl was built without it. The message says what to install.
class SoundError : public Error {
 public:
  using Error::Error;
};

/// Samples a second, for each ear.
inline constexpr std::uint32_t sample_rate = 48'000;

/// What a window would play, as samples.
class Soundtrack {
 public:
  /// Throws SoundError.
  Soundtrack();
  Soundtrack(Soundtrack&& other) noexcept;
  Soundtrack& operator=(Soundtrack&& other) noexcept;
  ~Soundtrack();

  /// Adds what the camera hears from this frame until the next. Give it every tick, in order. A `speed` of 2 makes a
  /// tick last half as long, with the sounds at their own pitch; one outside 1/1000 to 1000 throws InputError.
  /// The camera's velocity, for the Doppler shift, is how far it moved since the last tick.
  void add(const Frame& frame, const Camera& camera, Fixed speed = 1);

  /// Those added since the last call: left, right, left, right.
  std::vector<std::int16_t> take();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The content of a WAV file. Throws InputError for more than the format holds, which is six hours.
Bytes to_wav(std::span<const std::int16_t> samples);

}  // namespace pawl
