// How sound travels and how much of it is played. Each sound's own character is in timbres.cpp and materials.cpp.
#pragma once

#include <cstddef>

namespace pawl::render::sound {

/// In metres a second.
inline constexpr float speed_of_sound = 343.3F;
/// What seems faster has jumped, and gets no Doppler shift. The shift grows without bound near the speed of sound.
inline constexpr float fastest_motion = speed_of_sound / 2;

/// Nearer than this, in metres, a sound gets no louder. It is how far a camera stands behind its player.
inline constexpr float full_volume_distance = 4;
/// Air leaves 1/e of the treble after this many metres.
inline constexpr float treble_distance = 120;
/// What water leaves of the treble, and of the whole.
inline constexpr float muffled_treble = 0.02F;
inline constexpr float muffled_gain = 0.6F;
/// A source must lie this far under the surface, in metres, so that a splash is heard as in the air.
inline constexpr float muffling_depth = 0.4F;

/// The ear cannot tell more apart.
inline constexpr std::size_t most_voices = 32;
/// 60 dB under the loudest: not worth a voice.
inline constexpr float faintest_gain = 0.001F;
/// Of one voice at its loudest. A few may add up before the limiter has to act.
inline constexpr float headroom = 0.6F;

/// The share of the sound that a wall takes in, as for bare concrete with doorways.
inline constexpr float wall_absorption = 0.1F;
/// In seconds for 60 dB. Under the one nobody hears an echo, and over the other a fight becomes a roar.
inline constexpr float shortest_echo = 1;
inline constexpr float longest_echo = 4;

/// In seconds of play. Effects of one source and kind that are this close are one sound, which a rollback has moved.
inline constexpr float same_sound_seconds = 0.05F;
/// In seconds of play. A frame that is further than this from the last one comes of a seek.
inline constexpr float longest_stride = 0.5F;
/// Play that is faster than this would be a din, and is silent.
inline constexpr float fastest_play = 3;
/// The seconds of play by which it must outrun that, so that catching up after a stall is still heard.
inline constexpr float haste_allowed = 0.25F;

/// A scrape lasts until the simulation reports it again, in seconds.
inline constexpr float scrape_seconds = 1.0F / 6;

}  // namespace pawl::render::sound
