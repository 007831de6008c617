// Where a fighter can stand and step, asked of a level with nothing loose in it.
#pragma once

#include <cstdint>
#include <optional>

#include "pawl/sim/world.hpp"

namespace pawl::arena::bots {

enum class Gait : std::uint8_t {
  walk,
  jump,
  drop,
  gate,  ///< Through a teleporter, or off a jump pad.
  ride,  ///< On a lift.
};

struct Foothold {
  Vector3 feet{};
  BodyId floor{};
  /// Nothing is near it, and it is nearly level.
  bool open = false;
  /// It is the surface of a pool.
  bool wet = false;
};

/// A copy of the world without its loose bodies and doors, and with ice to stand for the surface of all water.
World bare_level(const World& world);

/// The floor at a point that is within a jump or a drop of the point's height, moved clear of any wall.
std::optional<Foothold> foothold_at(const World& bare, const Vector3& point);
/// How to go straight from one to the other, if that can be done.
std::optional<Gait> gait_between(const World& bare, const Foothold& from, const Foothold& to);

}  // namespace pawl::arena::bots
