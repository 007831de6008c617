// A hit is a ghost if all its points lie in or under the plane of a face that the body is already held above.
// That needs no knowledge of neighbours, so it serves unclean meshes, compounds and separate flush bodies alike.
#include <array>

#include "collision/feature.hpp"
#include "dynamics/hits.hpp"

namespace pawl {
namespace {

/// The plane of a face that one piece of the mover lies on, at the start of the step.
struct Floor {
  std::uint32_t mover_piece = 0;
  Vector3 point{};
  Vector3 normal{};
};

class Seams {
 public:
  Seams(const Participant& mover, Fixed gravity_margin) : mover_(mover), gravity_margin_(gravity_margin) {}

  void note_floor(const PieceHit& hit) {
    const Side side = obstacle_side(hit);
    if (hit.manifold.count == 0 || hit.manifold.face != side || floor_count_ == floors_.size()) {
      return;
    }
    const Floor floor{hit.pair.piece(opposite(side)),
                      hit.pair.piece_at(side, 0).placement.to_world(hit.manifold.points[0].on(side)),
                      hit.manifold.normal_out_of(side)};
    const auto is_same = [&](const Floor& other) {
      return other.mover_piece == floor.mover_piece && dot(other.normal, floor.normal) > tuning::swept_merging_cosine &&
             abs(dot(other.point - floor.point, floor.normal)) < tuning::slop_in_skins * mover_.skin;
    };
    if (std::ranges::none_of(floors(), is_same) &&
        clearance(floor) >= std::min<Fixed>(hit.manifold.smallest_gap(), 0) - lip()) {
      floors_[floor_count_++] = floor;
    }
  }

  void smooth(PieceHit& hit) const {
    const Side side = obstacle_side(hit);
    const Piece obstacle = hit.pair.piece_at(side, 0);
    const Vector3 outward = obstacle.placement.axes.to_local(hit.manifold.normal_out_of(side));
    // On its own face a hit is a ghost only if that face is the hidden side of the next piece.
    const bool on_own_face = hit.manifold.face == side;
    for (const Floor& floor : floors()) {
      if (floor.mover_piece != hit.pair.piece(opposite(side))) {
        continue;
      }
      const Vector3 up = obstacle.placement.axes.to_local(floor.normal);
      const Vector3 highest = std::ranges::max(hit.manifold.used(), {}, [&](const ManifoldPoint& point) {
                                return dot(point.on(side), up);
                              }).on(side);
      if (dot(highest - obstacle.placement.to_local(floor.point), up) > lip()) {
        continue;
      }
      const Vector3 face = face_normal_at(obstacle.core, highest, up, lip());
      if (dot(face, up) >= tuning::seam_face_cosine &&
          !(on_own_face && abs(dot(face, outward)) > tuning::swept_merging_cosine)) {
        pass_over(hit, face,
                  {floor.mover_piece, obstacle.placement.to_world(highest), obstacle.placement.axes.to_world(face)});
        return;
      }
    }
  }

 private:
  [[nodiscard]] Side obstacle_side(const PieceHit& hit) const {
    return hit.pair.first == &mover_ ? Side::second : Side::first;
  }
  [[nodiscard]] std::span<const Floor> floors() const { return {floors_.data(), floor_count_}; }
  [[nodiscard]] Fixed lip() const { return tuning::seam_in_skins * mover_.skin; }

  /// How far the mover's piece is above a plane at the start.
  [[nodiscard]] Fixed clearance(const Floor& floor) const {
    const Piece piece = mover_.piece_at(floor.mover_piece, 0);
    return dot(support(piece, -floor.normal) - floor.point, floor.normal) - piece.core.radius;
  }

  /// Collides with the face beyond the seam instead: now, or else where the step ends.
  void pass_over(PieceHit& hit, const Vector3& face, const Floor& beyond) const {
    const Side side = obstacle_side(hit);
    const Nearness nearness(*hit.pair.first, *hit.pair.second, gravity_margin_);
    const auto collide_at = [&](Fixed time) {
      const Piece obstacle = hit.pair.piece_at(side, time);
      const Piece moving = hit.pair.piece_at(opposite(side), time);
      hit.time = time;
      hit.manifold = {};
      collide_through_face({obstacle.core, obstacle.placement}, face, {moving.core, moving.placement},
                           nearness.tolerances(time), hit.manifold);
      if (side == Side::second) {
        hit.manifold.swap_sides();
      }
      nearness.keep_reachable(hit.manifold, time);
    };
    collide_at(hit.time);
    // Beyond a ridge, the face's plane rises above the floor, and would lift a body that has not reached it.
    if (hit.manifold.count == 0 && length_bound(nearness.closing) > lip() &&
        length_bound(mover_.turn) <= tuning::straight_turn &&
        clearance(beyond) >= -tuning::slop_in_skins * nearness.skin) {
      collide_at(1);
    }
  }

  const Participant& mover_;
  Fixed gravity_margin_;
  std::array<Floor, limits::contacts_of_a_pair> floors_{};
  std::size_t floor_count_ = 0;
};

}  // namespace

void smooth_seams(std::span<PieceHit> hits, const Participant& mover, Fixed gravity_margin) {
  if (hits.size() < 2) {
    return;
  }
  Seams seams(mover, gravity_margin);
  for (const PieceHit& hit : hits) {
    seams.note_floor(hit);
  }
  for (PieceHit& hit : hits) {
    if (hit.manifold.count != 0) {
      seams.smooth(hit);
    }
  }
}

}  // namespace pawl
