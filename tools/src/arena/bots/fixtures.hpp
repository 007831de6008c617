// The parts of a level that move, or that move a fighter.
#pragma once

#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl::arena::bots {

/// A body with a path, which is a lift if two of its stops turn out to be level with floors.
struct Mover {
  BodyId body{};
  std::vector<Pose> stops{};
};

/// A teleporter or a jump pad.
struct Gate {
  /// Both are near the height of the feet.
  Vector3 entry{};
  Vector3 exit{};
  Fixed radius{};
};

/// A trigger that sets a door or a lift off.
struct Switch {
  BodyId works{};
  /// It is at this body, or else at the position.
  BodyId handle{};
  Vector3 position{};
  /// With more than 0 it is pressed from that near. Otherwise it is stood on.
  Fixed range{};
};

struct Fixtures {
  std::vector<Mover> movers{};
  std::vector<Gate> gates{};
  std::vector<Switch> switches{};
  /// Where feet must not stray: under a crusher or a lift, into a machine, a teleporter or onto a pad.
  std::vector<Bounds> dangers{};

  [[nodiscard]] bool endanger(const Vector3& feet) const;
};

Fixtures fixtures_of(const World& world);

/// The box along the world's axes that holds the shape.
Bounds bounds_at(const Shape& shape, const Pose& pose);
Bounds joined(const Bounds& one, const Bounds& other);
bool holds(const Bounds& bounds, const Vector3& point);

}  // namespace pawl::arena::bots
