// Carries the light of the sky, and of the sun once it has bounced, through a lattice.
#pragma once

#include "indirect/lattice.hpp"

namespace pawl::render {

// In linear light. The last two are what falls on level surfaces in the open, and are repeated in indirect.glsl.
inline const glm::vec3 sun_colour{1.6F, 1.38F, 1.06F};
inline const glm::vec3 open_above{0.27F, 0.35F, 0.5F};
inline const glm::vec3 open_below{0.34F, 0.3F, 0.24F};

/// The light on surfaces that face +x, -x, +y, -y, +z and -z. The fourth number only makes for quick arithmetic.
using Irradiance = std::array<glm::vec4, 6>;

/// For each probe. Buried ones get none.
std::vector<Irradiance> transport(const Lattice& lattice);

}  // namespace pawl::render
