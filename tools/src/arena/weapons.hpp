// The sword, the guns and the grenade.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// Each pellet that strikes is a hit of `hit_damage`.
struct GunDef {
  int pellets = 1;
  /// The angle from the aim to the ring of pellets around the first.
  Fixed spread{};
  Fixed range{};
  Fixed pause{};
  /// What a shot does to the shooter: an impulse, and an angle by which the gun climbs.
  Fixed recoil{};
  Fixed climb{};
  std::uint8_t shots_in_a_pickup = 0;
  std::uint8_t most_shots = 0;
};

inline constexpr GunDef rifle_def{
    .range = 120, .pause = 0.25_fx, .recoil = 60, .climb = 0.03_fx, .shots_in_a_pickup = 24, .most_shots = 72};
inline constexpr GunDef shotgun_def{.pellets = 6,
                                    .spread = 0.08_fx,
                                    .range = 20,
                                    .pause = 1,
                                    .recoil = 240,
                                    .climb = 0.08_fx,
                                    .shots_in_a_pickup = 6,
                                    .most_shots = 18};

constexpr const GunDef& definition_of(Weapon gun) { return gun == Weapon::shotgun ? shotgun_def : rifle_def; }

/// Guards never run out of shots, and nor do players in a scene with no pickups.
bool has_endless_supply(const Battle& battle, const Fighter& fighter);

void choose_weapon(Fighter& fighter, const Orders& orders);
/// Takes, keeps or drops the lock, and turns the fighter to its target.
void lock_on(const World& world, const Battle& battle, Fighter& fighter, bool wanted);
/// With the weapon in hand.
void attack(World& world, Battle& battle, Fighter& fighter);
void throw_grenade(World& world, Battle& battle, Fighter& fighter);

struct Shooter {
  FighterId fighter = FighterId::nobody;
  Cause cause = Cause::rifle;
};

/// Who fired a projectile with this user id: nobody, for one of the scene's own.
Shooter shooter_of(std::uint64_t user_id);

}  // namespace pawl::arena
