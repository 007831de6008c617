// OpenAL Soft is loaded at run time, so that a machine without it can still start the program.
#pragma once

// Only the types of these prototypes are used.
#define AL_ALEXT_PROTOTYPES
#include <al.h>
#include <alc.h>
#include <alext.h>
#include <efx.h>

namespace pawl::render::sound {

/// Throws SoundError if the library or the function is missing.
void* find_in_openal(const char* name);

#define PAWL_OPENAL(name) reinterpret_cast<decltype(&(name))>(find_in_openal(#name))

/// Making one throws SoundError.
struct OpenAl {
  LPALCOPENDEVICE open_device = PAWL_OPENAL(alcOpenDevice);
  LPALCLOOPBACKOPENDEVICESOFT open_loopback = PAWL_OPENAL(alcLoopbackOpenDeviceSOFT);
  LPALCRENDERSAMPLESSOFT render = PAWL_OPENAL(alcRenderSamplesSOFT);
  LPALCCLOSEDEVICE close_device = PAWL_OPENAL(alcCloseDevice);
  LPALCCREATECONTEXT create_context = PAWL_OPENAL(alcCreateContext);
  LPALCDESTROYCONTEXT destroy_context = PAWL_OPENAL(alcDestroyContext);
  PFNALCSETTHREADCONTEXTPROC set_thread_context = PAWL_OPENAL(alcSetThreadContext);

  LPALDISTANCEMODEL distance_model = PAWL_OPENAL(alDistanceModel);
  LPALSPEEDOFSOUND speed_of_sound = PAWL_OPENAL(alSpeedOfSound);
  LPALLISTENERF listener_float = PAWL_OPENAL(alListenerf);
  LPALLISTENER3F listener_vector = PAWL_OPENAL(alListener3f);

  LPALGENBUFFERS make_buffers = PAWL_OPENAL(alGenBuffers);
  LPALBUFFERDATA fill_buffer = PAWL_OPENAL(alBufferData);

  LPALGENSOURCES make_sources = PAWL_OPENAL(alGenSources);
  LPALSOURCEI source_integer = PAWL_OPENAL(alSourcei);
  LPALSOURCE3I source_integers = PAWL_OPENAL(alSource3i);
  LPALSOURCEF source_float = PAWL_OPENAL(alSourcef);
  LPALSOURCE3F source_vector = PAWL_OPENAL(alSource3f);
  LPALGETSOURCEI get_source_integer = PAWL_OPENAL(alGetSourcei);
  LPALSOURCEPLAY play = PAWL_OPENAL(alSourcePlay);
  LPALSOURCESTOP stop = PAWL_OPENAL(alSourceStop);

  LPALGENFILTERS make_filters = PAWL_OPENAL(alGenFilters);
  LPALFILTERI filter_integer = PAWL_OPENAL(alFilteri);
  LPALFILTERF filter_float = PAWL_OPENAL(alFilterf);
  LPALGENEFFECTS make_effects = PAWL_OPENAL(alGenEffects);
  LPALEFFECTI effect_integer = PAWL_OPENAL(alEffecti);
  LPALEFFECTF effect_float = PAWL_OPENAL(alEffectf);
  LPALGENAUXILIARYEFFECTSLOTS make_slots = PAWL_OPENAL(alGenAuxiliaryEffectSlots);
  LPALAUXILIARYEFFECTSLOTI slot_integer = PAWL_OPENAL(alAuxiliaryEffectSloti);
};

#undef PAWL_OPENAL

/// While one lives, ALSA prints nothing from this thread. It has much to say of a missing sound card.
class QuietAlsa {
 public:
  QuietAlsa();
  QuietAlsa(const QuietAlsa&) = delete;
  QuietAlsa& operator=(const QuietAlsa&) = delete;
  ~QuietAlsa();

 private:
  void* before_;
};

}  // namespace pawl::render::sound
