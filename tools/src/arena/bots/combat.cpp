#include "arena/bots/combat.hpp"

#include <algorithm>

#include "arena/bots/bots_tuning.hpp"
#include "arena/guards/guards_tuning.hpp"
#include "arena/space.hpp"
#include "arena/weapons.hpp"

namespace pawl::arena::bots {
namespace {

Weapon weapon_for(const Situation& now, Fixed distance) {
  const Fighter& self = now.self;
  // It keeps the one in hand a little beyond its range, so as not to swap at every step.
  const auto suits = [&](Weapon weapon, Fixed range) {
    return self.can_use(weapon) && distance < range + (self.weapon == weapon ? sword_range : 0);
  };
  if (suits(Weapon::sword, sword_reach)) {
    return Weapon::sword;
  }
  if (suits(Weapon::shotgun, 2 * shotgun_range) || !self.can_use(Weapon::rifle)) {
    return self.can_use(Weapon::shotgun) ? Weapon::shotgun : Weapon::sword;
  }
  return Weapon::rifle;
}

Fixed range_of(const Situation& now) {
  if (now.world.contains(now.self.load)) {
    return throwing_range;
  }
  if (now.self.weapon == Weapon::sword) {
    return sword_range;
  }
  return now.self.weapon == Weapon::rifle ? rifle_range : shotgun_range;
}

BodyId first_in_line(const Situation& now, const Vector3& point) {
  const Vector3 eye = now.feet + up * eye_height;
  return now.world.cast_ray(eye, point - eye, {.except = now.self.body}).value_or(Hit()).body;
}

/// One whose blast would reach the enemy but not the bot, and that is in the line of fire.
std::optional<Vector3> tank_near(const Situation& now, const Vector3& enemy) {
  for (const Breakable& thing : now.battle.level.breakables) {
    if (thing.health.explosion && now.world.contains(thing.body)) {
      const Vector3 centre = now.world.centre_of_mass(thing.body);
      const Fixed radius = thing.health.explosion->radius;
      if (length(centre - enemy) < radius * tank_share && length(centre - now.feet) > radius &&
          first_in_line(now, centre) == thing.body) {
        return centre;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_gun(const Situation& now) { return now.self.can_use(Weapon::rifle) || now.self.can_use(Weapon::shotgun); }

Aim lob_at(const Situation& now, const Vector3& point) {
  const Fixed flight = length(point - now.feet) / throw_speed;
  const Fixed sag = -now.world.definition().gravity.y * flight * flight / 2 - throw_lift * flight;
  return aim_at(now.world, now.self, point + up * sag);
}

bool Combat::look(const Situation& now, std::uint64_t turn) {
  const TickNumber tick = now.world.tick();
  const bool peace = now.battle.round.over || tick < truce_until_;
  const Sighting seen = peace ? Sighting() : spot_enemy(now, bot_sight, seen_.enemy, turn).value_or(Sighting());
  if (seen.enemy != seen_.enemy) {
    seen_since_ = tick;
    remembered_velocity_ = {};
    obstructed_ = false;
    grenade_at_ = 0;
  }
  seen_ = seen;
  if (seen.enemy != FighterId::nobody && tick > seen_since_ + ticks_in(now.world, longest_fight)) {
    truce_until_ = tick + ticks_in(now.world, truce_time);
  }
  return seen.enemy != FighterId::nobody;
}

Fixed Combat::distance(const Situation& now) const { return length(point_of(now.world, enemy(now)) - now.feet); }

bool Combat::is_pressing(const Situation& now) const { return has_gun(now) || distance(now) < duel_range; }

Orders Combat::move(const Situation& now, Pilot& pilot, Random& random) {
  const TickNumber tick = now.world.tick();
  const Vector3 target = point_of(now.world, enemy(now));
  const Vector3 way = level(target - now.feet);
  if (distance(now) > range_of(now) || obstructed_) {
    if (distance(now) < astray_distance && abs(target.y - now.feet.y) < highest_jump && !obstructed_) {
      pilot.halt();
      return {.velocity = way_round(now, normalized(way) * std::min(length(way) - 1, Fixed(1)), side_) * run_speed};
    }
    if (tick >= next_plan_ && (!pilot.is_under_way() || length(pilot.goal() - target) > pursuit_slack)) {
      next_plan_ = tick + ticks_in(now.world, 1);
      pilot.head_for(now, target);
    }
    if (pilot.is_under_way()) {
      return pilot.steer(now, random);
    }
  }
  pilot.halt();
  const Vector3 across = cross(normalized(way), up) * strafe_;
  const bool free = is_open(now, across * guarding::feeler_length);
  if (!free || tick >= strafe_until_) {
    strafe_ = -strafe_;
    strafe_until_ = tick + ticks_in(now.world, strafe_time * random.between(0.5_fx, 1.5_fx));
  }
  return {.velocity = free ? across * (walk_speed * 0.75_fx) : Vector3{}};
}

void Combat::strike(const Situation& now, Orders& orders, Random& random) {
  if (const Weapon weapon = weapon_for(now, distance(now)); weapon != now.self.weapon) {
    orders.weapon = weapon;
  }
  if (now.world.tick() < seen_since_ + ticks_in(now.world, talent_.reaction)) {
    orders.aim = aim_at(now.world, now.self, seen_.point);
  } else if (now.world.contains(now.self.load)) {
    orders.aim = lob_at(now, seen_.point);
    orders.attack = distance(now) < throwing_range + 1;
  } else if (!throw_grenade(now, orders, random)) {
    if (now.self.weapon != Weapon::sword) {
      shoot(now, orders, random);
    } else if (distance(now) < duel_range) {
      orders.aim = aim_at(now.world, now.self, seen_.point);
      orders.lock = true;
      orders.attack = distance(now) < sword_reach;
    }
  }
  remembered_velocity_ = now.world.velocity(enemy(now).body);
}

bool Combat::throw_grenade(const Situation& now, Orders& orders, Random& random) {
  const TickNumber tick = now.world.tick();
  const Fixed range = distance(now);
  if (now.self.grenades == 0 || obstructed_ || range < grenade_blast_radius + 2 || range > grenade_range) {
    grenade_at_ = 0;
  } else if (grenade_at_ == 0 && random.chance(grenade_chance)) {
    grenade_at_ = tick + ticks_in(now.world, wind_up_time);
  }
  if (grenade_at_ == 0) {
    return false;
  }
  const Vector3 way = point_of(now.world, enemy(now)) - now.feet;
  orders.aim = lob_at(now, now.feet + level(way) * grenade_flight_share + up * way.y);
  orders.grenade = tick >= grenade_at_ && tick >= now.self.throw_ready_at;
  grenade_at_ = orders.grenade ? 0 : grenade_at_;
  return true;
}

void Combat::shoot(const Situation& now, Orders& orders, Random& random) {
  const World& world = now.world;
  const BodyId cover = first_in_line(now, seen_.point);
  obstructed_ = world.contains(cover) && world.type(cover) != BodyType::dynamic && !health(world, cover);
  // The aim is held for a whole thought, so it is right for the middle of that.
  const Fixed lead = thought_pause / 2 + distance(now) / bullet_speed;
  const std::optional<Vector3> tank = tank_near(now, seen_.point);
  const Vector3 point = tank.value_or(seen_.point + level(remembered_velocity_) * lead);
  Aim aim = aim_at(world, now.self, point - level(world.velocity(now.self.body)) * (thought_pause / 2));
  const Fixed watched = Fixed(world.tick() - seen_since_) * tick_seconds(world);
  const Fixed error = talent_.aim_error * (2 - std::min(watched / settling_time, Fixed(1)));
  aim.heading += random.between(-error, error);
  aim.pitch += random.between(-error, error) - now.self.climb;
  orders.aim = aim;
  orders.attack = (tank || !obstructed_) && distance(now) < 3 * range_of(now);
}

}  // namespace pawl::arena::bots
