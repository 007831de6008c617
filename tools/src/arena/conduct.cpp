#include "arena/conduct.hpp"

#include <algorithm>

#include "arena/driving.hpp"
#include "arena/hands.hpp"
#include "arena/noises.hpp"
#include "arena/pickups.hpp"
#include "arena/space.hpp"
#include "arena/weapons.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/trigger.hpp"

namespace pawl::arena {
namespace {

/// What the water or the ground makes of a wished velocity. A character by itself grips any ground alike.
Vector3 walk_towards(const World& world, const Fighter& fighter, const CharacterStatus& status, const Vector3& wished) {
  if (status.footing == Footing::swimming && fighter.aim.pitch < -diving_pitch) {
    return wished - up * length(wished);
  }
  if (status.footing == Footing::grounded && world.contains(status.ground) &&
      world.type(status.ground) == BodyType::immovable && world.definition(status.ground).friction < icy_friction) {
    const Vector3 glide = level(world.velocity(fighter.body) - status.ground_velocity);
    return glide + limited(wished - glide, ice_acceleration * tick_seconds(world));
  }
  return wished;
}

void use_legs(World& world, Battle& battle, Fighter& fighter, const Orders& orders) {
  const Vector3 velocity = limited(level(orders.velocity), run_speed);
  if (is_driving(world, fighter) && !orders.jump) {
    battle.claim(world, fighter.vehicle, fighter.id);
    drive(world, fighter, velocity);
    return;
  }
  alight(world, fighter);
  const CharacterStatus status = character_status(world, fighter.body);
  set_walk(world, fighter.body, walk_towards(world, fighter, status, velocity));
  if (orders.jump) {
    jump(world, fighter.body);
  }
  if (status.footing == Footing::grounded) {
    take_steps(world, battle, fighter, status);
  }
}

void use_what_is_at_hand(World& world, const Battle& battle, Fighter& fighter) {
  if (fighter.vehicle != BodyId{}) {
    alight(world, fighter);
  } else if (world.contains(fighter.load)) {
    fighter.load = {};
  } else if (!use_trigger(world, fighter.body, in_world(point_of(world, fighter, chest_height))) &&
             !board(world, battle, fighter)) {
    grab(world, battle, fighter);
  }
}

void use_arms(World& world, Battle& battle, Fighter& fighter, const Orders& orders) {
  const bool attacks = orders.attack || orders.strike;
  if (attacks || orders.grenade || orders.kick) {
    fighter.shielded_until = 0;
  }
  if (world.contains(fighter.load)) {
    battle.claim(world, fighter.load, fighter.id);
    if (attacks) {
      throw_load(world, battle, fighter);
    } else {
      carry(world, fighter);
    }
    return;
  }
  if (battle.round.over) {
    return;
  }
  const bool lobs = orders.grenade && fighter.grenades > 0;
  if ((lobs || orders.kick) && world.tick() >= fighter.throw_ready_at) {
    (lobs ? throw_grenade : kick)(world, battle, fighter);
    fighter.throw_ready_at = world.tick() + ticks_in(world, throw_pause);
    fighter.ready_at = std::max(fighter.ready_at, fighter.throw_ready_at);
  } else if (attacks && world.tick() >= fighter.ready_at) {
    attack(world, battle, fighter);
  }
}

}  // namespace

void obey(World& world, Battle& battle, Fighter& fighter, const Orders& orders) {
  if (!is_alive(world, fighter)) {
    return;
  }
  fighter.aim = orders.aim.value_or(fighter.aim);
  fighter.climb = std::max(fighter.climb - climb_recovery * tick_seconds(world), Fixed{});
  choose_weapon(fighter, orders);
  lock_on(world, battle, fighter, orders.lock);
  set_facing(world, fighter.body, facing_of(fighter));
  if (orders.use) {
    use_what_is_at_hand(world, battle, fighter);
  }
  use_legs(world, battle, fighter, orders);
  use_arms(world, battle, fighter, orders);
  if (orders.weather) {
    change_weather(world, battle);
  }
}

}  // namespace pawl::arena
