#include <algorithm>
#include <array>
#include <string>

#include "arena/pickups.hpp"
#include "arena/show/show.hpp"
#include "arena/space.hpp"
#include "arena/weapons.hpp"

namespace pawl::arena {
namespace {

struct Epitaph {
  const char* with_killer;
  const char* alone;
};

/// In the order of Cause.
constexpr std::array<Epitaph, 10> epitaphs{{{" cut down ", " was cut down"},
                                            {" shot ", " was shot"},
                                            {" peppered ", " was peppered"},
                                            {" blew up ", " blew up"},
                                            {" flattened ", " was flattened"},
                                            {" shredded ", " was shredded"},
                                            {" toppled ", " fell"},
                                            {" crushed ", " was crushed"},
                                            {" drowned ", " drowned"},
                                            {" threw out ", " left the arena"}}};

std::string name_of(const Battle& battle, const Frame& frame, FighterId id) {
  if (const Fighter* fighter = battle.find(id); fighter != nullptr && fighter->role != Role::player) {
    return fighter->role == Role::boss ? "The boss" : "A guard";
  }
  const auto player = std::ranges::find(frame.players, id, [](const Player& each) { return id_of(each.seat); });
  return player != frame.players.end() ? player->name : "Somebody";
}

TickNumber seconds_until(const World& world, TickNumber now, TickNumber then) {
  const TickNumber rate = world.definition().tick_rate;
  return then > now ? (then - now + rate - 1) / rate : 0;
}

std::string status_of(const World& world, const Battle& battle, const Fighter& fighter) {
  if (!is_alive(world, fighter)) {
    return "Back in " + std::to_string(seconds_until(world, world.tick(), fighter.back_at));
  }
  std::string status = std::array{"Sword", "Rifle", "Shotgun"}[static_cast<std::size_t>(fighter.weapon)];
  if (const Gun* gun = fighter.gun(fighter.weapon); gun != nullptr && !has_endless_supply(battle, fighter)) {
    status += ' ' + std::to_string(gun->shots);
  }
  if (world.contains(fighter.load)) {
    status = "Carrying";
  }
  if (fighter.grenades > 0) {
    status += ", grenades " + std::to_string(fighter.grenades);
  }
  if (fighter.armour > no_armour) {
    status += ", armour";
  }
  if (world.tick() < fighter.shielded_until) {
    status += ", shielded";
  }
  if (fighter.ticks_under_water > 0) {
    status += ", air " + std::to_string(seconds_until(world, fighter.ticks_under_water, ticks_in(world, breath_time)));
  }
  return status;
}

ItemId item_to_follow(const Battle& battle, const Fighter& fighter) {
  BodyId body = fighter.body;
  for (const Corpse& corpse : battle.corpses) {
    if (fighter.body == BodyId{} && corpse.fighter == fighter.id && !corpse.bones.empty()) {
      body = corpse.bones.front();
    }
  }
  return item_of(body);
}

std::string headline(const World& world, const Battle& battle, const Frame& frame) {
  const Round& current = battle.round;
  const std::string number = std::to_string(current.number);
  if (current.over) {
    return name_of(battle, frame, current.winner) + " wins round " + number;
  }
  const TickNumber left = seconds_until(world, current.ticks, ticks_in(world, round_time));
  if (left == 0) {
    return "Round " + number + ": the next to lead wins";
  }
  return "Round " + number + ", first to " + std::to_string(winning_score) + ", " + std::to_string(left / 60) +
         (left % 60 < 10 ? ":0" : ":") + std::to_string(left % 60);
}

std::string line_of(const Battle& battle, const Frame& frame, const Kill& kill) {
  const Epitaph& epitaph = epitaphs[static_cast<std::size_t>(kill.cause)];
  std::string victim = name_of(battle, frame, kill.victim);
  if (kill.killer == FighterId::nobody) {
    return victim + epitaph.alone;
  }
  if (static_cast<std::size_t>(kill.victim) >= max_seats) {
    victim[0] = static_cast<char>(victim[0] - 'A' + 'a');
  }
  return name_of(battle, frame, kill.killer) + epitaph.with_killer + victim;
}

}  // namespace

void show_standings(const World& world, const Battle& battle, Frame& frame) {
  for (Player& player : frame.players) {
    if (const Fighter* fighter = battle.find(id_of(player.seat))) {
      const Fighter* target = battle.find(fighter->target);
      player.item = item_to_follow(battle, *fighter);
      player.score = fighter->score;
      player.life = fighter->life / full_life;
      player.status = status_of(world, battle, *fighter);
      player.target = target != nullptr ? item_of(target->body) : ItemId{};
    }
  }
  // Somebody who plays alone has no round to win.
  if (battle.has_players() && battle.fighters.size() > 1 && !frame.diagram) {
    frame.text.push_back(headline(world, battle, frame));
    for (const Kill& kill : battle.kills) {
      if (world.tick() - kill.tick < ticks_in(world, kill_shown_time)) {
        frame.text.push_back(line_of(battle, frame, kill));
      }
    }
  }
  // The water may be out of sight.
  if (world.tick() < battle.weather_ready_at) {
    frame.text.emplace_back(is_frosty(world) ? "The water has frozen" : "The ice has melted");
  }
}

}  // namespace pawl::arena
