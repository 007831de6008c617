#pragma once

#include "step/step.hpp"
#include "world/state.hpp"

namespace pawl {

struct World::Parts {
  WorldState state;
  Workspace workspace;
  GeometryCache geometries;
};

/// The library's own way into a World.
struct WorldAccess {
  static WorldState& state(World& world) { return world.parts_->state; }
  static const WorldState& state(const World& world) { return world.parts_->state; }
};

}  // namespace pawl
