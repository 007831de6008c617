#include "writing/note_taker.hpp"

#include <algorithm>
#include <utility>

namespace pawl::replay {

void NoteTaker::start(const Simulation& state, const Frame& frame) {
  tick_ = state.tick();
  seats_.clear();
  for (const Occupant& occupant : state.occupants()) {
    seats_[occupant.seat].name = occupant.name;
  }
  follow_players(frame);
  note_scores();
}

void NoteTaker::step(const Tick& tick, const Frame& frame) {
  ++tick_;
  for (const SeatChange& change : tick.changes) {
    change_seat(change);
  }
  for (const Effect& effect : frame.effects) {
    if (effect.kind == Effect::Kind::death) {
      writer_.add_note({.kind = Note::Kind::death, .tick = tick_, .name = name_of(effect.source, frame)});
    }
  }
  if (std::ranges::find(frame.effects, Effect::Kind::blast, &Effect::kind) != frame.effects.end()) {
    writer_.add_note({.kind = Note::Kind::blast, .tick = tick_});
  }
  follow_players(frame);
}

void NoteTaker::note_scores() {
  for (auto& [seat, player] : seats_) {
    note_score(seat, player);
  }
}

// It ignores what Simulation::step ignores.
void NoteTaker::change_seat(const SeatChange& change) {
  const auto seated = seats_.find(change.seat);
  if (change.kind == SeatChange::Kind::left && seated != seats_.end()) {
    note_score(change.seat, seated->second);
    writer_.add_note({.kind = Note::Kind::left, .tick = tick_, .name = seated->second.name, .seat = change.seat});
    seats_.erase(seated);
  } else if (change.kind == SeatChange::Kind::joined && seated == seats_.end() &&
             static_cast<std::size_t>(change.seat) < max_seats) {
    const std::string& name = seats_[change.seat].name = change.name.substr(0, max_name_bytes);
    writer_.add_note({.kind = Note::Kind::joined, .tick = tick_, .name = name, .seat = change.seat});
  }
}

void NoteTaker::note_score(Seat seat, Seated& player) {
  if (std::exchange(player.noted_score, player.score) != player.score) {
    writer_.add_note(
        {.kind = Note::Kind::score, .tick = tick_, .name = player.name, .seat = seat, .score = player.score});
  }
}

// A player who dies may have another item before and after.
std::string NoteTaker::name_of(ItemId item, const Frame& frame) const {
  for (const auto& [seat, player] : seats_) {
    if (player.item == item) {
      return player.name;
    }
  }
  if (const auto player = std::ranges::find(frame.players, item, &Player::item); player != frame.players.end()) {
    return player->name;
  }
  const Item* found = frame.find(item);
  return found != nullptr ? found->name : "";
}

void NoteTaker::follow_players(const Frame& frame) {
  for (const Player& player : frame.players) {
    if (const auto seated = seats_.find(player.seat); seated != seats_.end()) {
      seated->second.item = player.item;
      seated->second.score = player.score;
    }
  }
}

}  // namespace pawl::replay
