#include "arena/noises.hpp"

#include <utility>

#include "arena/space.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

FighterId opener_of(const World& world, const Battle& battle, const Vector3& door) {
  FighterId opener = FighterId::nobody;
  Fixed nearest = opening_range;
  for (const Fighter& fighter : battle.fighters) {
    const Fixed distance = is_alive(world, fighter) ? length(point_of(world, fighter) - door) : Fixed::max();
    if (distance < nearest) {
      opener = fighter.id;
      nearest = distance;
    }
  }
  return opener;
}

void listen_to_doors(const World& world, Battle& battle) {
  for (Door& door : battle.level.doors) {
    const bool moving = world.contains(door.body) && path_state(world, door.body) == PathState::moving;
    if (!std::exchange(door.moving, moving) && moving) {
      const Vector3 position = world.centre_of_mass(door.body);
      battle.noises.push_back({position, door_loudness, opener_of(world, battle, position)});
    }
  }
}

void listen_to_cans(const World& world, Battle& battle) {
  for (const ContactEvent& event : world.contact_events()) {
    const Touch& touch = event.touch;
    for (const auto& [can, other] : {std::pair(touch.first, touch.second), std::pair(touch.second, touch.first)}) {
      if (event.kind == ContactEvent::Kind::began && world.contains(can) && is_named(world.name(can), "can") &&
          length(world.velocity(can)) >= clatter_speed) {
        if (const Fighter* kicker = battle.find(other)) {
          battle.claim(world, can, kicker->id);
        }
        battle.noises.push_back({world.centre_of_mass(can), can_loudness, battle.owner_of(can)});
      }
    }
  }
}

}  // namespace

void take_steps(const World& world, Battle& battle, Fighter& fighter, const CharacterStatus& status) {
  const Fixed speed = length(level(world.velocity(fighter.body) - status.ground_velocity));
  if (speed < stepping_speed) {
    return;
  }
  const Fixed before = fighter.stride;
  fighter.stride += speed * tick_seconds(world) / step_length;
  // A foot comes down where the legs are widest apart, which is halfway between whole steps.
  const bool treads = round(fighter.stride) != round(before);
  fighter.stride -= 2 * (round(fighter.stride - 0.5_fx) / 2);
  if (!treads) {
    return;
  }
  const Vector3 feet = point_of(world, fighter);
  battle.cues.push_back({Effect::Kind::footstep, fighter.body, feet, speed, {}, status.ground});
  if (speed > quiet_speed) {
    battle.noises.push_back({feet, running_loudness, fighter.id});
  } else if ((world.contains(status.ground) && is_named(world.name(status.ground), "puddle")) ||
             water_at(world, feet + up * sole_height)) {
    battle.noises.push_back({feet, puddle_loudness, fighter.id});
  }
}

void listen_to_the_level(const World& world, Battle& battle) {
  listen_to_doors(world, battle);
  if (battle.fighters.empty()) {
    return;
  }
  listen_to_cans(world, battle);
  for (const BlastEvent& blast : blast_events(world)) {
    battle.noises.push_back({blast.position, gun_loudness, battle.owner_of(blast.source)});
  }
}

}  // namespace pawl::arena
