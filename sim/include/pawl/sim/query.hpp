// What World's queries take and give. Everything is in world axes.
#pragma once

#include <cstdint>

#include "pawl/sim/body.hpp"

namespace pawl {

/// Which bodies a query sees.
struct Filter {
  /// Those on any of these layers.
  std::uint32_t mask = all_layers;
  /// Usually the one who asks.
  BodyId except{};
  bool sensors = false;
};

struct Hit {
  BodyId body{};
  /// The share of the travel that was made. It is 0 if the cast starts inside the body.
  Fixed fraction{};
  /// On the body, and out of it.
  Vector3 point{};
  Vector3 normal{};
};

/// Where a shape and a body come closest, or overlap most.
struct Proximity {
  BodyId body{};
  /// Negative when they overlap: moving the shape that far along the normal parts it from the deepest convex piece.
  Fixed distance{};
  Vector3 on_body{};
  Vector3 on_shape{};
  /// Out of the body, towards the shape.
  Vector3 normal{};
};

}  // namespace pawl
