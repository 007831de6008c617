// A hit is a ghost if all its points lie in or under the plane of a face that the body is already held above.
// That needs no knowledge of neighbours, so it serves unclean meshes, compounds and separate flush bodies alike.
#include <optional>

#include "collision/feature.hpp"
#include "dynamics/hits.hpp"
#include "numbers/small_list.hpp"

namespace pawl {
namespace {

/// The plane of a face, the obstacle's or its own, at the start of the step, and one piece of the mover.
struct Floor {
  std::uint32_t mover_piece = 0;
  Vector3 point{};
  Vector3 normal{};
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
    if (hit.manifold.face == Side::neither) {
      return;
    }
    add_floor(
        {hit.pair.piece(opposite(side)), hit.pair.piece_at(side, 0).placement.to_world(hit.manifold.points[0].on(side)),
         hit.manifold.normal_out_of(side)},
        std::min<Fixed>(hit.manifold.smallest_gap(), 0));
  }

  /// Unless the mover reaches further under it than `overlap`.
  void add_floor(const Floor& floor, Fixed overlap) {
    const Fixed slop = tuning::slop_in_skins * mover_.skin;
    const auto is_same = [&](const Floor& other) {
      return other.mover_piece == floor.mover_piece && dot(other.normal, floor.normal) > tuning::swept_merging_cosine &&
             abs(dot(other.point - floor.point, floor.normal)) < slop;
    };
    if (floors_.size() < tuning::most_floors && std::ranges::none_of(floors_, is_same) &&
        clearance(floor) >= overlap - lip()) {
      floors_.push_back(floor);
    }
  }

  [[nodiscard]] std::size_t floor_count() const { return floors_.size(); }

  /// If a floor from `first_floor` on makes the hit a ghost, the face beyond the seam.
  [[nodiscard]] std::optional<Floor> face_beyond(const PieceHit& hit, std::size_t first_floor = 0) const {
    const Side side = obstacle_side(hit);
    const Piece obstacle = hit.pair.piece_at(side, 0);
    const Placement& frame = obstacle.placement;
    const Vector3 outward = hit.manifold.normal_out_of(side);
    for (const Floor& floor : std::span(floors_).subspan(first_floor)) {
      if (floor.mover_piece != hit.pair.piece(opposite(side)) ||
          (hit.manifold.face != Side::neither && dot(outward, floor.normal) > tuning::swept_merging_cosine)) {
        continue;
      }
      const Vector3 up = frame.axes.to_local(floor.normal);
      // A real step in a mesh has a riser of its own, so a level facet that is met edge on is forgiven more.
      const bool edge_on = obstacle.core.kind == Core::Kind::facet &&
                           dot(outward, floor.normal) < tuning::level_cosine &&
                           abs(dot(obstacle.core.facet->normal, up)) > tuning::level_cosine;
      const Fixed highest_seam = edge_on ? tuning::facet_seam_in_skins * mover_.skin : lip();
      const auto is_under = [&](const Vector3& point) {
        return dot(point - frame.to_local(floor.point), up) <= highest_seam;
      };
      // A sweep that ends under the floor meets the next piece far down its side.
      Vector3 highest = support(obstacle.core, up);
      if (!is_under(highest + up * obstacle.core.radius)) {
        highest = highest_of(hit, up);
      }
      if (!is_under(highest)) {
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
  [[nodiscard]] Fixed lip() const { return tuning::seam_in_skins * mover_.skin; }

  /// Of the points that would catch first. Further ones may lie on the slope beyond the seam.
  [[nodiscard]] Vector3 highest_of(const PieceHit& hit, const Vector3& up) const {
    const Side side = obstacle_side(hit);
    const Fixed furthest = hit.manifold.face == side ? Fixed::max() : hit.manifold.smallest_gap() + lip();
    const auto height = [&](const ManifoldPoint& point) {
      return point.gap <= furthest ? dot(point.on(side), up) : -Fixed::max();
    };
    return std::ranges::max(hit.manifold.used(), {}, height).on(side);
  }

  [[nodiscard]] Fixed clearance(const Floor& floor) const {
    const Piece piece = mover_.piece_at(floor.mover_piece, 0);
    return dot(support(piece, -floor.normal) - floor.point, floor.normal) - piece.core.radius;
  }

  const Participant& mover_;
  Fixed gravity_margin_;
  SmallList<Floor, 32> floors_;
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
  // A straight sweep cuts into a hollow, and meets edge after edge. Each face beyond a seam hides the next.
  for (std::size_t first_new = 0; first_new < trusted.floor_count();) {
    const std::size_t first_floor = std::exchange(first_new, trusted.floor_count());
    each_hit([&](PieceHit& hit) {
      if (const auto beyond = hit.missed ? std::nullopt : trusted.face_beyond(hit, first_floor)) {
        trusted.pass_over(hit, *beyond);
        trusted.add_floor(*beyond, 0);
      }
    });
  }
}

}  // namespace pawl
