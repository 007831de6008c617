#include "arena/lives.hpp"

#include <algorithm>
#include <string>

#include "arena/corpses.hpp"
#include "arena/driving.hpp"
#include "arena/paint.hpp"
#include "arena/space.hpp"
#include "arena/weapons.hpp"
#include "pawl/sim/character.hpp"

namespace pawl::arena {
namespace {

/// The library's health only reports what happens to a fighter, so it must never run out.
constexpr HealthDef reporting_health{.health = 1'000'000'000, .safe_speed = safe_blow_speed};

std::string body_name(const Fighter& fighter) {
  const auto number = static_cast<std::size_t>(fighter.id);
  return number < max_seats ? "player" + std::to_string(number) : "guard" + std::to_string(number - max_seats);
}

Fixed distance_to_company(const World& world, const Battle& battle, const Vector3& point) {
  Fixed nearest = Fixed::max();
  for (const Fighter& other : battle.fighters) {
    if (is_alive(world, other)) {
      nearest = std::min(nearest, length(point_of(world, other) - point));
    }
  }
  return nearest;
}

/// A spawn point. In a scene that has none, it is a place near the origin that has level under it.
Vector3 draw_spawn(World& world) {
  if (!world.spawns().empty()) {
    return spawn_point(world, static_cast<std::size_t>(world.random().below(world.spawns().size())));
  }
  const Vector3 place = direction({.heading = world.random().between(-pi, pi)}) * scatter_radius;
  return has_level_below(world, place + up * fighter_height) ? place : Vector3{};
}

Vector3 lonely_spawn(World& world, const Battle& battle) {
  Vector3 best;
  Fixed farthest = -1;
  for (int draw = 0; draw < spawn_draws; ++draw) {
    const Vector3 spawn = draw_spawn(world);
    if (const Fixed distance = distance_to_company(world, battle, spawn); distance > farthest) {
      best = spawn;
      farthest = distance;
    }
  }
  return best;
}

void remove_body(World& world, Fighter& fighter) {
  alight(world, fighter);
  if (world.contains(fighter.body)) {
    world.remove(fighter.body);
  }
  static_cast<Condition&>(fighter) = {};
}

void arm(const Battle& battle, Fighter& fighter) {
  fighter.armour = fighter.role == Role::boss ? best_armour : no_armour;
  fighter.grenades = fighter.role == Role::player ? 1 : 0;
  if (has_endless_supply(battle, fighter)) {
    fighter.rifle = {true, rifle_def.most_shots};
    fighter.shotgun = {true, shotgun_def.most_shots};
    fighter.weapon = fighter.role == Role::boss ? Weapon::shotgun : Weapon::rifle;
  }
}

void appear(World& world, const Battle& battle, Fighter& fighter, const Vector3& place) {
  remove_body(world, fighter);
  const Vector3 feet = free_spot(world, place, fighter_size);
  fighter.aim = {.heading = heading_of(-feet)};
  fighter.body = add_character(world, {.name = body_name(fighter),
                                       .position = feet,
                                       .facing = facing_of(fighter),
                                       .height = fighter_height,
                                       .radius = fighter_radius,
                                       .mass = fighter_mass,
                                       .push_force = push_force,
                                       .acceleration = ground_acceleration,
                                       .air_acceleration = air_acceleration,
                                       .jump_speed = jump_speed,
                                       .swim_speed = swim_speed,
                                       .colour = colour_of(fighter),
                                       .layers = fighter_layers});
  set_health(world, fighter.body, reporting_health);
  fighter.life = full_life;
  arm(battle, fighter);
}

void shield(const World& world, Fighter& fighter) {
  fighter.shielded_until = world.tick() + ticks_in(world, shield_time);
}

void credit_kill(const World& world, Battle& battle, const Fighter& victim) {
  const bool is_recent = world.tick() - victim.wound.tick <= ticks_in(world, credit_time);
  Fighter* killer = is_recent ? battle.find(victim.wound.attacker) : nullptr;
  if (killer != nullptr && killer->role == Role::player && !battle.round.over) {
    killer->score = std::min(killer->score + (victim.role == Role::boss ? boss_points : 1), highest_score);
  }
  if (battle.kills.size() == kills_shown) {
    battle.kills.erase(battle.kills.begin());
  }
  battle.kills.push_back(
      {killer != nullptr ? killer->id : FighterId::nobody, victim.id, victim.wound.cause, world.tick()});
}

Fighter& add_fighter(Battle& battle, FighterId id, Role role) {
  auto place = std::ranges::lower_bound(battle.fighters, id, {}, &Fighter::id);
  if (place == battle.fighters.end() || place->id != id) {
    place = battle.fighters.emplace(place);
  }
  place->id = id;
  place->role = role;
  return *place;
}

}  // namespace

void seat_player(World& world, Battle& battle, Seat seat) {
  Fighter& player = add_fighter(battle, id_of(seat), Role::player);
  appear(world, battle, player, spawn_point(world, static_cast<std::size_t>(seat)));
  if (battle.round.ticks > 0) {
    shield(world, player);
  }
}

void unseat_player(World& world, Battle& battle, Seat seat) {
  const FighterId id = id_of(seat);
  if (Fighter* fighter = battle.find(id)) {
    remove_body(world, *fighter);
  }
  // Whoever takes the seat next inherits no credit.
  std::erase_if(battle.fighters, [&](const Fighter& each) { return each.id == id; });
  std::erase_if(battle.claims, [&](const Claim& claim) { return claim.owner == id; });
  std::erase_if(battle.kills, [&](const Kill& kill) { return kill.killer == id || kill.victim == id; });
  for (Fighter& other : battle.fighters) {
    other.wound.attacker = other.wound.attacker == id ? FighterId::nobody : other.wound.attacker;
  }
  battle.round.winner = battle.round.winner == id ? FighterId::nobody : battle.round.winner;
}

FighterId enlist(World& world, Battle& battle, Role role, const Vector3& post) {
  const auto guards = static_cast<std::size_t>(
      std::ranges::count_if(battle.fighters, [](const Fighter& each) { return each.role != Role::player; }));
  if (guards == max_guards) {
    return FighterId::nobody;
  }
  Fighter& guard = add_fighter(battle, static_cast<FighterId>(max_seats + guards), role);
  guard.post = post;
  respawn(world, battle, guard);
  return guard.id;
}

void respawn(World& world, Battle& battle, Fighter& fighter) {
  if (fighter.role == Role::player) {
    appear(world, battle, fighter, lonely_spawn(world, battle));
    shield(world, fighter);
  } else {
    appear(world, battle, fighter, fighter.post);
  }
}

void bury_the_dead(World& world, Battle& battle) {
  for (Fighter& fighter : battle.fighters) {
    if (fighter.body == BodyId{} || fighter.life > 0) {
      continue;
    }
    if (is_alive(world, fighter)) {
      battle.cues.push_back({Effect::Kind::death, fighter.body, point_of(world, fighter, chest_height)});
      leave_corpse(world, battle, fighter);
    }
    credit_kill(world, battle, fighter);
    remove_body(world, fighter);
    fighter.back_at = world.tick() + ticks_in(world, fighter.role == Role::player ? respawn_time : guard_respawn_time);
  }
}

void raise_the_dead(World& world, Battle& battle) {
  while (!battle.corpses.empty() && battle.corpses.front().until <= world.tick()) {
    remove_oldest_corpse(world, battle);
  }
  for (Fighter& fighter : battle.fighters) {
    if (fighter.body == BodyId{} && fighter.back_at <= world.tick()) {
      respawn(world, battle, fighter);
    }
  }
}

void start_afresh(World& world, Battle& battle) {
  while (!battle.corpses.empty()) {
    remove_oldest_corpse(world, battle);
  }
  for (Fighter& fighter : battle.fighters) {
    remove_body(world, fighter);
    fighter.score = 0;
  }
  restore(world, battle.level);
  for (Fighter& fighter : battle.fighters) {
    respawn(world, battle, fighter);
  }
}

}  // namespace pawl::arena
