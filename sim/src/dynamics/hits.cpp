#include "dynamics/hits.hpp"

#include "tuning.hpp"

namespace pawl {
namespace {

void collide_at(PieceHit& hit, const Nearness& nearness, const Vector3& last_normal) {
  const Participant& first = *hit.pair.first;
  const Participant& second = *hit.pair.second;
  // The ground's normals never wobble.
  const Side preferred = first.dynamic == second.dynamic ? Side::neither : (first.dynamic ? Side::second : Side::first);
  Tolerances tolerances = nearness.tolerances(hit.time);
  tolerances.last_normal = last_normal;
  if (first.geometry->simple && second.geometry->simple && hit.time == 0) {
    // What closes from further off is swept to its meeting, and measured again there.
    tolerances.rough_above = tuning::margin_in_skins * nearness.skin;
    collide({first.geometry->envelope, first.frame}, {second.geometry->envelope, second.frame}, preferred, tolerances,
            hit.manifold);
    return;
  }
  const Piece own = hit.pair.piece_at(Side::first, hit.time);
  const Piece other = hit.pair.piece_at(Side::second, hit.time);
  collide({own.core, own.placement}, {other.core, other.placement}, preferred, tolerances, hit.manifold);
}

/// A contact acts as an endless plane. A fast body may cross that plane and yet miss the piece, or reach the piece
/// from another side, so the meeting itself must be found.
bool needs_sweep(const PieceHit& hit, const Nearness& nearness) {
  const Fixed motion = length_bound(nearness.closing) + nearness.sweep;
  const Manifold& manifold = hit.manifold;
  if (motion <= tuning::margin_in_skins * nearness.skin) {
    return false;
  }
  const Fixed much = nearness.skin * tuning::fast_in_skins;
  if (manifold.count == 0) {
    return manifold.face != Side::neither && motion > much;
  }
  const Fixed gap = manifold.smallest_gap();
  // A face that the body all but lies on stays, since the seams around it are judged by it.
  const Fixed touching =
      (manifold.face == Side::neither ? tuning::slop_in_skins : tuning::seam_in_skins) * nearness.skin;
  const Fixed closed = dot(nearness.closing, manifold.normal) + (nearness.sweep > much ? nearness.sweep : 0);
  // The last substep already slows what would arrive in the next.
  return gap > touching && closed > 0 && gap <= closed + closed / tuning::substeps + touching &&
         (manifold.face == Side::neither || motion > much);
}

bool turns_too_far(const Participant& body, Fixed time) {
  return body.sweep != 0 && length_bound(body.turn) * time > tuning::straight_turn;
}

}  // namespace

Nearness::Nearness(const Participant& first, const Participant& second, Fixed gravity_margin)
    : skin(std::min(first.skin, second.skin)),
      margin(tuning::margin_in_skins * skin + gravity_margin),
      sweep(first.bounded_sweep() + second.bounded_sweep()),
      closing(first.travel - second.travel) {}

Tolerances Nearness::tolerances(Fixed time) const {
  return {.margin = margin + (sweep + length_bound(closing)) * (1 - time), .slop = tuning::slop_in_skins * skin};
}

void Nearness::keep_reachable(Manifold& manifold, Fixed time) const {
  const Fixed reachable = margin + (sweep + std::max<Fixed>(dot(closing, manifold.normal), 0)) * (1 - time);
  manifold.count -= std::ranges::remove_if(manifold.used(), [reachable](const ManifoldPoint& point) {
                      return point.gap > reachable;
                    }).size();
}

void find_hits(const Participant& first, const Participant& second, Fixed gravity_margin, const Vector3& last_normal,
               std::vector<PieceHit>& hits) {
  const Nearness nearness(first, second, gravity_margin);
  const Fixed reach =
      first.properties->reach + second.properties->reach + nearness.margin + length_bound(nearness.closing);
  if (detail::product(reach, reach) < squared_length(second.position - first.position)) {
    return;
  }
  for_each_piece_pair(first, second, nearness.margin, [&](const PiecePair& pair) {
    PieceHit hit{.pair = pair};
    collide_at(hit, nearness, first.geometry->simple && second.geometry->simple ? last_normal : Vector3{});
    if (needs_sweep(hit, nearness)) {
      const auto meeting = first_approach(pair, 0, tuning::slop_in_skins * nearness.skin,
                                          hit.manifold.count != 0 ? hit.manifold.normal : Vector3{});
      // A meeting after a long turn is left to the sweep that follows the solver.
      if (!meeting || turns_too_far(first, meeting->time) || turns_too_far(second, meeting->time)) {
        hit.missed = true;
        if (hit.manifold.count != 0 && hit.manifold.face != Side::neither) {
          hits.push_back(hit);
        }
        return;
      }
      hit = {.pair = pair, .time = meeting->time};
      collide_at(hit, nearness, meeting->normal);
    }
    if (hit.manifold.count != 0) {
      nearness.keep_reachable(hit.manifold, hit.time);
    }
    if (hit.manifold.count != 0) {
      hits.push_back(hit);
    }
  });
}

bool is_from_above(const Participant& first, const Participant& second, const Vector3& normal) {
  const auto holds = [](const Participant& body, const Vector3& outward) {
    return !body.properties->traits.one_way || dot(outward, body.frame.axes.y) >= tuning::one_way_cosine;
  };
  return holds(first, normal) && holds(second, -normal);
}

}  // namespace pawl
