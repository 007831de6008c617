#include "arena/weapons.hpp"

#include <algorithm>

#include "arena/hands.hpp"
#include "arena/harm.hpp"
#include "arena/paint.hpp"
#include "arena/space.hpp"
#include "pawl/sim/projectile.hpp"

namespace pawl::arena {
namespace {

/// A bullet's user id is this, its cause in the second byte and its shooter in the first.
constexpr std::uint64_t bullet_tag = 0xa2e7'a000'0000'0000U;
/// Where the flash is, in front of and below the eye.
constexpr Fixed muzzle_distance = 0.9_fx;
constexpr Fixed muzzle_drop = 0.25_fx;

Weapon after(Weapon weapon) {
  return weapon == Weapon::shotgun ? Weapon::sword : static_cast<Weapon>(static_cast<int>(weapon) + 1);
}

bool is_in_arc(const Fighter& fighter, const Vector3& offset) {
  return dot(level(offset), facing_of(fighter)) >= length(level(offset)) * cos(sword_arc);
}

bool can_reach(const World& world, const Fighter& fighter, const Fighter& other, Fixed range) {
  return are_enemies(fighter, other) && is_alive(world, other) &&
         length(point_of(world, other) - point_of(world, fighter)) <= range &&
         is_exposed(world, point_of(world, fighter, eye_height), fighter.body, other.body,
                    point_of(world, other, chest_height));
}

FighterId nearest_in_front(const World& world, const Battle& battle, const Fighter& fighter) {
  FighterId nearest = FighterId::nobody;
  Fixed range = lock_range;
  for (const Fighter& other : battle.fighters) {
    if (can_reach(world, fighter, other, range)) {
      if (const Vector3 offset = point_of(world, other) - point_of(world, fighter); is_in_arc(fighter, offset)) {
        nearest = other.id;
        range = length(offset);
      }
    }
  }
  return nearest;
}

/// Knocks loose things away, and damages what can break.
void cut_things(World& world, Battle& battle, const Fighter& fighter) {
  const Vector3 chest = in_world(point_of(world, fighter, chest_height));
  for (const Proximity& thing : world.near_point(chest, sword_reach - fighter_radius, {.except = fighter.body})) {
    const bool is_loose = world.type(thing.body) == BodyType::dynamic;
    if (battle.find(thing.body) != nullptr || !(is_loose || health(world, thing.body)) ||
        !is_in_arc(fighter, thing.on_body - chest) ||
        !is_exposed(world, chest, fighter.body, thing.body, thing.on_body)) {
      continue;
    }
    knock(world, battle, fighter, thing.body, knockback_speed, knockback_speed * fighter_mass);
    damage(world, thing.body, hit_damage);
  }
}

void swing(World& world, Battle& battle, Fighter& fighter) {
  const Vector3 chest = point_of(world, fighter, chest_height);
  const Vector3 forward = facing_of(fighter);
  fighter.ready_at = world.tick() + ticks_in(world, sword_pause);
  battle.noises.push_back({chest, sword_loudness, fighter.id});
  battle.cues.push_back({Effect::Kind::swing, fighter.body, chest, sword_reach, forward});
  for (Fighter& other : battle.fighters) {
    if (can_reach(world, fighter, other, sword_reach)) {
      if (const Vector3 point = point_of(world, other, chest_height); is_in_arc(fighter, point - chest)) {
        hurt(world, battle, other, {Cause::sword, hit_damage, fighter.id, HitZone::body, point, forward});
        knock(world, battle, fighter, other.body, knockback_speed, knockback_speed * fighter_mass);
      }
    }
  }
  cut_things(world, battle, fighter);
}

/// The first goes straight, and the rest in a ring around it.
Vector3 course_of(int pellet, const GunDef& gun, const Aim& aim, Fixed twist) {
  const Vector3 line = direction(aim);
  if (pellet == 0) {
    return line;
  }
  const Vector3 leaning = direction({aim.heading, aim.pitch + gun.spread});
  return rotate(Quaternion::from_axis_angle(line, twist + 2 * pi * pellet / (gun.pellets - 1)), leaning);
}

void fire(World& world, Battle& battle, Fighter& fighter, Gun& gun) {
  const GunDef& definition = definition_of(fighter.weapon);
  const Cause cause = fighter.weapon == Weapon::rifle ? Cause::rifle : Cause::shotgun;
  const Vector3 eye = in_world(point_of(world, fighter, eye_height));
  const Aim aim{fighter.aim.heading, fighter.aim.pitch + fighter.climb};
  const Fixed twist = definition.pellets > 1 ? world.random().between(0, 2 * pi) : 0;
  for (int pellet = 0; pellet < definition.pellets; ++pellet) {
    launch(world,
           {.position = eye,
            .velocity = course_of(pellet, definition, aim, twist) * bullet_speed,
            .radius = bullet_radius,
            .mass = bullet_mass,
            .gravity_scale = 0,
            .lifetime = std::max(definition.range / bullet_speed, tick_seconds(world)),
            .on_hit = OnHit::stop,
            .damage = hit_damage,
            .ignore = fighter.body,
            .user_id = bullet_tag | static_cast<std::uint64_t>(cause) << 8 | static_cast<std::uint64_t>(fighter.id)});
  }
  const Vector3 line = direction(aim);
  world.apply_impulse(fighter.body, Scaled(-definition.recoil) * line);
  fighter.climb = std::min(fighter.climb + definition.climb, highest_climb);
  fighter.ready_at = world.tick() + ticks_in(world, definition.pause);
  battle.noises.push_back({eye, gun_loudness, fighter.id});
  battle.cues.push_back({Effect::Kind::gunfire, fighter.body, eye + line * muzzle_distance - up * muzzle_drop,
                         sqrt(definition.recoil / rifle_def.recoil), line});
  if (!has_endless_supply(battle, fighter)) {
    --gun.shots;
  }
}

}  // namespace

bool has_endless_supply(const Battle& battle, const Fighter& fighter) {
  return fighter.role != Role::player || battle.level.pickups.empty();
}

void choose_weapon(Fighter& fighter, const Orders& orders) {
  if (orders.weapon && fighter.can_use(*orders.weapon)) {
    fighter.weapon = *orders.weapon;
  } else if (orders.next_weapon) {
    fighter.weapon = after(fighter.weapon);
  }
  while (!fighter.can_use(fighter.weapon)) {
    fighter.weapon = after(fighter.weapon);
  }
}

void lock_on(const World& world, const Battle& battle, Fighter& fighter, bool wanted) {
  if (!wanted || fighter.weapon != Weapon::sword) {
    fighter.target = FighterId::nobody;
    return;
  }
  const Fighter* target = battle.find(fighter.target);
  if (target == nullptr || !can_reach(world, fighter, *target, lock_keeping_range)) {
    fighter.target = nearest_in_front(world, battle, fighter);
    target = battle.find(fighter.target);
  }
  if (target != nullptr) {
    fighter.aim = aim_at(world, fighter, point_of(world, *target, chest_height));
  }
}

void attack(World& world, Battle& battle, Fighter& fighter) {
  if (Gun* gun = fighter.gun(fighter.weapon)) {
    fire(world, battle, fighter, *gun);
  } else {
    swing(world, battle, fighter);
  }
}

void throw_grenade(World& world, Battle& battle, Fighter& fighter) {
  const Vector3 eye = point_of(world, fighter, eye_height);
  // It starts clear of the thrower, unless that would put it through a wall.
  const Vector3 travel = direction(fighter.aim) * (fighter_radius + 2 * grenade_radius);
  const std::optional<Hit> wall = first_between(world, eye, eye + travel * 2, fighter.body);
  const BodyId grenade = world.add({.name = "grenade",
                                    .shape = Sphere{grenade_radius},
                                    .position = in_world(eye + travel * (wall ? wall->fraction : 1)),
                                    .velocity = throwing_velocity(fighter.aim),
                                    .mass = grenade_mass,
                                    .restitution = 0.3_fx,
                                    .rolling_resistance = 0.5_fx,
                                    .user_id = paint_of(grenade_colour)});
  // Losing its health lights its fuse.
  set_health(
      world, grenade,
      {.health = 1, .explosion = ExplosiveDef{grenade_blast_radius, grenade_damage, grenade_push, grenade_fuse}});
  damage(world, grenade, 1);
  battle.claim(world, grenade, fighter.id);
  --fighter.grenades;
}

Shooter shooter_of(std::uint64_t user_id) {
  if (user_id >> 16 != bullet_tag >> 16) {
    return {.cause = Cause::fragment};
  }
  const bool is_pellet = (user_id >> 8 & 0xffU) == static_cast<std::uint64_t>(Cause::shotgun);
  return {static_cast<FighterId>(user_id & 0xffU), is_pellet ? Cause::shotgun : Cause::rifle};
}

}  // namespace pawl::arena
