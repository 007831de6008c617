// Teleporters, for what is no body.
#pragma once

#include <optional>

#include "pawl/sim/teleporter.hpp"

namespace pawl {

struct GateCrossing {
  TeleporterId teleporter{};
  /// The share of the way at which the point enters.
  Fixed fraction{};
  /// To be added to the point's position.
  Vector3 shift{};
  Fixed radius{};
};

/// The first teleporter that a point enters on a straight way. One that the way starts in does not count, so a point
/// that arrives inside a gate is not sent back.
std::optional<GateCrossing> gate_crossed(const World& world, const Vector3& from, const Vector3& to);

}  // namespace pawl
