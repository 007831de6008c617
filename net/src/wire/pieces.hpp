// A full tick is twenty times the size of a datagram, so ticks travel in pieces. Most are one piece.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "pawl/sim/tick.hpp"

namespace pawl::net {

/// Leaves room in a datagram for the longest header.
inline constexpr std::size_t max_piece_bytes = 900;
/// Every seat may be left and taken again.
inline constexpr std::size_t max_seat_changes = 2 * max_seats;

struct Piece {
  Tick part{};
  /// It completes its tick.
  bool last = true;

  friend bool operator==(const Piece&, const Piece&) = default;
};

/// One piece waits in the queue of every peer. Compares by content.
class SharedPiece {
 public:
  SharedPiece() = default;
  explicit SharedPiece(Piece piece) : piece_(std::make_shared<const Piece>(std::move(piece))) {}

  const Piece& operator*() const { return *piece_; }
  const Piece* operator->() const { return piece_.get(); }

  friend bool operator==(const SharedPiece& a, const SharedPiece& b) { return *a == *b; }

 private:
  std::shared_ptr<const Piece> piece_;
};

/// The most bytes that it takes in a datagram.
std::size_t weight(const Intent& intent);
std::size_t weight(const Piece& piece);

std::vector<SharedPiece> split(Tick tick);
/// Its changes are within their limit, and its seats in order.
[[nodiscard]] bool is_valid(const Tick& tick);
/// Adds the next piece to a tick. False if the tick is then not valid.
[[nodiscard]] bool merge(Tick& tick, const Piece& piece);

}  // namespace pawl::net
