#include "arena/rounds.hpp"

#include "arena/lives.hpp"
#include "arena/space.hpp"

namespace pawl::arena {

const Fighter* leader_of(const Battle& battle) {
  const Fighter* leader = nullptr;
  std::int32_t highest = 0;
  for (const Fighter& fighter : battle.fighters) {
    if (fighter.score >= highest) {
      leader = fighter.score > highest ? &fighter : nullptr;
      highest = fighter.score;
    }
  }
  return leader;
}

void keep_time(World& world, Battle& battle) {
  if (!battle.has_players()) {
    return;
  }
  Round& current = battle.round;
  ++current.ticks;
  if (current.over) {
    if (current.ticks >= ticks_in(world, break_time)) {
      current = {.number = current.number + 1, .winner = current.winner};
      battle.claims.clear();
      battle.kills.clear();
      start_afresh(world, battle);
    }
  } else if (const Fighter* leader = leader_of(battle);
             leader != nullptr && (leader->score >= winning_score || current.ticks >= ticks_in(world, round_time))) {
    current = {.number = current.number, .over = true, .winner = leader->id};
  }
}

}  // namespace pawl::arena
