// Where a moving body would push another.
#pragma once

#include <vector>

#include "platforms/squeeze.hpp"

namespace pawl {

struct Meeting {
  /// The pushed body's index.
  std::uint32_t body = 0;
  Vector3 point{};
  /// Into the pushed body.
  Vector3 normal{};
  /// Along the normal, now. It is negative for an overlap.
  Fixed gap{};
  /// How far the move goes along the normal.
  Fixed approach{};
};

/// In order of body, and then of piece. A kinematic mover meets only dynamic bodies.
std::vector<Meeting> meetings_of(const World& world, const SqueezeFinder& bodies, std::uint32_t mover,
                                 const PlatformMove& move);

/// Whether any two of their pieces overlap. The bodies are given by index.
bool interpenetrate(const World& world, std::uint32_t first, std::uint32_t second);

}  // namespace pawl
