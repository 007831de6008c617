// When two moving pieces first come close.
#pragma once

#include <optional>

#include "collision/piece_pairs.hpp"
#include "collision/separation.hpp"
#include "dynamics/participant.hpp"

namespace pawl {

struct PiecePair {
  const Participant* first = nullptr;
  const Participant* second = nullptr;
  std::uint32_t first_piece = 0;
  std::uint32_t second_piece = 0;

  [[nodiscard]] const Participant& body(Side side) const { return side == Side::first ? *first : *second; }
  [[nodiscard]] std::uint32_t piece(Side side) const { return side == Side::first ? first_piece : second_piece; }
  [[nodiscard]] Piece piece_at(Side side, Fixed time) const { return body(side).piece_at(piece(side), time); }
  [[nodiscard]] Separation separation_at(Fixed time, const SearchLimits& limits) const {
    return separation_of(piece_at(Side::first, time), piece_at(Side::second, time), limits);
  }
};

/// Visits at least the pairs that come within `margin` during the step.
template <class Visit>
void for_each_piece_pair(const Participant& first, const Participant& second, Fixed margin, const Visit& visit) {
  const bool same_stop = first.stop == second.stop;
  const Fixed unshared = same_stop ? 0 : length_bound((first.stop > second.stop ? first : second).travel);
  for_each_piece_pair({*first.geometry, first.frame}, {*second.geometry, second.frame}, first.travel - second.travel,
                      margin + first.bounded_sweep() + second.bounded_sweep() + unshared,
                      [&](std::uint32_t own, std::uint32_t other) { visit(PiecePair{&first, &second, own, other}); });
}

struct Approach {
  /// A share of the step.
  Fixed time{};
  Vector3 normal{};
};

/// The first time at which the gap is within `tolerance` of `target`, which may be an overlap.
/// `guess` is the normal at the start, or zero.
std::optional<Approach> first_approach(const PiecePair& pair, Fixed target, Fixed tolerance, const Vector3& guess = {});

}  // namespace pawl
