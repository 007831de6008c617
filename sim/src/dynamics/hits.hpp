// Where the pieces of two bodies touch, or will before the step is over.
#pragma once

#include <span>
#include <vector>

#include "dynamics/approach.hpp"

namespace pawl {

struct PieceHit {
  PiecePair pair{};
  /// The share of the step at which the manifold holds: 0 unless the pieces were swept to their meeting.
  Fixed time{};
  Manifold manifold{};
  /// The body comes down on this face's plane, but beyond the face. It is kept only to judge seams by.
  bool missed = false;
};

/// How close is close, for one pair of bodies.
struct Nearness {
  Nearness(const Participant& first, const Participant& second, Fixed gravity_margin);

  /// For what is left of the step after `time`.
  [[nodiscard]] Tolerances tolerances(Fixed time) const;
  /// Drops the points that the rest of the step cannot close.
  void keep_reachable(Manifold& manifold, Fixed time) const;

  Fixed skin;
  /// For a pair that does not move, and what turning adds to that.
  Fixed margin;
  Fixed sweep;
  /// The first's travel against the second.
  Vector3 closing;
};

/// Appends to `hits`. `last_normal` is that of the pair's contact, or zero.
void find_hits(const Participant& first, const Participant& second, Fixed gravity_margin, const Vector3& last_normal,
               std::vector<PieceHit>& hits);

/// Where flush pieces meet, the edge of the next would catch a body that moves on the last. This gives such a hit
/// the normal of the face beyond the seam, or no points. Every hit must involve `mover`.
void smooth_seams(std::span<PieceHit> hits, const Participant& mover, Fixed gravity_margin);

/// Whether a one-way platform, if either body is one, holds the other along this normal.
bool is_from_above(const Participant& first, const Participant& second, const Vector3& normal);

}  // namespace pawl
