#include "platforms/meetings.hpp"

#include "collision/cast.hpp"
#include "collision/piece_pairs.hpp"
#include "joints/joint_table.hpp"
#include "platforms/contacts.hpp"
#include "platforms/platforms_tuning.hpp"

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

/// For two bodies that have no contact: whether that is because they do not collide.
bool pass_through(const WorldState& state, std::uint32_t first, std::uint32_t second, Fixed gap) {
  const Properties& a = state.properties_of(first);
  const Properties& b = state.properties_of(second);
  return ((a.traits.one_way || b.traits.one_way) && gap < -std::min(a.skin, b.skin)) ||
         are_joined(state, pair_of(std::min(first, second), std::max(first, second)));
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

/// The same from the solver's contact, which is far cheaper. Two convex bodies that touch can meet nowhere else.
std::optional<Meeting> meet_at(const WorldState& state, const Contact& contact, std::uint32_t mover,
                               const Vector3& centre, const PlatformMove& move) {
  const Vector3 normal = expanded(contact.first == mover ? contact.normal : negated(contact.normal));
  if (move.turn == Vector3{} && dot(move.travel, normal) <= 0) {
    return std::nullopt;
  }
  const PlacedContact placed(state, contact);
  std::optional<Meeting> deepest;
  for (const ContactPoint& point : contact.used()) {
    const Vector3 place = placed.place(point);
    const Fixed approach = dot(move.travel + cross(move.turn, place - centre), normal);
    const Fixed gap = placed.gap(point);
    if (approach > std::max<Fixed>(gap, 0) && (!deepest || approach - gap > deepest->approach - deepest->gap)) {
      deepest = Meeting{.point = place, .normal = normal, .gap = gap, .approach = approach};
    }
  }
  return deepest;
}

}  // namespace

std::vector<Meeting> meetings_of(const World& world, const SqueezeFinder& bodies, std::uint32_t mover,
                                 const PlatformMove& move) {
  const WorldState& state = state_of(world);
  const PlacedBody own(state, mover);
  const Geometry& first = *own.properties.geometry;
  const Fixed sweep = length_bound(move.turn) * own.properties.reach;
  std::vector<Meeting> meetings;
  for (const std::uint32_t index : bodies.near(swept(grown(own.bounds(), sweep), move.travel))) {
    const Properties& properties = state.properties_of(index);
    if (index == mover || !may_meet(own.properties, properties)) {
      continue;
    }
    const Geometry& second = *properties.geometry;
    const std::span<const Contact> contacts = contacts_between(state, mover, index);
    const auto keep = [&](std::optional<Meeting> meeting) {
      if (meeting && (!contacts.empty() || !pass_through(state, mover, index, meeting->gap))) {
        meeting->body = index;
        meetings.push_back(*meeting);
      }
    };
    if (contacts.size() == 1 && contacts[0].touching != 0 && first.piece_count() == 1 && second.piece_count() == 1) {
      keep(meet_at(state, contacts[0], mover, own.motion.position, move));
      continue;
    }
    const PlacedBody other(state, index);
    for_each_piece_pair({first, own.frame}, {second, other.frame}, move.travel, sweep,
                        [&](std::uint32_t a, std::uint32_t b) {
                          keep(meet(own, first.piece(a, own.frame), other, second.piece(b, other.frame), move));
                        });
  }
  return meetings;
}

bool interpenetrate(const World& world, std::uint32_t first, std::uint32_t second) {
  const PlacedBody one(state_of(world), first);
  const PlacedBody other(state_of(world), second);
  const Geometry& own = *one.properties.geometry;
  const Geometry& theirs = *other.properties.geometry;
  bool any = false;
  for_each_piece_pair({own, one.frame}, {theirs, other.frame}, {}, 0, [&](std::uint32_t a, std::uint32_t b) {
    any = any || separation_of(own.piece(a, one.frame), theirs.piece(b, other.frame), {.give_up = 0}).gap < 0;
  });
  return any;
}

}  // namespace pawl
