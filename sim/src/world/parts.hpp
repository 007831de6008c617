#pragma once

#include "step/step.hpp"
#include "systems/system.hpp"
#include "world/access.hpp"

namespace pawl {

struct World::Parts {
  WorldState state;
  Systems systems;
  Workspace workspace;
  GeometryCache geometries;
  PropertiesCache properties;
};

/// The library's own way into a World.
struct WorldAccess {
  static World::Parts& parts(World& world) { return *world.parts_; }
  static const World::Parts& parts(const World& world) { return *world.parts_; }
};

}  // namespace pawl
