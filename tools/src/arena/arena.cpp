#include "arena/arena.hpp"

#include "arena/bots/bots.hpp"
#include "arena/conduct.hpp"
#include "arena/harm.hpp"
#include "arena/lives.hpp"
#include "arena/noises.hpp"
#include "arena/pickups.hpp"
#include "arena/rounds.hpp"
#include "arena/show/show.hpp"
#include "arena/space.hpp"

namespace pawl::arena {

GameIdentity Arena::identity() const { return {"arena", rules_version}; }

std::unique_ptr<Game> Arena::clone() const { return std::make_unique<Arena>(*this); }

void Arena::fields(Fields& field) {
  field("opened", opened_);
  field("battle", battle_);
  field("guards", guards_);
}

void Arena::open(World& world) {
  if (opened_) {
    return;
  }
  opened_ = true;
  const std::vector<Mark> marks = marks_in(world);
  battle_.level = survey(world, marks);
  for (const Mark& mark : marks) {
    world.remove(mark.body);
  }
  guards_.muster(world, battle_, marks);
}

void Arena::join(World& world, Seat seat) {
  open(world);
  seat_player(world, battle_, seat);
}

void Arena::leave(World& world, Seat seat) { unseat_player(world, battle_, seat); }

void Arena::step(World& world, std::span<const SeatIntent> intents) {
  open(world);
  battle_.noises.clear();
  battle_.cues.clear();
  take_harm(world, battle_);
  listen_to_the_level(world, battle_);
  bury_the_dead(world, battle_);
  for (const SeatIntent& intent : intents) {
    if (Fighter* player = battle_.find(id_of(intent.seat))) {
      obey(world, battle_, *player, decode(intent.intent));
    }
  }
  guards_.step(world, battle_);
  bury_the_dead(world, battle_);
  collect_pickups(world, battle_);
  raise_the_dead(world, battle_);
  keep_time(world, battle_);
  if (battle_.has_players() && world.tick() % ticks_in(world, retrieval_pause) == 0) {
    retrieve_one(world);
  }
}

void Arena::present(const World& world, Frame& frame) const {
  paint_bodies(world, frame);
  if (opened_) {
    show_level(world, battle_.level, frame);
  } else {
    show_marks(world, frame);
  }
  show_cues(world, battle_, frame);
  show_standings(world, battle_, frame);
  guards_.present(world, battle_, frame);
  show_fighters(world, battle_, frame);
}

Intent Arena::control(const Controls& controls) const { return encode(orders_of(controls)); }

std::unique_ptr<Bot> Arena::make_bot(Seat seat, std::uint64_t seed) const { return make_arena_bot(seat, seed); }

}  // namespace pawl::arena
