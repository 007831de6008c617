// The numbers here are the sounds themselves, as notes are in a score.
#include "sound/timbres.hpp"

#include <cmath>

#include "sound/clip.hpp"
#include "sound/materials.hpp"

namespace pawl::render::sound {
namespace {

/// The heel, and then the toe.
void make_step(Clip& clip, Material ground) {
  const float toe = clip.between(0.05F, 0.08F);
  clip.add_tone({.attack = 0.002F, .decay = 0.018F, .frequency = 130, .glide = 0.6F});
  add_blow(clip, ground, {.gain = 0.5F, .pitch = clip.between(0.85F, 0.95F), .ring = 0.35F});
  add_blow(clip, ground, {.start = toe, .gain = 0.2F, .pitch = 1.1F, .ring = 0.3F});
  clip.add_noise({.start = toe, .attack = 0.01F, .decay = 0.015F, .gain = 0.08F, .frequency = 2500});
}

/// A bubble rings at one pitch, which rises as it nears the surface. The larger, the lower and the longer.
void add_bubbles(Clip& clip, int count, float seconds, float lowest) {
  for (; count > 0; --count) {
    const float when = clip.between(0, 1);
    const float frequency = lowest * std::exp2(clip.between(0, 2.5F));
    clip.add_tone({.start = 0.02F + seconds * when * when,
                   .attack = 0.001F,
                   .decay = 14 / frequency,
                   .gain = clip.between(0.15F, 0.5F) * (1.1F - when),
                   .frequency = frequency,
                   .glide = 1.5F});
  }
}

void make_wade(Clip& clip) {
  clip.add_noise({.attack = 0.015F, .decay = 0.05F, .frequency = 1500, .glide = 1.8F});
  add_bubbles(clip, 8, 0.2F, 600);
}

void make_rustle(Clip& clip) {
  clip.add_tone({.attack = 0.004F, .decay = 0.02F, .gain = 0.8F, .frequency = 110, .glide = 0.6F});
  for (int blade = 0; blade < 12; ++blade) {
    clip.add_noise({.start = clip.between(0, 0.13F),
                    .attack = 0.004F,
                    .decay = 0.012F,
                    .gain = clip.between(0.1F, 0.3F),
                    .frequency = clip.between(2500, 6000)});
  }
}

/// The crack, the muzzle blast, the thump, and what comes back from the surroundings.
void make_gunshot(Clip& clip) {
  clip.add_noise({.attack = 0.0001F, .decay = 0.004F, .gain = 1.2F, .frequency = 4000, .sharpness = 0.5F});
  clip.add_noise({.decay = 0.025F, .frequency = 1400, .glide = 0.3F, .sharpness = 0.7F});
  clip.add_tone({.decay = 0.035F, .gain = 0.9F, .frequency = 190, .glide = 0.3F});
  clip.add_noise({.start = 0.02F, .attack = 0.02F, .decay = 0.11F, .gain = 0.08F, .frequency = 800, .glide = 0.4F});
  clip.saturate(2.5F);
}

/// What is hard sends it whining off.
void make_bullet(Clip& clip, Material target) {
  clip.add_noise({.attack = 0.0001F, .decay = 0.005F, .gain = 1.2F, .frequency = 3000, .sharpness = 0.6F});
  add_blow(clip, target, {.pitch = 1.7F, .ring = 0.6F});
  if (target == Material::metal || target == Material::marble) {
    clip.add_noise({.attack = 0.02F,
                    .decay = 0.07F,
                    .gain = 0.25F,
                    .frequency = clip.between(3500, 5000),
                    .glide = 0.45F,
                    .sharpness = 40});
  }
}

void make_whoosh(Clip& clip) {
  clip.add_noise({.attack = 0.08F, .decay = 0.035F, .frequency = 350, .glide = 4.5F, .sharpness = 4});
  clip.add_noise({.start = 0.05F,
                  .attack = 0.04F,
                  .decay = 0.05F,
                  .gain = 0.5F,
                  .frequency = 2200,
                  .glide = 0.3F,
                  .sharpness = 5});
}

void make_boom(Clip& clip) {
  clip.add_noise({.attack = 0.0002F, .decay = 0.02F, .gain = 0.9F, .frequency = 2500, .sharpness = 0.5F});
  clip.add_noise({.attack = 0.003F, .decay = 0.14F, .gain = 0.8F, .frequency = 700, .glide = 0.15F});
  clip.add_tone({.attack = 0.002F, .decay = 0.2F, .frequency = 95, .glide = 0.35F});
  clip.add_noise({.attack = 0.1F, .decay = 0.38F, .gain = 0.4F, .frequency = 130, .glide = 0.4F, .sharpness = 1.5F});
  for (int piece = 0; piece < 14; ++piece) {
    add_blow(clip, Material::brick,
             {.start = clip.between(0.2F, 1.2F), .gain = clip.between(0.01F, 0.04F), .pitch = clip.between(1, 3)});
  }
  clip.saturate(2);
}

/// The break, and then ever fewer and fainter pieces.
void make_shatter(Clip& clip, Material material) {
  clip.add_noise({.decay = 0.03F, .frequency = material == Material::glass ? 6000.0F : 1800.0F, .sharpness = 0.7F});
  add_blow(clip, material, {.pitch = 0.8F, .ring = 0.3F});
  for (int piece = 0; piece < 22; ++piece) {
    const float when = clip.between(0, 1);
    add_blow(clip, material,
             {.start = 0.45F * when * when,
              .gain = clip.between(0.3F, 0.7F) * (1.1F - when),
              .pitch = std::exp2(clip.between(0.2F, 2)),
              .ring = 0.6F});
  }
}

/// The slap, the hollow that closes, and the spray that falls back.
void make_splash(Clip& clip) {
  clip.add_noise({.attack = 0.003F, .decay = 0.035F, .frequency = 1300, .sharpness = 0.6F});
  clip.add_tone({.start = 0.05F, .attack = 0.01F, .decay = 0.05F, .gain = 0.7F, .frequency = 150, .glide = 2.2F});
  clip.add_noise({.start = 0.06F, .attack = 0.1F, .decay = 0.15F, .gain = 0.3F, .frequency = 2800, .glide = 1.6F});
  add_bubbles(clip, 36, 0.8F, 400);
}

/// A latch, and a motor that runs up.
void make_door(Clip& clip) {
  add_blow(clip, Material::metal, {.pitch = 0.55F, .ring = 0.05F});
  add_blow(clip, Material::metal, {.start = 0.07F, .gain = 0.5F, .pitch = 0.9F, .ring = 0.05F});
  Layer motor{.start = 0.06F, .attack = 0.15F, .hold = 0.4F, .decay = 0.13F, .glide = 1.6F};
  for (const float harmonic : {1.0F, 2.0F, 3.0F, 5.0F, 8.0F}) {
    motor.frequency = 60 * harmonic;
    motor.gain = 0.45F / harmonic;
    clip.add_tone(motor);
  }
  motor.frequency = 700;
  motor.gain = 0.15F;
  clip.add_noise(motor);
}

/// Pairs of tones that beat as they rise.
void make_teleport(Clip& clip) {
  for (const float frequency : {220.0F, 224.0F, 330.0F, 337.0F, 550.0F, 561.0F}) {
    clip.add_tone({.attack = 0.05F, .decay = 0.13F, .gain = 220 / frequency, .frequency = frequency, .glide = 4});
  }
  clip.add_noise({.attack = 0.08F, .decay = 0.1F, .gain = 0.5F, .frequency = 1500, .glide = 5, .sharpness = 5});
}

/// Two notes, a fifth apart.
void make_pickup(Clip& clip) {
  for (const auto& [start, frequency] : {std::pair(0.0F, 880.0F), std::pair(0.08F, 1320.0F)}) {
    clip.add_tone({.start = start, .attack = 0.003F, .decay = 0.08F, .frequency = frequency});
    clip.add_tone({.start = start, .attack = 0.003F, .decay = 0.04F, .gain = 0.3F, .frequency = 2 * frequency});
  }
}

/// A blow, and a voice that falls. Its harmonics are strongest near the two formants of "uh".
void make_cry(Clip& clip, float seconds, float fall) {
  clip.add_tone({.attack = 0.001F, .decay = 0.025F, .gain = 2, .frequency = 140, .glide = 0.5F});
  clip.add_noise({.decay = 0.012F, .frequency = 1000});
  Layer voice{.start = 0.02F, .attack = 0.025F, .hold = seconds, .decay = seconds, .glide = fall};
  const float pitch = clip.between(140, 170);
  for (int harmonic = 1; harmonic <= 14; ++harmonic) {
    voice.frequency = pitch * static_cast<float>(harmonic);
    const auto formant = [&](float centre) { return 1 / (1 + std::pow((voice.frequency - centre) / 160, 2.0F)); };
    voice.gain = 0.4F / static_cast<float>(harmonic) + 0.7F * formant(680) + 0.35F * formant(1300);
    clip.add_tone(voice);
  }
  voice.frequency = 1200;
  voice.gain = 0.25F;
  clip.add_noise(voice);
}

void make(Clip& clip, const Timbre& timbre) {
  switch (timbre.sound) {
    case Sound::knock:
      return add_blow(clip, timbre.material, {});
    case Sound::scrape:
      return add_scrape(clip, timbre.material, std::ldexp(slowest_pace, timbre.pace));
    case Sound::step:
      return make_step(clip, timbre.material);
    case Sound::wade:
      return make_wade(clip);
    case Sound::rustle:
      return make_rustle(clip);
    case Sound::gunshot:
      return make_gunshot(clip);
    case Sound::bullet:
      return make_bullet(clip, timbre.material);
    case Sound::whoosh:
      return make_whoosh(clip);
    case Sound::boom:
      return make_boom(clip);
    case Sound::shatter:
      return make_shatter(clip, timbre.material);
    case Sound::splash:
      return make_splash(clip);
    case Sound::door:
      return make_door(clip);
    case Sound::teleport:
      return make_teleport(clip);
    case Sound::pickup:
      return make_pickup(clip);
    case Sound::hurt:
      return make_cry(clip, 0.04F, 0.75F);
    case Sound::death:
      return make_cry(clip, 0.14F, 0.5F);
  }
}

}  // namespace

std::vector<std::int16_t> synthesise(const Timbre& timbre) {
  Clip clip(static_cast<std::uint64_t>(timbre.sound) * takes + timbre.take);
  make(clip, timbre);
  return clip.samples();
}

}  // namespace pawl::render::sound
