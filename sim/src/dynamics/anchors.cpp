// The solver keeps a contact's levers for the whole step. On a curved surface the contact wanders meanwhile, and levers
// from the start of the step would lag: a body that rocks would gain energy with every swing. So they are led.
#include "dynamics/anchors.hpp"

#include "collision/feature.hpp"

namespace pawl {
namespace {

/// A point of the side that does not face the normal exactly would turn rolling into a kick.
void turn_to_normal(std::span<ManifoldPoint> points, Side side, const Core& core, const Vector3& outward) {
  const Vector3 radial = radial_of(outward);
  for (ManifoldPoint& point : points) {
    Vector3& anchor = point.on(side);
    const Fixed share = half(1 + anchor.y / core.half_size.y);
    anchor = radial * (core.bottom_radius + (core.top_radius - core.bottom_radius) * share) + along(1, anchor.y);
  }
}

/// Turns points on a rim about the axis, to face where the normal will be.
void lead_rim(std::span<ManifoldPoint> points, Side side, const Vector3& outward, const Vector3& turn) {
  const Vector3 tipping{turn.x, 0, turn.z};
  if (tipping == Vector3{} || length_bound(tipping) > tuning::straight_turn) {
    return;
  }
  const Vector3 now = radial_of(outward);
  const Vector3 then = radial_of(outward - cross(tipping, outward));
  const Fixed cosine = dot(now, then);
  const Fixed sine = cross(now, then).y;
  // Beyond this the cap falls flat within the step, and its other points take over.
  if (cosine > tuning::same_contact_cosine) {
    for (ManifoldPoint& point : points) {
      Vector3& anchor = point.on(side);
      anchor = {anchor.x * cosine + anchor.z * sine, anchor.y, anchor.z * cosine - anchor.x * sine};
    }
  }
}

}  // namespace

bool place_anchors(const PieceHit& hit, Side side, std::span<ManifoldPoint> points) {
  const Participant& body = hit.pair.body(side);
  const Geometry& geometry = *body.geometry;
  if (hit.pair.piece(side) >= geometry.solids.size()) {
    return true;
  }
  const Piece& piece = geometry.solids[hit.pair.piece(side)];
  const Core& core = piece.core;
  const bool balanced = geometry.simple && body.properties->centre_of_mass == geometry.solid.centroid;
  const bool curved = core.kind == Core::Kind::frustum || core.kind == Core::Kind::segment;
  if (geometry.simple && (!curved || (balanced && core.kind == Core::Kind::segment))) {
    return true;
  }
  const Vector3 outward = body.frame_at(hit.time).axes.to_local(hit.manifold.normal_out_of(side));
  const Vector3 turn = body.frame.axes.to_local(body.axes.to_world(body.turn)) * tuning::rolling_lead;
  bool rolls = curved;
  if (core.kind == Core::Kind::frustum) {
    const Vector3 own_outward = piece.placement.axes.to_local(outward);
    rolls = is_tilted(core.half_size.x, own_outward,
                      tuning::slop_in_skins * std::min(hit.pair.first->skin, hit.pair.second->skin));
    if (rolls && dot(own_outward, side_normal_of(core, radial_of(own_outward))) > tuning::parallel_cosine) {
      turn_to_normal(points, side, core, own_outward);
    } else if (rolls && hit.time == 0 && hit.manifold.face == opposite(side)) {
      lead_rim(points, side, own_outward, piece.placement.axes.to_local(turn));
    }
  }
  const bool swings = rolls && !balanced && hit.time == 0 && length_bound(turn) <= tuning::straight_turn;
  for (ManifoldPoint& point : points) {
    Vector3& anchor = point.on(side);
    // The centre of curvature swings about the centre of mass. Its rise and fall is the solver's to find.
    const Vector3 swing =
        swings ? cross(turn, piece.placement.to_world(along(1, anchor.y)) - body.properties->centre_of_mass)
               : Vector3{};
    // The parts of a compound differ in radius, so theirs is added here.
    anchor = piece.placement.to_world(anchor) +
             outward * (core.radius - body.properties->radius - dot(swing, outward)) + swing;
  }
  return !rolls;
}

}  // namespace pawl
