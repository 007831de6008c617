#include "sound/clip.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "pawl/render/soundtrack.hpp"

namespace pawl::render::sound {
namespace {

constexpr float rate = sample_rate;
constexpr float half_turn = std::numbers::pi_v<float>;
/// A layer ends 61 dB down.
constexpr float decays_heard = 7;
/// A wave is tuned again after this many samples.
constexpr std::size_t tuning_interval = 16;
/// Well under half the sample rate, where both waves break down.
constexpr float highest_frequency = 0.4F * rate;

std::size_t samples_in(float seconds) { return static_cast<std::size_t>(seconds * rate); }

/// A point that turns about a circle. It starts at 0, so that it makes no click.
class Sine {
 public:
  void tune(float frequency) {
    cosine_ = std::cos(2 * half_turn * frequency / rate);
    sine_ = std::sin(2 * half_turn * frequency / rate);
  }
  float next() {
    const float x = x_ * cosine_ - y_ * sine_;
    y_ = x_ * sine_ + y_ * cosine_;
    x_ = x;
    return y_;
  }

 private:
  float x_ = std::numbers::sqrt2_v<float>;
  float y_ = 0;
  float cosine_ = 1;
  float sine_ = 0;
};

/// White noise through two trapezoidal state-variable filters, which stay stable while they are swept. One alone would
/// leave a hiss on every rumble.
class Band {
 public:
  Band(Dice& dice, float sharpness) : dice_(dice), damping_(1 / sharpness) {}

  void tune(float frequency) {
    slope_ = std::tan(half_turn * frequency / rate);
    share_ = 1 / (1 + slope_ * (slope_ + damping_));
    // One filter passes this share of the power, and the next about half of that. The dice have a power of 1/3.
    const float passed = slope_ * share_ * damping_;
    scale_ = std::sqrt(3 * 2 / passed);
  }
  float next() {
    float sample = dice_.between(-1, 1) * scale_;
    for (Stage& stage : stages_) {
      const float band = share_ * (stage.band + slope_ * (sample - stage.low));
      stage = {2 * band - stage.band, stage.low + 2 * slope_ * band};
      sample = band * damping_;
    }
    return sample;
  }

 private:
  struct Stage {
    float band = 0;
    float low = 0;
  };

  Dice& dice_;
  float damping_;
  float slope_ = 0;
  float share_ = 0;
  float scale_ = 0;
  std::array<Stage, 2> stages_{};
};

}  // namespace

/// SplitMix64, by Steele, Lea and Flood.
float Dice::between(float low, float high) {
  std::uint64_t bits = state_ += 0x9e37'79b9'7f4a'7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11ebU;
  return low + (high - low) * static_cast<float>(static_cast<std::uint32_t>(bits >> 40)) * 0x1p-24F;
}

template <class Wave>
void Clip::add(const Layer& layer, Wave wave) {
  const std::size_t start = samples_in(layer.start);
  const std::size_t risen = samples_in(layer.attack);
  const std::size_t held = risen + samples_in(layer.hold);
  const std::size_t count = held + samples_in(decays_heard * layer.decay);
  samples_.resize(std::max(samples_.size(), start + count));
  const float kept = std::exp(-1 / (layer.decay * rate));
  float level = layer.gain;
  for (std::size_t index = 0; index < count; ++index) {
    const float time = static_cast<float>(index) / rate;
    if (index == 0 || (layer.glide != 1 && index % tuning_interval == 0)) {
      const float glide = std::lerp(layer.glide, 1.0F, std::exp(-time / (layer.attack + layer.decay)));
      wave.tune(std::min(layer.frequency * glide, highest_frequency));
    }
    level *= index > held ? kept : 1;
    samples_[start + index] +=
        wave.next() * level * (index < risen ? std::sin(half_turn / 2 * time / layer.attack) : 1);
  }
}

void Clip::add_tone(const Layer& layer) { add(layer, Sine()); }

void Clip::add_noise(const Layer& layer) { add(layer, Band(dice_, layer.sharpness)); }

void Clip::saturate(float drive) {
  const float scale = drive / peak();
  for (float& sample : samples_) {
    sample = std::tanh(sample * scale);
  }
}

float Clip::peak() const {
  float highest = std::numeric_limits<float>::epsilon();
  for (const float sample : samples_) {
    highest = std::max(highest, std::abs(sample));
  }
  return highest;
}

std::vector<std::int16_t> Clip::samples() const {
  const float scale = std::numeric_limits<std::int16_t>::max() / peak();
  std::vector<std::int16_t> whole(samples_.size());
  std::ranges::transform(samples_, whole.begin(),
                         [&](float sample) { return static_cast<std::int16_t>(sample * scale); });
  return whole;
}

}  // namespace pawl::render::sound
