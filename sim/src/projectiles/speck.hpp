// Projectiles and particles, as water and blasts see them.
#pragma once

#include <functional>

#include "pawl/sim/scaled.hpp"
#include "pawl/sim/vector.hpp"

namespace pawl {

class World;

struct Speck {
  Vector3 position{};
  Vector3 velocity{};
  Fixed radius{};
  Scaled mass{};
};

/// Gives the velocity that a speck gains. One that gains none is not woken.
using Kick = std::function<Vector3(const Speck&)>;

// Each looks at all that there are.
void kick_projectiles(World& world, const Kick& kick);
void kick_particles(World& world, const Kick& kick);

}  // namespace pawl
