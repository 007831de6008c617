#pragma once

#include <span>
#include <vector>

#include "dynamics/contact.hpp"
#include "dynamics/hits.hpp"

namespace pawl {

/// Turns the hits between two bodies into contacts, one for each distinct normal. It keeps only buffers.
class ContactMaker {
 public:
  /// Appends to `contacts`, which take over the impulses of `previous`. It uses the hits up.
  void make(std::span<PieceHit> hits, std::span<const Contact> previous, Fixed substep_rate,
            std::vector<Contact>& contacts);

 private:
  /// Takes the points of a hit into the frames of the bodies.
  void take(PieceHit& hit);
  void keep_four(const PiecePair& pair, const Vector3& normal, Fixed slop);
  [[nodiscard]] Contact contact_of(const PiecePair& pair, const Vector3& normal, Fixed substep_rate) const;

  std::vector<ManifoldPoint> points_;
  std::vector<Vector3> flattened_;
  bool may_recycle_ = true;
};

}  // namespace pawl
