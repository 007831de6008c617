#include "protocol/peer_inputs.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {

bool PeerInputs::has_input(Seats seats, TickNumber tick) const {
  for (const auto& [number, item] : inbox_.waiting()) {
    if (item.tick > tick) {
      break;
    }
    for (const SeatIntent& intent : item.piece->part.intents) {
      seats[index_of(intent.seat)] = seats[index_of(intent.seat)] && item.tick != tick;
    }
  }
  return seats.none();
}

bool PeerInputs::has_room_for_commands() const {
  return std::all_of(seats_.begin(), seats_.end(),
                     [](const auto& entry) { return entry.second.commands.size() < tuning::command_backlog; });
}

void PeerInputs::pass(Seats seats, TickNumber tick) {
  std::erase_if(seats_, [&](const auto& entry) { return !seats[index_of(entry.first)]; });
  // An input need not wait for those before it, but commands keep their order.
  for (const auto& [number, item] : inbox_.waiting()) {
    if (item.tick > tick) {
      break;
    }
    for (const SeatIntent& intent : item.piece->part.intents) {
      Held* held = seats[index_of(intent.seat)] ? &seats_[intent.seat] : nullptr;
      if (held != nullptr && held->input_tick < item.tick) {
        held->input = intent.intent.input;
        held->input_tick = item.tick;
        held->used_at = tick;
      }
    }
  }
  while (inbox_.front() != nullptr && inbox_.front()->tick <= tick && has_room_for_commands()) {
    const TimedPiece item = inbox_.pop();
    for (const auto& [seat, intent, replaced] : item.piece->part.intents) {
      if (const auto held = seats_.find(seat); held != seats_.end()) {
        held->second.commands.insert(held->second.commands.end(), intent.commands.begin(), intent.commands.end());
      }
    }
  }
}

SeatIntent PeerInputs::close(Seat seat, TickNumber tick) {
  Held& held = seats_[seat];
  SeatIntent closed{.seat = seat, .replaced = held.input_tick != tick};
  if (tick - held.used_at <= repeat_ticks_) {
    closed.intent.input = held.input;
  }
  for (; !held.commands.empty() && closed.intent.commands.size() < max_commands; held.commands.pop_front()) {
    closed.intent.commands.push_back(std::move(held.commands.front()));
  }
  return closed;
}

}  // namespace pawl::net
