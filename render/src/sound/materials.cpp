#include "sound/materials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "sound/sound_tuning.hpp"

namespace pawl::render::sound {
namespace {

struct Resonance {
  /// The lowest mode of a body of half a metre, in hertz.
  float frequency;
  /// A mode falls to 1/e in this many cycles over pi. It is what tells materials apart most.
  float quality;
  int modes;
  /// Mode n lies near n to this power times the lowest, and is weaker by n to the power of `dullness`.
  float spread;
  float dullness;
  /// The noise of the surfaces themselves: its pitch in hertz, its decay in seconds, and its gain.
  float grain;
  float grain_decay;
  float grain_gain;
  float loudness;
};

/// In the order of Material.
constexpr std::array<Resonance, 7> resonances{{
    {120, 9, 6, 1.0F, 1.0F, 900, 0.006F, 0.35F, 0.8F},      // none
    {330, 260, 14, 1.15F, 0.4F, 5000, 0.002F, 0.8F, 0.9F},  // metal
    {780, 55, 7, 1.0F, 0.3F, 4200, 0.002F, 0.9F, 0.9F},     // marble
    {1500, 480, 6, 1.0F, 0.5F, 7000, 0.001F, 0.5F, 0.7F},   // glass
    {400, 13, 8, 1.0F, 0.5F, 1700, 0.02F, 0.55F, 0.9F},     // brick
    {210, 26, 10, 1.05F, 0.6F, 1600, 0.003F, 0.6F, 1.0F},   // wood
    {300, 5, 4, 1.1F, 0.8F, 4500, 0.012F, 0.5F, 0.5F},      // styrofoam
}};

/// Modes above this, in hertz, are left out: few ears hear them, and a small body's would fold back.
constexpr float highest_mode = 14'000;

/// A recording of a later build may name a material that this one lacks.
const Resonance& resonance_of(Material material) {
  const auto index = static_cast<std::size_t>(material);
  return resonances[index < resonances.size() ? index : 0];
}

/// Calls `visit(frequency, gain)`. Uneven spacing is what makes a knock of it, and not a note.
template <class Visit>
void for_each_mode(Material material, const Visit& visit) {
  const Resonance& resonance = resonance_of(material);
  Dice shape(static_cast<std::uint64_t>(material));
  visit(resonance.frequency, 1.0F);
  for (int mode = 2; mode <= resonance.modes; ++mode) {
    const float number = static_cast<float>(mode) + shape.between(-0.45F, 0.45F);
    visit(resonance.frequency * std::pow(number, resonance.spread),
          std::pow(static_cast<float>(mode), -resonance.dullness));
  }
}

}  // namespace

void add_blow(Clip& clip, Material material, const Blow& blow) {
  const Resonance& resonance = resonance_of(material);
  for_each_mode(material, [&](float natural, float gain) {
    if (const float frequency = natural * blow.pitch; frequency < highest_mode) {
      // Any blow moves the lowest mode. The others have nodes, which it may be near.
      const float excited = natural == resonance.frequency ? 1 : clip.between(0.3F, 1);
      clip.add_tone({.start = blow.start,
                     .decay = blow.ring * resonance.quality / (std::numbers::pi_v<float> * frequency),
                     .gain = blow.gain * gain * excited,
                     .frequency = frequency});
    }
  });
  clip.add_noise({.start = blow.start,
                  .decay = resonance.grain_decay,
                  .gain = blow.gain * resonance.grain_gain,
                  .frequency = resonance.grain * std::sqrt(blow.pitch)});
}

void add_scrape(Clip& clip, Material material, float pace) {
  const Resonance& resonance = resonance_of(material);
  // One stretch fades out as the next fades in.
  constexpr float fade = 0.02F;
  Layer layer{.attack = fade, .hold = scrape_seconds - fade / 2, .decay = fade / 2};
  // Bumps pass more often at speed, while the body's modes stay where they are.
  layer.frequency = resonance.grain * 0.5F * std::sqrt(pace);
  layer.sharpness = 1.5F;
  clip.add_noise(layer);
  layer.sharpness = std::min(resonance.quality, 40.0F);
  for_each_mode(material, [&](float frequency, float gain) {
    layer.frequency = frequency;
    layer.gain = 0.5F * gain;
    clip.add_noise(layer);
  });
}

float loudness_of(Material material) { return resonance_of(material).loudness; }

}  // namespace pawl::render::sound
