// A hit is a ghost if all its points lie in or under the plane of a face that the body is already held above.
// That needs no knowledge of neighbours, so it serves unclean meshes, compounds and separate flush bodies alike.
#include <array>

#include "collision/feature.hpp"
#include "dynamics/hits.hpp"

namespace pawl {
namespace {

/// The plane of a face at the start of the step, and one piece of the mover.
struct Floor {
  std::uint32_t mover_piece = 0;
  Vector3 point{};
  Vector3 normal{};
  /// How far that piece is above it.
  Fixed clearance{};
};

class Seams {
 public:
  Seams(const Participant& mover, Fixed gravity_margin) : mover_(mover), gravity_margin_(gravity_margin) {}

  /// A hit right above an edge, or on a face of the mover that lies flat, takes the normal of the face there.
  void snap_to_face(PieceHit& hit) const {
    const Side side = obstacle_side(hit);
    if (hit.manifold.face == side) {
      return;
    }
    const Piece obstacle = hit.pair.piece_at(side, 0);
    const Vector3 outward = obstacle.placement.axes.to_local(hit.manifold.normal_out_of(side));
    const Vector3 face = face_normal_at(obstacle.core, hit.manifold.points[0].on(side), outward, lip());
    if (dot(face, outward) > tuning::swept_merging_cosine) {
      hit.manifold.normal = obstacle.placement.axes.to_world(side == Side::first ? face : -face);
      hit.manifold.face = side;
    }
  }

  void note_floor(const PieceHit& hit) {
    const Side side = obstacle_side(hit);
    if (hit.manifold.face != side) {
      return;
    }
    Floor floor{hit.pair.piece(opposite(side)),
                hit.pair.piece_at(side, 0).placement.to_world(hit.manifold.points[0].on(side)),
                hit.manifold.normal_out_of(side)};
    const auto is_same = [&](const Floor& other) {
      return other.mover_piece == floor.mover_piece && dot(other.normal, floor.normal) > tuning::swept_merging_cosine &&
             abs(dot(other.point - floor.point, floor.normal)) < tuning::slop_in_skins * mover_.skin;
    };
    if (std::ranges::any_of(floors(), is_same)) {
      return;
    }
    floor.clearance = clearance(floor);
    if (floor.clearance < std::min<Fixed>(hit.manifold.smallest_gap(), 0) - lip()) {
      return;
    }
    if (floor_count_ < floors_.size()) {
      floors_[floor_count_++] = floor;
    } else if (Floor& furthest = *std::ranges::max_element(floors_, {}, &Floor::clearance);
               floor.clearance < furthest.clearance) {
      furthest = floor;
    }
  }

  /// If the hit is a ghost, the face beyond the seam.
  [[nodiscard]] std::optional<Floor> face_beyond(const PieceHit& hit) const {
    const Side side = obstacle_side(hit);
    const Piece obstacle = hit.pair.piece_at(side, 0);
    const Placement& frame = obstacle.placement;
    const Vector3 outward = hit.manifold.normal_out_of(side);
    for (const Floor& floor : floors()) {
      if (floor.mover_piece != hit.pair.piece(opposite(side)) ||
          (hit.manifold.face == side && outward == floor.normal)) {
        continue;
      }
      const Vector3 up = frame.axes.to_local(floor.normal);
      const Vector3 highest = std::ranges::max(hit.manifold.used(), {}, [&](const ManifoldPoint& point) {
                                return dot(point.on(side), up);
                              }).on(side);
      if (dot(highest - frame.to_local(floor.point), up) > lip()) {
        continue;
      }
      const Vector3 face = frame.axes.to_world(face_normal_at(obstacle.core, highest, up, lip()));
      // A hit on a face is a ghost only if that is the hidden side of the next piece.
      if (dot(face, floor.normal) >= tuning::seam_face_cosine &&
          !(hit.manifold.face == side && abs(dot(face, outward)) > tuning::swept_merging_cosine)) {
        return Floor{floor.mover_piece, frame.to_world(highest), face};
      }
    }
    return std::nullopt;
  }

  /// Collides with the face beyond the seam instead: now, or else where the step ends.
  void pass_over(PieceHit& hit, const Floor& beyond) const {
    const Side side = obstacle_side(hit);
    const Nearness nearness(*hit.pair.first, *hit.pair.second, gravity_margin_);
    const Vector3 face = hit.pair.piece_at(side, 0).placement.axes.to_local(beyond.normal);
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

 private:
  [[nodiscard]] Side obstacle_side(const PieceHit& hit) const {
    return hit.pair.first == &mover_ ? Side::second : Side::first;
  }
  [[nodiscard]] std::span<const Floor> floors() const { return {floors_.data(), floor_count_}; }
  [[nodiscard]] Fixed lip() const { return tuning::seam_in_skins * mover_.skin; }

  [[nodiscard]] Fixed clearance(const Floor& floor) const {
    const Piece piece = mover_.piece_at(floor.mover_piece, 0);
    return dot(support(piece, -floor.normal) - floor.point, floor.normal) - piece.core.radius;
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
  const auto each_hit = [hits](const auto& visit) {
    for (PieceHit& hit : hits) {
      if (hit.manifold.count != 0) {
        visit(hit);
      }
    }
  };
  Seams suspects(mover, gravity_margin);
  each_hit([&](PieceHit& hit) {
    suspects.snap_to_face(hit);
    suspects.note_floor(hit);
  });
  // The hidden side of a piece looks like a floor too, so only faces that no other could hide are trusted.
  Seams trusted(mover, gravity_margin);
  each_hit([&](PieceHit& hit) {
    if (!suspects.face_beyond(hit)) {
      trusted.note_floor(hit);
    }
  });
  each_hit([&](PieceHit& hit) {
    if (const auto beyond = trusted.face_beyond(hit)) {
      trusted.pass_over(hit, *beyond);
    }
  });
}

}  // namespace pawl
