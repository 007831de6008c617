// A player or a guard.
#pragma once

#include <array>
#include <cstdint>

#include "arena/orders.hpp"
#include "arena/tuning.hpp"

namespace pawl::arena {

/// A player's is its seat. Guards follow from `max_seats`.
enum class FighterId : std::uint8_t { nobody = 255 };

constexpr FighterId id_of(Seat seat) { return FighterId{static_cast<std::uint8_t>(seat)}; }

enum class Role : std::uint8_t { player, guard, boss };

/// What hurt a fighter. Armour counts against those before `fall`.
enum class Cause : std::uint8_t { sword, rifle, shotgun, blast, blow, fragment, fall, crush, drowning, straying };

struct Gun {
  bool owned = false;
  std::uint8_t shots = 0;

  void fields(Fields& field);
};

/// The last harm that a fighter took.
struct Wound {
  Cause cause = Cause::straying;
  /// Whoever hurt it last, and when. A later fall is still credited to them.
  FighterId attacker = FighterId::nobody;
  TickNumber tick = 0;

  void fields(Fields& field);
};

/// What a fighter starts afresh with each life.
struct Condition {
  /// A character, with its origin at its feet. None while the fighter is dead.
  BodyId body{};
  Fixed life{};
  Fixed armour = no_armour;
  std::uint8_t head_hits = 0;
  Wound wound{};
  TickNumber shielded_until = 0;
  std::uint32_t ticks_under_water = 0;

  Weapon weapon = Weapon::sword;
  Gun rifle{};
  Gun shotgun{};
  std::uint8_t grenades = 0;
  Aim aim{};
  /// How far recoil has raised the gun above the aim.
  Fixed climb{};
  /// From this tick it can attack again.
  TickNumber ready_at = 0;
  /// Likewise for a kick or a grenade, which need not wait for the weapon.
  TickNumber throw_ready_at = 0;
  /// Whom it has locked on to.
  FighterId target = FighterId::nobody;

  /// What it carries and what it drives, if the world has such bodies.
  BodyId load{};
  BodyId vehicle{};
  /// The way that its feet have gone, in steps from 0 to 2.
  Fixed stride{};
};

struct Fighter : Condition {
  FighterId id = FighterId::nobody;
  Role role = Role::player;
  /// Where a guard appears.
  Vector3 post{};
  /// While it is dead: when it comes back.
  TickNumber back_at = 0;
  /// In this round.
  std::int32_t score = 0;

  /// Null for the sword.
  [[nodiscard]] Gun* gun(Weapon which);
  [[nodiscard]] const Gun* gun(Weapon which) const;
  /// Whether it has the weapon, and something to fire from it.
  [[nodiscard]] bool can_use(Weapon which) const;

  void fields(Fields& field);
};

/// A step can take a body away, so this asks the world.
bool is_alive(const World& world, const Fighter& fighter);
/// Players fight everyone, and guards only players.
bool are_enemies(const Fighter& one, const Fighter& other);

// These are for the living.
/// The point at a height above its feet, such as `eye_height`.
Vector3 point_of(const World& world, const Fighter& fighter, Fixed height = 0);
/// The aim that sends a shot through the point, but for the gun's climb.
Aim aim_at(const World& world, const Fighter& fighter, const Vector3& point);
/// A level unit vector.
Vector3 facing_of(const Fighter& fighter);

}  // namespace pawl::arena
