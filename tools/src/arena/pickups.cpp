#include "arena/pickups.hpp"

#include <algorithm>

#include "arena/space.hpp"
#include "arena/weapons.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

bool has_room(const Gun& gun, const GunDef& definition) { return gun.shots < definition.most_shots; }

void load_gun(Gun& gun, const GunDef& definition) {
  gun.shots = static_cast<std::uint8_t>(std::min<int>(gun.shots + definition.shots_in_a_pickup, definition.most_shots));
}

void take_gun(Fighter& fighter, Weapon weapon, Gun& gun) {
  if (!fighter.can_use(weapon) && fighter.weapon == Weapon::sword) {
    fighter.weapon = weapon;
  }
  gun.owned = true;
  load_gun(gun, definition_of(weapon));
}

void take(World& world, Battle& battle, Fighter& fighter, Pickup::Kind kind) {
  switch (kind) {
    case Pickup::Kind::rifle:
      take_gun(fighter, Weapon::rifle, fighter.rifle);
      break;
    case Pickup::Kind::shotgun:
      take_gun(fighter, Weapon::shotgun, fighter.shotgun);
      break;
    case Pickup::Kind::grenades:
      fighter.grenades =
          static_cast<std::uint8_t>(std::min<int>(fighter.grenades + grenades_in_a_pickup, max_grenades));
      break;
    case Pickup::Kind::ammunition:
      load_gun(fighter.rifle, rifle_def);
      load_gun(fighter.shotgun, shotgun_def);
      break;
    case Pickup::Kind::life:
      fighter.life = std::min(fighter.life + life_in_a_pickup, full_life);
      break;
    case Pickup::Kind::armour:
      fighter.armour = best_armour;
      break;
    case Pickup::Kind::key:
      battle.weather_ready_at = 0;
      change_weather(world, battle);
      break;
  }
}

bool is_within(const Vector3& offset, Fixed range) {
  return abs(offset.x) <= range && abs(offset.z) <= range && length(offset) <= range;
}

}  // namespace

bool has_use_for(const Fighter& fighter, Pickup::Kind kind) {
  if (fighter.role != Role::player) {
    return false;
  }
  switch (kind) {
    case Pickup::Kind::rifle:
      return !fighter.rifle.owned || has_room(fighter.rifle, rifle_def);
    case Pickup::Kind::shotgun:
      return !fighter.shotgun.owned || has_room(fighter.shotgun, shotgun_def);
    case Pickup::Kind::grenades:
      return fighter.grenades < max_grenades;
    case Pickup::Kind::ammunition:
      return (fighter.rifle.owned && has_room(fighter.rifle, rifle_def)) ||
             (fighter.shotgun.owned && has_room(fighter.shotgun, shotgun_def));
    case Pickup::Kind::life:
      return fighter.life < full_life;
    case Pickup::Kind::armour:
      return fighter.armour < best_armour;
    case Pickup::Kind::key:
      break;
  }
  return true;
}

void collect_pickups(World& world, Battle& battle) {
  for (Fighter& fighter : battle.fighters) {
    if (fighter.role != Role::player || !is_alive(world, fighter)) {
      continue;
    }
    const Vector3 feet = point_of(world, fighter);
    for (Pickup& pickup : battle.level.pickups) {
      if (is_there(world, pickup) && is_within(pickup.position - feet, pickup_reach) &&
          has_use_for(fighter, pickup.kind)) {
        take(world, battle, fighter, pickup.kind);
        pickup.back_at = world.tick() + ticks_in(world, pickup_pause);
        battle.cues.push_back({Effect::Kind::pickup, fighter.body, pickup.position + up * hip_height});
        // One a tick, since an effect is known by its source.
        break;
      }
    }
  }
}

bool is_frosty(const World& world) {
  const std::vector<WaterId> pools = waters(world);
  return !pools.empty() && water_definition(world, pools.front()).temperature < 0;
}

void change_weather(World& world, Battle& battle) {
  if (world.tick() >= battle.weather_ready_at && !waters(world).empty()) {
    set_temperature(world, is_frosty(world) ? thaw_temperature : frost_temperature);
    battle.weather_ready_at = world.tick() + ticks_in(world, weather_pause);
  }
}

}  // namespace pawl::arena
