#include "sound/openal/library.hpp"

#include <dlfcn.h>

#include <cstdarg>
#include <cstdlib>
#include <string>

#include "pawl/render/soundtrack.hpp"
#include "sound/output.hpp"

namespace pawl::render::sound {
namespace {

void ignore_alsa(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/, const char* /*format*/,
                 va_list /*arguments*/) {}

/// Returns the handler that this thread had.
void* set_alsa_handler(void* handler) {
  static void* const alsa = dlopen("libasound.so.2", RTLD_NOW | RTLD_LOCAL);
  void* const set = alsa != nullptr ? dlsym(alsa, "snd_lib_error_set_local") : nullptr;
  return set != nullptr ? reinterpret_cast<void* (*)(void*)>(set)(handler) : nullptr;
}

}  // namespace

/// The library stays open for good: it keeps threads and exit handlers.
void* find_in_openal(const char* name) {
  static void* const library = dlopen("libopenal.so.1", RTLD_NOW | RTLD_LOCAL);
  void* const entry = library != nullptr ? dlsym(library, "alcGetProcAddress") : nullptr;
  if (entry == nullptr) {
    throw SoundError("sound needs OpenAL Soft, and libopenal.so.1 cannot be loaded: install libopenal1");
  }
  void* const function = reinterpret_cast<LPALCGETPROCADDRESS>(entry)(nullptr, name);
  if (function == nullptr) {
    throw SoundError(std::string("sound needs OpenAL Soft, and this OpenAL lacks ") + name + ": install libopenal1");
  }
  return function;
}

void hush_openal() { setenv("ALSOFT_LOGLEVEL", "0", 0); }

QuietAlsa::QuietAlsa() : before_(set_alsa_handler(reinterpret_cast<void*>(ignore_alsa))) {}

QuietAlsa::~QuietAlsa() { set_alsa_handler(before_); }

}  // namespace pawl::render::sound
