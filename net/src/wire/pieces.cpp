#include "wire/pieces.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {
namespace {

/// Flags and two counts.
constexpr std::size_t piece_header_bytes = 4;

std::size_t weight_in_piece(const SeatChange& change) { return 2 + change.name.size(); }
std::size_t weight_in_piece(const SeatIntent& intent) { return 1 + weight(intent.intent); }

}  // namespace

std::size_t weight(const Intent& intent) {
  std::size_t bytes = 1 + intent.input.size() + (intent.commands.empty() ? 0 : 1);
  for (const Bytes& command : intent.commands) {
    bytes += 1 + command.size();
  }
  return bytes;
}

std::size_t weight(const Piece& piece) {
  std::size_t bytes = piece_header_bytes;
  for (const SeatChange& change : piece.part.changes) {
    bytes += weight_in_piece(change);
  }
  for (const SeatIntent& intent : piece.part.intents) {
    bytes += weight_in_piece(intent);
  }
  return bytes;
}

std::vector<SharedPiece> split(Tick tick) {
  std::vector<SharedPiece> pieces;
  Tick part;
  std::size_t bytes = piece_header_bytes;
  const auto make_room = [&](std::size_t needed) {
    if (bytes + needed > max_piece_bytes) {
      pieces.emplace_back(Piece{.part = std::exchange(part, {}), .last = false});
      bytes = piece_header_bytes;
    }
    bytes += needed;
  };
  for (SeatChange& change : tick.changes) {
    make_room(weight_in_piece(change));
    part.changes.push_back(std::move(change));
  }
  for (SeatIntent& intent : tick.intents) {
    make_room(weight_in_piece(intent));
    part.intents.push_back(std::move(intent));
  }
  part.paused = tick.paused;
  pieces.emplace_back(Piece{.part = std::move(part), .last = true});
  return pieces;
}

bool merge(Tick& tick, const Piece& piece) {
  tick.changes.insert(tick.changes.end(), piece.part.changes.begin(), piece.part.changes.end());
  tick.intents.insert(tick.intents.end(), piece.part.intents.begin(), piece.part.intents.end());
  tick.paused = piece.part.paused;
  return is_valid(tick);
}

bool is_valid(const Tick& tick) {
  const auto out_of_order = [](const SeatIntent& a, const SeatIntent& b) { return a.seat >= b.seat; };
  return tick.changes.size() <= max_seat_changes &&
         std::adjacent_find(tick.intents.begin(), tick.intents.end(), out_of_order) == tick.intents.end();
}

}  // namespace pawl::net
