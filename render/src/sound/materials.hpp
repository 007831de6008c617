// How each material sounds, by modal synthesis: a struck body rings as a sum of decaying tones.
#pragma once

#include "pawl/sim/body.hpp"
#include "sound/clip.hpp"

namespace pawl::render::sound {

struct Blow {
  /// In seconds.
  float start = 0;
  float gain = 1;
  /// 1 is for a body of half a metre.
  float pitch = 1;
  /// Under 1 for a body that something holds still, as a foot does.
  float ring = 1;
};

/// Where it is struck is left to the clip's dice.
void add_blow(Clip& clip, Material material, const Blow& blow);

/// One stretch of a scrape. `pace` is 1 for a metre a second.
void add_scrape(Clip& clip, Material material, float pace);

/// Against the others, for the same impulse.
float loudness_of(Material material);

}  // namespace pawl::render::sound
