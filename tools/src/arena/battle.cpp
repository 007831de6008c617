#include "arena/battle.hpp"

#include <algorithm>

#include "arena/space.hpp"

namespace pawl::arena {
namespace {

template <class Fighters, class Key, class Member>
auto* fighter_with(Fighters& fighters, Key key, Member member) {
  const auto found = std::ranges::find(fighters, key, member);
  return found == fighters.end() ? nullptr : &*found;
}

bool is_sound(const Fighter& fighter) {
  const auto number = static_cast<std::size_t>(fighter.id);
  return fighter.role <= Role::boss && (fighter.role == Role::player) == (number < max_seats) &&
         number < max_seats + max_guards && fighter.weapon <= Weapon::shotgun && fighter.armour >= no_armour &&
         fighter.wound.cause <= Cause::straying && fighter.score >= 0 && fighter.score <= highest_score;
}

bool is_sound(const Battle& battle) {
  using std::ranges::all_of;
  return all_of(battle.fighters, [](const Fighter& fighter) { return is_sound(fighter); }) &&
         std::ranges::adjacent_find(battle.fighters, std::ranges::greater_equal(), &Fighter::id) ==
             battle.fighters.end() &&
         all_of(battle.level.pickups, [](const Pickup& pickup) { return pickup.kind <= Pickup::Kind::key; }) &&
         all_of(battle.kills, [](const Kill& kill) { return kill.cause <= Cause::straying; }) &&
         all_of(battle.cues, [](const Cue& cue) { return cue.kind <= Effect::Kind::death; }) &&
         battle.claims.size() <= max_claims && battle.corpses.size() <= max_corpses &&
         battle.kills.size() <= kills_shown;
}

}  // namespace

void Noise::fields(Fields& field) {
  field("position", position);
  field("loudness", loudness);
  field("maker", maker);
}

void Cue::fields(Fields& field) {
  field("kind", kind);
  field("source", source);
  field("position", position);
  field("size", size);
  field("direction", direction);
  field("ground", ground);
}

void Claim::fields(Fields& field) {
  field("body", body);
  field("owner", owner);
  field("until", until);
}

void Corpse::fields(Fields& field) {
  field("fighter", fighter);
  field("bones", bones);
  field("until", until);
}

void Kill::fields(Fields& field) {
  field("killer", killer);
  field("victim", victim);
  field("cause", cause);
  field("tick", tick);
}

void Round::fields(Fields& field) {
  field("number", number);
  field("ticks", ticks);
  field("over", over);
  field("winner", winner);
}

void Battle::fields(Fields& field) {
  field("level", level);
  field("fighters", fighters);
  field("round", round);
  field("claims", claims);
  field("corpses", corpses);
  field("kills", kills);
  field("weather_ready_at", weather_ready_at);
  field("noises", noises);
  field("cues", cues);
  if (!is_sound(*this)) {
    throw InputError("the snapshot's arena has a value that is out of range");
  }
}

Fighter* Battle::find(FighterId id) { return fighter_with(fighters, id, &Fighter::id); }
const Fighter* Battle::find(FighterId id) const { return fighter_with(fighters, id, &Fighter::id); }

Fighter* Battle::find(BodyId body) { return body == BodyId{} ? nullptr : fighter_with(fighters, body, &Fighter::body); }

const Fighter* Battle::find(BodyId body) const {
  return body == BodyId{} ? nullptr : fighter_with(fighters, body, &Fighter::body);
}

bool Battle::is_taken(BodyId body) const {
  return std::ranges::any_of(
      fighters, [&](const Fighter& each) { return each.body == body || each.load == body || each.vehicle == body; });
}

bool Battle::has_players() const { return !fighters.empty() && fighters.front().role == Role::player; }

void Battle::claim(const World& world, BodyId body, FighterId owner) {
  if (owner == FighterId::nobody) {
    return;
  }
  std::erase_if(claims, [&](const Claim& each) { return each.body == body; });
  if (claims.size() == max_claims) {
    claims.erase(claims.begin());
  }
  claims.push_back({body, owner, world.tick() + ticks_in(world, credit_time)});
}

FighterId Battle::owner_of(BodyId body) const {
  const auto found = std::ranges::find(claims, body, &Claim::body);
  return found == claims.end() ? FighterId::nobody : found->owner;
}

}  // namespace pawl::arena
