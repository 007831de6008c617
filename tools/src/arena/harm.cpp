#include "arena/harm.hpp"

#include <algorithm>

#include "arena/space.hpp"
#include "arena/weapons.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/projectile.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

Fighter* living(const World& world, Battle& battle, BodyId body) {
  Fighter* fighter = battle.find(body);
  return fighter != nullptr && is_alive(world, *fighter) ? fighter : nullptr;
}

/// An effect is known by its source and kind, so a tick's wounds make one.
void show_hurt(Battle& battle, const Fighter& victim, const Harm& harm, Fixed loss) {
  const auto earlier = std::ranges::find_if(
      battle.cues, [&](const Cue& cue) { return cue.kind == Effect::Kind::hurt && cue.source == victim.body; });
  if (earlier != battle.cues.end()) {
    earlier->size += loss / full_life;
  } else {
    battle.cues.push_back({Effect::Kind::hurt, victim.body, harm.point, loss / full_life, harm.direction});
  }
}

void take_shots(const World& world, Battle& battle) {
  for (const ProjectileEvent& hit : projectile_events(world)) {
    const Shooter shooter = shooter_of(hit.user_id);
    if (Fighter* victim = living(world, battle, hit.body)) {
      // A scene's own projectiles may be harmless casings, which must not count as head hits.
      const bool is_aimed = shooter.fighter != FighterId::nobody;
      const HitZone zone = is_aimed ? zone_at(hit.point.y - point_of(world, *victim).y) : HitZone::body;
      hurt(world, battle, *victim, {shooter.cause, hit.damage, shooter.fighter, zone, hit.point, hit.direction});
    } else if (!world.contains(hit.body) || world.type(hit.body) == BodyType::dynamic || health(world, hit.body)) {
      battle.claim(world, hit.body, shooter.fighter);
    }
  }
}

/// Landings are counted as falls, and meeting a wall or another fighter is harmless.
bool is_blow(const World& world, const Battle& battle, const DamageEvent& event, const Fighter& victim) {
  const auto is_the_landing = [&](const LandingEvent& landing) {
    return landing.character == event.body && landing.ground == event.source;
  };
  return world.contains(event.source) && world.type(event.source) == BodyType::dynamic &&
         !is_character(world, event.source) && battle.owner_of(event.source) != victim.id &&
         std::ranges::none_of(landing_events(world), is_the_landing);
}

void take_damage(const World& world, Battle& battle, const DamageEvent& event) {
  const FighterId owner = battle.owner_of(event.source);
  Fighter* victim = living(world, battle, event.body);
  if (victim == nullptr) {
    // The credit runs down a chain of tanks.
    battle.claim(world, event.body, owner);
    return;
  }
  const auto suffer = [&](Cause cause, Fixed factor) {
    hurt(world, battle, *victim,
         {.cause = cause, .damage = event.amount * factor, .attacker = owner, .point = event.point});
  };
  switch (event.cause) {
    case DamageEvent::Cause::hit:
      suffer(Cause::blow, is_blow(world, battle, event, *victim) ? blow_factor : 0);
      break;
    case DamageEvent::Cause::direct:
      suffer(Cause::blow, 1);
      break;
    case DamageEvent::Cause::crush:
      suffer(Cause::crush, crush_factor);
      break;
    case DamageEvent::Cause::blast:
      suffer(Cause::blast, 1);
      break;
    case DamageEvent::Cause::fragment:
      suffer(Cause::fragment, 1);
      break;
    case DamageEvent::Cause::load:
    case DamageEvent::Cause::projectile:
      break;
  }
}

void take_falls(const World& world, Battle& battle) {
  for (const LandingEvent& landing : landing_events(world)) {
    if (Fighter* victim = living(world, battle, landing.character)) {
      const Fixed amount = (landing.speed - safe_landing_speed) * fall_damage;
      hurt(world, battle, *victim, {.cause = Cause::fall, .damage = amount, .point = landing.point});
    }
  }
}

void breathe(const World& world, Battle& battle, Fighter& fighter) {
  const Vector3 head = point_of(world, fighter, eye_height);
  fighter.ticks_under_water = water_at(world, head) ? fighter.ticks_under_water + 1 : 0;
  if (fighter.ticks_under_water >= ticks_in(world, breath_time + gasp_pause)) {
    fighter.ticks_under_water = static_cast<std::uint32_t>(ticks_in(world, breath_time));
    hurt(world, battle, fighter, {.cause = Cause::drowning, .damage = gasp_damage, .point = head});
  }
}

bool has_strayed(const World& world, const Level& level, const Fighter& fighter) {
  const Vector3 feet = point_of(world, fighter);
  for (int axis = 0; level.bounded && axis < 3; ++axis) {
    if (feet[axis] < level.bounds.min[axis] || feet[axis] > level.bounds.max[axis]) {
      return true;
    }
  }
  return has_fallen_off(world, fighter.body);
}

}  // namespace

HitZone zone_at(Fixed height) {
  if (height < hip_height) {
    return HitZone::legs;
  }
  return height < neck_height ? HitZone::body : HitZone::head;
}

void blame(const World& world, Fighter& victim, FighterId attacker) {
  if (attacker != FighterId::nobody && attacker != victim.id) {
    victim.wound.attacker = attacker;
    victim.wound.tick = world.tick();
  }
}

void hurt(const World& world, Battle& battle, Fighter& victim, const Harm& harm) {
  const Fighter* attacker = battle.find(harm.attacker);
  const bool is_friendly = attacker != nullptr && victim.role != Role::player && attacker->role != Role::player;
  if (harm.damage <= 0 || victim.life <= 0 || battle.round.over || is_friendly ||
      world.tick() < victim.shielded_until) {
    return;
  }
  Fixed loss = harm.zone == HitZone::legs ? harm.damage * leg_share : harm.damage;
  if (harm.cause < Cause::fall) {
    loss /= victim.armour;
  }
  if (harm.zone == HitZone::head && victim.role != Role::boss && ++victim.head_hits >= fatal_head_hits) {
    loss = victim.life;
  }
  loss = std::min(loss, victim.life);
  victim.life -= loss;
  victim.wound.cause = harm.cause;
  blame(world, victim, harm.attacker);
  show_hurt(battle, victim, harm, loss);
}

void take_harm(const World& world, Battle& battle) {
  std::erase_if(battle.claims, [&](const Claim& claim) { return claim.until <= world.tick(); });
  if (battle.fighters.empty()) {
    return;
  }
  take_shots(world, battle);
  for (const DamageEvent& event : damage_events(world)) {
    take_damage(world, battle, event);
  }
  take_falls(world, battle);
  for (Fighter& fighter : battle.fighters) {
    if (is_alive(world, fighter) && !has_strayed(world, battle.level, fighter)) {
      breathe(world, battle, fighter);
    } else if (fighter.life > 0) {
      fighter.life = 0;
      fighter.wound.cause = Cause::straying;
    }
  }
}

}  // namespace pawl::arena
