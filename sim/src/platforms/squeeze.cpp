#include "platforms/squeeze.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "numbers/small_list.hpp"
#include "pawl/sim/joint.hpp"
#include "platforms/bearing.hpp"
#include "platforms/contacts.hpp"
#include "platforms/crushing.hpp"
#include "platforms/meetings.hpp"
#include "platforms/platforms_tuning.hpp"

namespace pawl {
namespace {

constexpr std::uint32_t no_link = UINT32_MAX;

/// A body that the push reaches, and the chain that leads to it. Lengths are along its normal.
struct ChainLink {
  std::uint32_t body = 0;
  std::uint32_t before = no_link;
  Vector3 point{};
  Vector3 normal{};
  /// That of the platform's own push.
  Vector3 first_normal{};
  /// What the platform's move comes to here, looking a substep further, and how much of that gaps take up.
  Fixed approach{};
  Fixed slack{};
  Fixed overlap{};
  Fixed skin{};
  bool square = true;

  [[nodiscard]] Fixed drive() const { return approach - slack; }
  [[nodiscard]] bool is_tight() const { return slack <= tuning::chain_tight_in_skins * skin; }

  /// Whether going on from the other would find nothing that going on from this does not.
  [[nodiscard]] bool covers(const ChainLink& other) const {
    return dot(normal, other.normal) > tuning::chain_square_cosine && 2 * drive() >= other.drive() &&
           (square || !other.square) && (is_tight() || !other.is_tight());
  }
};

/// A search, breadth first, from one platform.
class ChainSearch {
 public:
  ChainSearch(const World& world, const SqueezeFinder& bodies, BodyId platform, const LastSqueeze& last)
      : world_(world), state_(state_of(world)), bodies_(bodies), platform_(platform), last_(last) {}

  Squeeze run(const PlatformMove& move) {
    const PlatformMove ahead{move.travel / tuning::chain_gap_share, move.turn / tuning::chain_gap_share};
    for (const Meeting& meeting : meetings_of(world_, bodies_, platform_.index, ahead)) {
      begin(meeting);
    }
    for (std::uint32_t position = 0; position < links_.size(); ++position) {
      const ChainLink link = links_[position];
      if (link.square && is_jammed(link, tuning::held_chain_jam_in_skins) && is_held(link.body)) {
        trap(position, link.overlap, link.approach * tuning::chain_gap_share);
      }
      for (const Meeting& meeting : meetings_of(world_, bodies_, link.body, {.travel = link.normal * link.drive()})) {
        follow(position, meeting);
      }
    }
    result_.trapped.reserve(trapped_.size());
    for (const auto& entry : trapped_) {
      result_.trapped.push_back(entry.second);
      result_.share = result_.depth = 0;
    }
    return result_;
  }

 private:
  /// A trapped body may rattle, which opens a gap on one side as it deepens the overlap on the other.
  [[nodiscard]] bool is_jammed(const ChainLink& link, Fixed skins) const {
    return last_.blocked ? link.overlap - link.slack >= half(skins * link.skin)
                         : link.is_tight() && link.overlap >= skins * link.skin;
  }

  /// A joint or a lock can hold a body as a wall does, and only the overlap shows it.
  [[nodiscard]] bool is_held(std::uint32_t body) const {
    return state_.properties_of(body).traits.lock_position != AxisSet{} ||
           is_anchored(world_, joined_bodies(world_, state_.id_of(body)));
  }

  void begin(const Meeting& meeting) {
    const Properties& properties = state_.properties_of(meeting.body);
    const ChainLink link{.body = meeting.body,
                         .point = meeting.point,
                         .normal = meeting.normal,
                         .first_normal = meeting.normal,
                         .approach = meeting.approach,
                         .slack = std::max<Fixed>(meeting.gap, 0),
                         .overlap = std::max<Fixed>(-meeting.gap, 0),
                         .skin = properties.skin};
    // A body that the platform passes through is still trapped, but must not hide the real chains that lead to it.
    if (overruns(world_, platform_.index, link.body)) {
      links_.push_back(link);
    } else {
      add(link);
    }
  }

  void follow(std::uint32_t position, const Meeting& meeting) {
    const ChainLink& from = links_[position];
    const Fixed cosine = dot(from.normal, meeting.normal);
    const Fixed least_cosine = std::min(cosine, dot(from.first_normal, meeting.normal));
    if (least_cosine < tuning::chain_least_cosine || meeting.body == platform_.index) {
      return;
    }
    const Properties& properties = state_.properties_of(meeting.body);
    const ChainLink link{.body = meeting.body,
                         .before = position,
                         .point = meeting.point,
                         .normal = meeting.normal,
                         .first_normal = from.first_normal,
                         .approach = from.approach * cosine,
                         .slack = from.slack * cosine + std::max<Fixed>(meeting.gap, 0),
                         .overlap = from.overlap + std::max<Fixed>(-meeting.gap, 0),
                         .skin = properties.is_dynamic() ? std::min(from.skin, properties.skin) : from.skin,
                         .square = from.square && least_cosine >= tuning::chain_square_cosine};
    if (properties.is_dynamic()) {
      add(link);
    } else {
      end(link);
    }
  }

  void add(const ChainLink& link) {
    std::vector<std::uint32_t>& visits = visits_[link.body];
    if (visits.size() < tuning::chain_visits &&
        std::ranges::none_of(visits, [&](std::uint32_t visit) { return links_[visit].covers(link); })) {
      visits.push_back(static_cast<std::uint32_t>(links_.size()));
      links_.push_back(link);
    }
  }

  /// The link's body does not give way, though it may be moving itself.
  void end(const ChainLink& link) {
    const Motion motion = state_.motion_of(link.body);
    const Vector3 velocity = motion.velocity_at(link.point);
    const Fixed retreat = dot(velocity, link.normal) / state_.definition.tick_rate;
    const Fixed approach = link.approach * tuning::chain_gap_share;
    const Fixed closing = approach - retreat;
    if (closing <= link.slack * tuning::chain_gap_share) {
      return;
    }
    for (std::uint32_t position = link.before; position != no_link; position = links_[position].before) {
      Fixed& depth = result_.pinched[state_.id_of(links_[position].body)];
      depth = std::max(depth, link.overlap - link.slack);
    }
    if (is_jammed(link, link.square ? tuning::chain_jam_in_skins : tuning::slanted_chain_jam_in_skins)) {
      trap(link.before, link.overlap, closing);
      return;
    }
    const Fixed squeeze = allowed_squeeze(link);
    // A wide gap is closed first and squeezed later, or the bodies would be struck at the speed that closed it.
    const Fixed allowed = std::max(link.slack * tuning::chain_gap_share, std::min(link.slack, squeeze) + squeeze);
    if (link.square) {
      result_.depth = std::max(result_.depth, std::min(closing, allowed) - link.slack);
    }
    result_.share = std::clamp<Fixed>((allowed + retreat) / approach, 0, result_.share);
  }

  [[nodiscard]] Fixed allowed_squeeze(const ChainLink& link) const {
    Fixed squeeze = tuning::chain_most_squeeze_in_skins * link.skin;
    if (link.square) {
      squeeze = std::clamp(2 * last_.depth, tuning::chain_probe_in_skins * link.skin, squeeze);
    }
    // A body leaves a wedge at the rate of the squeeze over the sine of its angle.
    const Fixed sine = length(cross(link.first_normal, link.normal));
    if (sine > tuning::wedge_least_sine && sine < tuning::wedge_most_sine) {
      squeeze = std::min(squeeze, tuning::wedge_exit_speed * sine / state_.definition.tick_rate);
    }
    return squeeze;
  }

  /// Every body from the platform to this link.
  void trap(std::uint32_t last, Fixed depth, Fixed closing) {
    for (std::uint32_t position = last; position != no_link; position = links_[position].before) {
      const ChainLink& link = links_[position];
      trapped_.try_emplace(link.body, CrushEvent{.body = state_.id_of(link.body),
                                                 .platform = platform_,
                                                 .point = link.point,
                                                 .depth = depth,
                                                 .speed = closing * state_.definition.tick_rate});
    }
  }

  const World& world_;
  const WorldState& state_;
  const SqueezeFinder& bodies_;
  BodyId platform_;
  LastSqueeze last_;
  std::vector<ChainLink> links_;
  /// Both by body index. Visits are positions among the links.
  std::map<std::uint32_t, std::vector<std::uint32_t>> visits_;
  std::map<std::uint32_t, CrushEvent> trapped_;
  Squeeze result_;
};

}  // namespace

SqueezeFinder::SqueezeFinder(const World& world) : world_(world) {
  const WorldState& state = state_of(world);
  std::vector<GridBox> boxes;
  boxes.reserve(state.awake.size());
  awake_.reserve(state.awake.size());
  for (const AwakeBody& body : state.awake) {
    const Pose centre{body.motion.position, body.motion.rotation};
    boxes.push_back(grid_box_of(bounds_at(state.properties_of(body.index), centre)));
    awake_.push_back(body.index);
  }
  awake_tree_.build(boxes);
}

std::vector<std::uint32_t> SqueezeFinder::near(const Bounds& region) const {
  const GridBox box = grid_box_of(region);
  std::vector<std::uint32_t> found;
  state_of(world_).resting.query(box, found);
  awake_tree_.query(box, [&](std::uint32_t position) { found.push_back(awake_[position]); });
  std::ranges::sort(found);
  return found;
}

Squeeze SqueezeFinder::find(BodyId platform, const PlatformMove& move, const LastSqueeze& last) const {
  return ChainSearch(world_, *this, platform, last).run(move);
}

std::vector<BodyId> pressing_kinematic_bodies(const World& world) {
  const WorldState& state = state_of(world);
  SmallList<std::uint32_t, 64> moving;
  for (const AwakeBody& body : state.awake) {
    if (!state.properties_of(body.index).is_dynamic()) {
      moving.push_back(body.index);
    }
  }
  std::set<BodyId> found;
  for (const Contact& contact : moving.empty() ? std::span<const Contact>() : state.contacts) {
    for (const auto& [own, other] : {std::pair(contact.first, contact.second), {contact.second, contact.first}}) {
      if (std::ranges::binary_search(moving, own)) {
        const PlacedContact placed(state, contact);
        const Fixed deep = -half(tuning::chain_jam_in_skins * state.properties_of(other).skin);
        if (std::ranges::any_of(contact.used(), [&](const ContactPoint& point) { return placed.gap(point) < deep; })) {
          found.insert(state.id_of(own));
        }
      }
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace pawl
