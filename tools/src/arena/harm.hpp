// All that takes life. The dead are buried later in the tick, so that the order of seats favours nobody.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

enum class HitZone : std::uint8_t { legs, body, head };

struct Harm {
  Cause cause = Cause::straying;
  /// Before armour.
  Fixed damage{};
  FighterId attacker = FighterId::nobody;
  HitZone zone = HitZone::body;
  Vector3 point{};
  Vector3 direction{};
};

/// Of a point that high above a fighter's feet.
HitZone zone_at(Fixed height);

/// For the living.
void hurt(const World& world, Battle& battle, Fighter& victim, const Harm& harm);
/// Credits the attacker with the victim's death if that comes soon, as from a fall.
void blame(const World& world, Fighter& victim, FighterId attacker);
/// Hurts fighters by what the last step did to them.
void take_harm(const World& world, Battle& battle);

}  // namespace pawl::arena
