#include "solver/rows.hpp"

#include "solver/drifts.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

using detail::scale;
using detail::shift_down;

/// second / (first + second).
std::int32_t share_of(Scaled first, Scaled second) {
  if (first == second) {
    return coefficient_one / 2;
  }
  const int top = std::max(first.exponent(), second.exponent());
  const std::int64_t own = std::int64_t{second.mantissa()} >> std::min(top - second.exponent(), 63);
  const std::int64_t both = own + (std::int64_t{first.mantissa()} >> std::min(top - first.exponent(), 63));
  return static_cast<std::int32_t>(((own << coefficient_bits) + both / 2) / both);
}

/// One contact, on its way into a lane.
class LaneWriter {
 public:
  LaneWriter(const ContactSource& source, std::uint32_t position, std::size_t lane)
      : contact_(source.contacts[position]),
        link_(lane_order(source.links[position])),
        first_(source.bodies[link_.first]),
        second_(source.bodies[link_.second]),
        lane_(lane),
        flipped_(!source.links[position].second_moves) {}

  void write_header(Block& block) const {
    block.first_body[lane_] = first_.offset;
    block.second_body[lane_] = second_.offset;
    block.first_share[lane_] = first_.offset == 0 ? 0 : share_of(first_.mass, second_.mass);
    const auto friction = static_cast<std::int32_t>(shift_down(
        std::int64_t{first_.friction_root} * second_.friction_root, 2 * friction_root_bits - coefficient_bits));
    block.friction[lane_] = friction;
    block.most_load[lane_] = largest_word >> std::max(detail::bits_of(friction) - coefficient_bits, 0);
    block.push_out[lane_] = to_lane(tuning::push_out_speed, second_.fraction_bits);
  }

  void draft_points(std::size_t count, Draft& draft) const {
    draft.ends[0].frame[lane_] = SolverBodies::frame_of(link_.first);
    draft.ends[1].frame[lane_] = SolverBodies::frame_of(link_.second);
    DraftEnd& own = draft.ends[flipped_ ? 1 : 0];
    DraftEnd& other = draft.ends[flipped_ ? 0 : 1];
    put(own.into, lane_, contact_.into_first);
    put(other.into, lane_, contact_.into_second);
    put(draft.normal, lane_, normal());
    draft.point_count[lane_] = contact_.point_count;
    const std::int32_t weight = bearing_weights[contact_.bearing];
    for (std::size_t index = 0; index < count; ++index) {
      const ContactPoint& point = contact_.points[index];
      put(own.anchors[index], lane_, point.on_first);
      put(other.anchors[index], lane_, point.on_second);
      draft.weights[index][lane_] = (contact_.bearing >> index & 1) * weight;
      draft.impulses[index][lane_] = index < contact_.point_count ? carried(point.impulse) : 0;
    }
    put(draft.friction, lane_, carried(contact_.friction));
  }

  /// Returns whether the lane resists twisting.
  bool draft_turning(Draft& draft, Rolling* rolling) const {
    const TurningRadii radii = turning_radii(contact_, first_, second_);
    for (std::size_t end = 0; end < 2; ++end) {
      const int exponent = compact_bits - patch_radius_bits - (end == 0 ? first_ : second_).anchor_exponent;
      draft.ends[end].twisting_lever[lane_] = as_word(scale(radii.twisting, exponent));
      if (rolling != nullptr) {
        draft.ends[end].rolling_lever[lane_] = as_word(scale(radii.rolling, exponent));
      }
    }
    draft.twist[lane_] = radii.twisting > 0 ? carried(contact_.twist) : 0;
    if (rolling != nullptr) {
      rolling->resistance[lane_] = std::max(first_.rolling_resistance, second_.rolling_resistance);
      put(draft.rolling, lane_, radii.rolling > 0 ? carried(contact_.rolling) : Compact3{});
    }
    return radii.twisting > 0;
  }

  /// A gap is the small difference of long distances, which lanes cannot hold.
  void write_gaps(const Draft& draft, std::int64_t substep_rate, Block& block) const {
    constexpr int guard_bits = 8;
    constexpr int to_guarded = Fixed::fraction_bits + guard_bits - compact_bits;
    constexpr std::int64_t farthest = std::int64_t{1} << 48;
    const std::int64_t between_centres = dot(second_.position - first_.position, expanded(normal())).raw();
    for (std::size_t index = 0; index < contact_.point_count; ++index) {
      const std::int64_t heights =
          (std::int64_t{draft.ends[0].heights[index][lane_]} << (to_guarded + first_.anchor_exponent)) +
          (std::int64_t{draft.ends[1].heights[index][lane_]} << (to_guarded + second_.anchor_exponent));
      const std::int64_t gap = std::clamp(between_centres + shift_down(heights, guard_bits), -farthest, farthest);
      PointRow& point = block.points[index];
      point.gap[lane_] = point.start_gap[lane_] =
          as_word(shift_down(gap * substep_rate, Fixed::fraction_bits - second_.fraction_bits));
    }
  }

  [[nodiscard]] bool drifts() const { return first_.drifts || second_.drifts; }

 private:
  [[nodiscard]] Compact3 normal() const { return flipped_ ? negated(contact_.normal) : contact_.normal; }

  [[nodiscard]] std::int32_t carried(std::int64_t impulse) const {
    const int gained_bits = second_.fraction_bits - contact_.fraction_bits;
    return as_word(gained_bits >= 0 ? impulse << gained_bits : shift_down(impulse, -gained_bits));
  }

  [[nodiscard]] Compact3 carried(const Compact3& impulse) const {
    const std::int64_t sign = flipped_ ? -1 : 1;
    return {carried(sign * impulse[0]), carried(sign * impulse[1]), carried(sign * impulse[2])};
  }

  const Contact& contact_;
  Link link_;
  const SolverBody& first_;
  const SolverBody& second_;
  std::size_t lane_;
  bool flipped_;
};

}  // namespace

ContactLink link_of(const Contact& contact, Link link, std::span<const Participant> participants) {
  std::int64_t total = 0;
  for (const ContactPoint& point : contact.used()) {
    total += point.impulse;
  }
  const int bits = std::max<int>(detail::bits_of(total) - contact.fraction_bits, contact.depth_bits);
  return {{link, participants[link.first].dynamic, participants[link.second].dynamic, static_cast<std::int16_t>(bits)},
          contact.colour,
          contact.point_count};
}

void prepare_block(const ContactSource& source, std::span<const std::uint32_t> members, const ContactKernel& kernel,
                   Rolling* rolling, Block& block) {
  const bool resists_rolling =
      rolling != nullptr && std::ranges::any_of(members, [&](std::uint32_t member) {
        const Link link = source.links[member];
        return source.bodies[link.first].rolling_resistance > 0 || source.bodies[link.second].rolling_resistance > 0;
      });
  block.rolling = resists_rolling ? rolling : nullptr;
  block.lane_count = static_cast<std::uint32_t>(members.size());
  block.resists_twisting = false;
  Draft draft;
  if (members.size() < block_lanes) {
    draft = {};
    block.first_body = block.second_body = block.first_share = block.friction = block.most_load = block.push_out = {};
    if (resists_rolling) {
      rolling->resistance = {};
    }
  }
  for (std::size_t lane = 0; lane < members.size(); ++lane) {
    const LaneWriter writer(source, members[lane], lane);
    writer.write_header(block);
    writer.draft_points(block.points.size(), draft);
    block.resists_twisting = writer.draft_turning(draft, block.rolling) || block.resists_twisting;
  }
  kernel.make_rows(draft, source.bodies.frames(), block);
  for (std::size_t lane = 0; lane < members.size(); ++lane) {
    const LaneWriter writer(source, members[lane], lane);
    writer.write_gaps(draft, source.substep_rate, block);
    if (writer.drifts()) {
      write_drifts(source, members[lane], block, lane);
    }
  }
}

void store_lane(const Block& block, std::size_t lane, bool flipped, Contact& contact) {
  for (std::size_t index = 0; index < contact.point_count; ++index) {
    contact.points[index].impulse = block.points[index].row.impulse[lane];
  }
  const auto in_world = [&](const std::array<Row, 2>& rows) {
    Compact3 impulse;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t part = shift_down(std::int64_t{block.tangents[0][axis][lane]} * rows[0].impulse[lane] +
                                               std::int64_t{block.tangents[1][axis][lane]} * rows[1].impulse[lane],
                                           coefficient_bits);
      impulse[axis] = as_word(flipped ? -part : part);
    }
    return impulse;
  };
  contact.friction = in_world(block.slides);
  contact.rolling = block.rolling != nullptr ? in_world(block.rolling->rows) : Compact3{};
  contact.twist = block.resists_twisting ? block.twist.impulse[lane] : 0;
}

}  // namespace pawl
