#pragma once

#include <span>
#include <vector>

#include "dynamics/contact.hpp"
#include "dynamics/hits.hpp"

namespace pawl {

/// Turns the hits between two bodies into contacts, one or two for each distinct normal. It keeps only buffers.
class ContactMaker {
 public:
  /// Appends to `contacts`, which take over the impulses of `previous`. It uses the hits up.
  void make(std::span<PieceHit> hits, std::span<const Contact> previous, Fixed substep_rate,
            std::vector<Contact>& contacts);

 private:
  /// Takes the points of a hit into the frames of the bodies.
  void take(PieceHit& hit);
  void choose_points(const PiecePair& pair, const Vector3& normal);
  [[nodiscard]] Contact contact_of(const PiecePair& pair, const Vector3& normal, std::span<const ManifoldPoint> points,
                                   Fixed substep_rate) const;

  std::vector<ManifoldPoint> points_;
  bool may_recycle_ = true;
};

}  // namespace pawl
