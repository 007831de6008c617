// A short sound, built up from tones and bands of noise.
#pragma once

#include <cstdint>
#include <vector>

namespace pawl::render::sound {

/// Times are in seconds, and frequencies in hertz.
struct Layer {
  float start = 0;
  float attack = 0.0005F;
  float hold = 0;
  /// It falls to 1/e in this time.
  float decay = 0.1F;
  /// The root mean square at its height, against the other layers.
  float gain = 1;
  float frequency = 440;
  /// The frequency tends to this many times itself, at the pace of the attack and the decay together.
  float glide = 1;
  /// Of noise: its frequency over its bandwidth.
  float sharpness = 1;
};

/// The same numbers from the same seed on any machine, so that a replay sounds as the match did.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  float between(float low, float high);

 private:
  std::uint64_t state_;
};

class Clip {
 public:
  explicit Clip(std::uint64_t seed) : dice_(seed) {}

  void add_tone(const Layer& layer);
  void add_noise(const Layer& layer);
  /// Rounds off the peaks, as a very loud sound does to the ear. More `drive` rounds off more.
  void saturate(float drive);
  float between(float low, float high) { return dice_.between(low, high); }

  /// At `sample_rate`, with the highest peak at full scale.
  [[nodiscard]] std::vector<std::int16_t> samples() const;

 private:
  template <class Wave>
  void add(const Layer& layer, Wave wave);
  [[nodiscard]] float peak() const;

  Dice dice_;
  std::vector<float> samples_;
};

}  // namespace pawl::render::sound
