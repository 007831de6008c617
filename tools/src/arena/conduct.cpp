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

void use_legs(World& world, Battle& battle, Fighter& fighter, const Orders& orders) {
  const Vector3 velocity = limited(level(orders.velocity), run_speed);
  if (is_driving(world, fighter) && !orders.jump) {
    battle.claim(world, fighter.vehicle, fighter.id);
    drive(world, fighter, velocity);
    return;
  }
  alight(world, fighter);
  const CharacterStatus status = character_status(world, fighter.body);
  const bool dives = status.footing == Footing::swimming && fighter.aim.pitch < -diving_pitch;
  walk(world, fighter.body, dives ? velocity - up * length(velocity) : velocity);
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
  } else if (!use(world, fighter.body, in_world(point_of(world, fighter, chest_height))) &&
             !board(world, battle, fighter)) {
    grab(world, battle, fighter);
  }
}

void use_arms(World& world, Battle& battle, Fighter& fighter, const Orders& orders) {
  const bool attacks = orders.attack || orders.strike;
  if (world.contains(fighter.load)) {
    battle.claim(world, fighter.load, fighter.id);
    if (attacks) {
      throw_load(world, battle, fighter);
    } else {
      carry(world, fighter);
    }
  } else if (world.tick() < fighter.ready_at || battle.round.over) {
    return;
  } else if (orders.grenade && fighter.grenades > 0) {
    throw_grenade(world, battle, fighter);
  } else if (orders.kick) {
    kick(world, battle, fighter);
  } else if (attacks) {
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
  face(world, fighter.body, facing_of(fighter));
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
