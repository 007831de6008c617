#include "platforms/meetings.hpp"

#include "collision/cast.hpp"
#include "collision/piece_pairs.hpp"
#include "platforms/bearing.hpp"
#include "platforms/platforms_tuning.hpp"
#include "world/access.hpp"

namespace pawl {
namespace {

struct PlacedBody {
  PlacedBody(const WorldState& state, std::uint32_t index)
      : properties(state.properties_of(index)),
        motion(state.motion_of(index)),
        frame(properties.frame_at(motion.position, motion.rotation)) {}

  [[nodiscard]] Bounds bounds() const { return bounds_at(properties, {motion.position, motion.rotation}); }
  /// Whether it holds back what lies in this direction from it.
  [[nodiscard]] bool is_solid_towards(const Vector3& direction) const {
    return !properties.traits.one_way || dot(direction, frame.axes.y) >= tuning::one_way_cosine;
  }

  const Properties& properties;
  Motion motion;
  Placement frame;
};

bool may_meet(const Properties& a, const Properties& b) {
  return (a.is_dynamic() || b.is_dynamic()) && !a.traits.sensor && !b.traits.sensor &&
         (a.traits.layers & b.traits.mask) != 0 && (b.traits.layers & a.traits.mask) != 0;
}

std::optional<Meeting> meet(const PlacedBody& mover, Piece own, const PlacedBody& other, const Piece& theirs,
                            const PlatformMove& move) {
  const Fixed skin = std::min(mover.properties.skin, other.properties.skin);
  const Separation now = separation_of(own, theirs);
  const Vector3 travel = move.travel + cross(move.turn, now.on_first - mover.motion.position);
  Meeting meeting{.point = now.on_second, .normal = now.normal, .gap = now.gap, .approach = dot(travel, now.normal)};
  if (meeting.approach <= std::max<Fixed>(now.gap, 0)) {
    return std::nullopt;
  }
  if (now.gap > tuning::slop_in_skins * skin) {
    // The nearest points are no guide for pieces that will pass each other. Only a dynamic body's piece is a solid.
    const bool backwards = !mover.properties.is_dynamic();
    const std::optional<Cast> hit = backwards ? cast(own, theirs, -travel, 1) : cast(theirs, own, travel, 1);
    if (!hit) {
      return std::nullopt;
    }
    meeting.normal = backwards ? hit->normal : -hit->normal;
    meeting.approach = dot(travel, meeting.normal);
    meeting.gap = meeting.approach * hit->fraction;
    own.placement.origin += travel * hit->fraction;
  }
  if (!other.properties.is_dynamic()) {
    // The edge of the next floor tile is met too, but going on into it makes no deeper overlap.
    own.placement.origin += meeting.normal * (2 * skin);
    if (separation_of(own, theirs).gap > std::min<Fixed>(now.gap, 0) - skin) {
      return std::nullopt;
    }
  }
  const bool solid = mover.is_solid_towards(meeting.normal) && other.is_solid_towards(-meeting.normal);
  return solid ? std::optional(meeting) : std::nullopt;
}

}  // namespace

std::vector<Meeting> meetings_of(const World& world, const SqueezeFinder& bodies, std::uint32_t mover,
                                 const PlatformMove& move) {
  const WorldState& state = state_of(world);
  const PlacedBody own(state, mover);
  const Fixed sweep = length_bound(move.turn) * own.properties.reach;
  const Bounds region = swept(grown(own.bounds(), sweep), move.travel);
  std::vector<Meeting> meetings;
  for (const std::uint32_t index : bodies.near(region)) {
    if (index == mover || !may_meet(own.properties, state.properties_of(index))) {
      continue;
    }
    const PlacedBody other(state, index);
    if (!overlap(region, other.bounds())) {
      continue;
    }
    const Geometry& first = *own.properties.geometry;
    const Geometry& second = *other.properties.geometry;
    const Fixed skin = std::min(own.properties.skin, other.properties.skin);
    const auto consider = [&](std::uint32_t a, std::uint32_t b) {
      std::optional<Meeting> meeting = meet(own, first.piece(a, own.frame), other, second.piece(b, other.frame), move);
      // Bodies that overlap with no contact pass through each other: they are jointed, or one is one-way.
      if (meeting && (meeting->gap > -half(skin) || have_contact(world, mover, index))) {
        meeting->body = index;
        meetings.push_back(*meeting);
      }
    };
    for_each_piece_pair({first, own.frame}, {second, other.frame}, move.travel, sweep, consider);
  }
  return meetings;
}

}  // namespace pawl
