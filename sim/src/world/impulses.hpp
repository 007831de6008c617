#pragma once

#include <optional>

#include "world/state.hpp"

namespace pawl {

/// An impulse or a force with an optional point, and a pure moment.
struct Load {
  ScaledVector3 linear{};
  std::optional<Vector3> point{};
  ScaledVector3 moment{};
};

// Both wake a dynamic body, and do nothing to any other.
void apply_impulse(WorldState& state, std::uint32_t index, const Load& impulse);
void apply_force(WorldState& state, std::uint32_t index, const Load& force);

}  // namespace pawl
