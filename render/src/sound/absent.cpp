// For a build without OpenAL.
#include "pawl/render/soundtrack.hpp"
#include "sound/output.hpp"

namespace pawl::render::sound {

void hush_openal() {}

std::unique_ptr<Output> open_output(Destination /*destination*/) {
  throw SoundError("this build has no sound: install libopenal-dev, and configure with -DPAWL_SOUND=ON");
}

}  // namespace pawl::render::sound
