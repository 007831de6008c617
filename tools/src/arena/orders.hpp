// What drives a fighter for one tick, and its packing: five bytes of input, and one byte for each command.
#pragma once

#include <cstdint>
#include <optional>

#include "pawl/sim/game.hpp"

namespace pawl::arena {

enum class Weapon : std::uint8_t { sword, rifle, shotgun };

/// As the yaw and the pitch of Controls.
struct Aim {
  Fixed heading{};
  Fixed pitch{};

  void fields(Fields& field);
};

/// Players, bots and guards all give these, so none can do what the others cannot.
struct Orders {
  /// Along the ground, in world axes, up to `run_speed`.
  Vector3 velocity{};
  /// With none, the fighter keeps facing the same way.
  std::optional<Aim> aim{};
  /// Held: throws what is carried, or uses the weapon as often as it allows.
  bool attack = false;
  /// Held: with the sword, keeps facing an enemy.
  bool lock = false;

  // Each of the rest is a command, to be given for one tick.
  /// An attack that counts even if the input of its tick is lost.
  bool strike = false;
  bool jump = false;
  /// Works a switch, gets on or off a vehicle, or picks a thing up or puts it down.
  bool use = false;
  bool kick = false;
  bool grenade = false;
  /// Freezes or melts all water.
  bool weather = false;
  bool next_weapon = false;
  std::optional<Weapon> weapon{};
};

/// With no aim, only the commands are kept.
Intent encode(const Orders& orders);
/// Any bytes give orders that the rules allow.
Orders decode(const Intent& intent);

Orders orders_of(const Controls& controls);

/// A unit vector.
Vector3 direction(const Aim& aim);
Fixed heading_of(const Vector3& direction);
Aim aim_along(const Vector3& direction);

}  // namespace pawl::arena
