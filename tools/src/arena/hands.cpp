#include "arena/hands.hpp"

#include <algorithm>
#include <utility>

#include "arena/harm.hpp"
#include "arena/space.hpp"
#include "pawl/sim/character.hpp"

namespace pawl::arena {

std::vector<BodyId> within_reach(const World& world, const Fighter& fighter) {
  const Vector3 hips = point_of(world, fighter, hip_height);
  std::vector<BodyId> bodies = loose_bodies_near(world, hips + facing_of(fighter) * reach, reach, fighter.body);
  std::erase_if(bodies, [&](BodyId body) {
    const std::optional<Hit> hit = first_between(world, hips, world.centre_of_mass(body), fighter.body);
    return hit && world.type(hit->body) != BodyType::dynamic;
  });
  return bodies;
}

bool can_lift(const World& world, BodyId body) {
  return world.type(body) == BodyType::dynamic && world.mass(body) <= Scaled(heaviest_load) &&
         radius_of(world, body) <= largest_load_radius;
}

void grab(const World& world, const Battle& battle, Fighter& fighter) {
  const std::vector<BodyId> bodies = within_reach(world, fighter);
  const auto found =
      std::ranges::find_if(bodies, [&](BodyId body) { return can_lift(world, body) && !battle.is_taken(body); });
  fighter.load = found == bodies.end() ? BodyId{} : *found;
}

void carry(World& world, Fighter& fighter) {
  const Fixed arm = fighter_radius + carry_gap + radius_of(world, fighter.load);
  const Vector3 place = point_of(world, fighter, carry_height) + facing_of(fighter) * arm;
  const Vector3 offset = place - world.centre_of_mass(fighter.load);
  const CharacterStatus status = character_status(world, fighter.body);
  // Standing on one's own load would be a way to fly.
  if (length(offset) > carry_slack + arm || (status.footing == Footing::grounded && status.ground == fighter.load) ||
      world.type(fighter.load) != BodyType::dynamic) {
    fighter.load = {};
    return;
  }
  const Fixed seconds = tick_seconds(world);
  const Fixed share = std::min(carry_rate * seconds, Fixed(1));
  const Vector3 velocity = world.velocity(fighter.load);
  const Vector3 wanted = world.velocity(fighter.body) + offset * (share / seconds);
  world.set_velocity(fighter.load, velocity + limited(wanted - velocity, carry_acceleration * seconds));
  world.set_angular_velocity(fighter.load, world.angular_velocity(fighter.load) * (1 - share));
}

Vector3 throwing_velocity(const Aim& aim) { return direction(aim) * throw_speed + up * throw_lift; }

void throw_load(World& world, Battle& battle, Fighter& fighter) {
  const BodyId load = std::exchange(fighter.load, {});
  if (world.type(load) == BodyType::dynamic) {
    world.set_velocity(load, throwing_velocity(fighter.aim));
    battle.claim(world, load, fighter.id);
  }
  fighter.ready_at = world.tick() + ticks_in(world, throw_pause);
}

void knock(World& world, Battle& battle, const Fighter& fighter, BodyId body, Fixed speed, Fixed impulse) {
  const Vector3 away = direction({fighter.aim.heading, knock_pitch});
  world.apply_impulse(body, std::min(world.mass(body) * Scaled(speed), Scaled(impulse)) * away);
  if (Fighter* victim = battle.find(body)) {
    blame(world, *victim, fighter.id);
  } else {
    battle.claim(world, body, fighter.id);
  }
}

void kick(World& world, Battle& battle, Fighter& fighter) {
  for (const BodyId body : within_reach(world, fighter)) {
    knock(world, battle, fighter, body, kick_speed, kick_impulse);
    if (is_named(world.name(body), "can")) {
      battle.noises.push_back({world.centre_of_mass(body), can_loudness, fighter.id});
    }
  }
}

}  // namespace pawl::arena
