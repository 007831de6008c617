// What an arena player wants, and its packing: four bytes of input, and one byte for each command.
#pragma once

#include <cstdint>
#include <optional>

#include "pawl/sim/game.hpp"

namespace pawl::arena {

/// As a heading and a pitch of Controls.
struct Aim {
  Fixed heading{};
  Fixed pitch{};

  void fields(Fields& field);
};

struct Wish {
  /// Along the ground, in world axes.
  Vector3 velocity{};
  /// With none, the player stands and keeps facing the same way.
  std::optional<Aim> aim{};
  bool jump = false;
  /// Picks something up, or puts it down.
  bool grab = false;
  /// Throws what is carried, or shoves with empty hands.
  bool strike = false;
};

Intent encode(const Wish& wish);
/// Any bytes give a wish that the rules allow.
Wish decode(const Intent& intent);

Wish wish_of(const Controls& controls);

/// A unit vector.
Vector3 direction(const Aim& aim);
Fixed heading_of(const Vector3& direction);

}  // namespace pawl::arena
