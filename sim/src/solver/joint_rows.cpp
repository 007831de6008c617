#include "solver/joint_rows.hpp"

#include "joints/joint_tuning.hpp"
#include "joints/stance.hpp"
#include "solver/joint_drives.hpp"
#include "solver/words.hpp"

namespace pawl {
namespace {

/// Levers are scaled to at most 1/2, and clamped from 1 upwards.
constexpr std::int32_t largest_lever = 2 * coefficient_one;
constexpr std::int32_t largest_raw_error = 1 << 28;
constexpr std::int32_t largest_travel = 1 << (geometry_bits - 1);
constexpr std::int64_t largest_impulse = 1 << 28;

/// The value is under 2 to this power.
int exponent_of(Fixed value) { return detail::bits_of(value.raw()) - Fixed::fraction_bits; }

bool is_linear(JointKind kind, std::size_t index) {
  return kind == JointKind::slider || kind == JointKind::distance ||
         (kind == JointKind::wheel && index == freedom::suspension);
}

/// What acts on one freedom, and where that stands.
JointDrive drive_of(const JointTraits& traits, std::size_t index, const Stance& stance, Fixed angle) {
  JointDrive drive{.limits = traits.limits, .motor = traits.motor, .spring = traits.spring};
  if (traits.kind == JointKind::distance) {
    drive.position = length(stance.gap()) - traits.length;
    drive.limits = drive.motor || drive.spring ? drive.limits : drive.limits.value_or(JointLimits{});
  } else if (is_linear(traits.kind, index)) {
    drive.position = dot(stance.gap(), stance.guide());
    drive.motor = traits.kind == JointKind::wheel ? std::nullopt : drive.motor;
  } else if (traits.kind == JointKind::wheel) {
    drive = {.motor = traits.motor};
  } else if (traits.kind == JointKind::hinge) {
    drive.position = stance.twist(angle);
  } else if (index == freedom::main) {
    drive.position = stance.twist();
    drive.gearing = std::max(stance.half_swing_cosine(), tuning::least_twist_gearing);
  } else if (index == freedom::cone) {
    drive = {.position = length(stance.swing()), .limits = JointLimits{-limits::joint_reach, traits.cone.value_or(0)}};
  } else {
    drive.limits.reset();
    if (drive.motor) {
      drive.motor->speed = 0;
    }
    if (drive.spring) {
      drive.spring->rest = 0;
      drive.position = stance.swing()[index == freedom::swing_y ? 1 : 2];
    }
  }
  return drive;
}

}  // namespace

std::uint32_t rigid_row_count(JointKind kind) {
  // In the order of JointKind.
  constexpr std::array<std::uint32_t, 6> counts{3, 5, 5, 4, 6, 0};
  return counts[static_cast<std::size_t>(kind)];
}

JointLane::JointLane(Joint& joint, const JointProperties& properties, const std::array<const Holder*, 2>& holders,
                     const std::array<Vector3, 2>& anchors, const MassPair& masses, Fixed travel)
    : joint_(&joint),
      properties_(&properties),
      holders_(holders),
      anchors_(anchors),
      masses_(masses),
      travel_(travel) {}

void JointLane::write_geometry(const Substep& substep, JointBlock& block, std::size_t lane) {
  const Holder& first = *holders_[0];
  const Holder& second = *holders_[1];
  const Vector3 offset = second.position - first.position;
  std::array levers = properties_->levers;
  for (std::size_t end = 0; end < 2; ++end) {
    if (const Holder& holder = *holders_[end]; holder.stands_in) {
      levers[end] = lever_of(anchors_[end], holder.gyroscope, holder.inverse_gyration);
    }
  }
  const int span =
      2 + exponent_of(length_bound(offset) + levers[0].length + levers[1].length + travel_ + tuning::least_joint_span);
  if (block.kind == JointKind::slider || block.kind == JointKind::wheel) {
    const Vector3 arm = rotate(inverse(first.rotation), offset + rotate(second.rotation, anchors_[1]));
    levers[0].leverage = lever_of(arm, first.gyroscope, first.inverse_gyration).leverage;
  }
  const Fixed leverage = std::max(levers[0].leverage, levers[1].leverage);
  linear_exponent_ = -std::clamp(exponent_of(leverage) + 1, 0, coefficient_bits);
  const Fixed keenest = largest_of(each_max(first.inverse_gyration, second.inverse_gyration));
  angular_exponent_ = keenest == 0 ? 0 : -exponent_of(keenest);

  for (std::size_t end = 0; end < 2; ++end) {
    EndPack& pack = block.ends[end];
    const Vector3& inverse_gyration = holders_[end]->inverse_gyration;
    pack.body[lane] = holders_[end]->offset;
    put(pack.anchor, lane, compacted(anchors_[end], span));
    pack.swings[lane] = levers[end].swings ? 1 : 0;
    block.swings[end] = block.swings[end] || levers[end].swings;

    for (int axis = 0; axis < 3; ++axis) {
      pack.leverage[static_cast<std::size_t>(axis)].set(
          lane,
          factor_of(inverse_gyration[axis], span + linear_exponent_ + coefficient_bits - geometry_bits, largest_lever));
    }
  }
  put(block.offset, lane, compacted(offset, span));
  block.first_share[lane] = to_lane(masses_.first_share, coefficient_bits);
  block.linear_scale[lane] = coefficient_one >> -linear_exponent_;
  const int to_velocity = fraction_bits() - geometry_bits;
  block.travel.set(lane, factor_of(substep.length, -Substep::extra_bits - span - to_velocity, largest_travel));
  block.gap_error.set(lane, factor_of(substep.rate, span + linear_exponent_ + to_velocity, largest_raw_error));
  if (!block.is_plain()) {
    for (std::size_t end = 0; end < 2; ++end) {
      put(block.ends[end].turning, lane,
          compacted(holders_[end]->inverse_gyration, geometry_bits - coefficient_bits - angular_exponent_));
    }
    put_rotation(block.ends[0].rotation, lane, steered_end(*properties_, joint_->steering));
    put_rotation(block.ends[1].rotation, lane, properties_->ends[1].rotation);
    put_rotation(block.guide, lane, properties_->guide);
    block.angle_error.set(lane, factor_of(substep.rate, 1 + angular_exponent_ + to_velocity, largest_raw_error));
  }
  for (std::size_t row = 0; row < block.row_count; ++row) {
    block.rows[row].impulse[lane] = carried(joint_->impulses[row]);
    block.rows[row].bend[lane] = carried(joint_->bends[row]);
  }
}

void JointLane::write_drives(const Substep& substep, JointBlock& block, std::size_t lane) const {
  const JointTraits& traits = properties_->traits;
  const UsedFreedoms used = properties_->digest.uses;
  for (std::size_t index = 0; index < max_freedoms; ++index) {
    if (block.uses[index]) {
      block.freedoms[index].low_gap[lane] = block.freedoms[index].high_gap[lane] = far_gap;
    }
  }
  if (used.none()) {
    return;
  }
  // A stand-in may sit at its anchor, so each centre is found again from there.
  const auto centre = [&](std::size_t end) {
    const Holder& holder = *holders_[end];
    return Pose{holder.position + rotate(holder.rotation, anchors_[end] - properties_->ends[end].position),
                holder.rotation};
  };
  const Stance stance(*properties_, *joint_, {centre(0), centre(1)});

  for (std::size_t index = 0; index < max_freedoms; ++index) {
    if (!used[index]) {
      continue;
    }
    Freedom& freedom = block.freedoms[index];
    const JointDrive drive = drive_of(traits, index, stance, joint_->angle);
    const int exponent = is_linear(traits.kind, index) ? linear_exponent_ : angular_exponent_;
    write_drive(drive, {exponent, fraction_bits(), masses_.reduced, substep.rate}, freedom, lane);
    const std::int32_t* impulses = &joint_->impulses[max_rigid_rows + 3 * index];
    freedom.row.impulse[lane] = drive.limits ? carried(impulses[0]) : 0;
    freedom.motor_impulse[lane] = drive.motor ? carried(impulses[1]) : 0;
    freedom.spring_impulse[lane] = drive.spring ? carried(impulses[2]) : 0;
    freedom.row.bend[lane] = carried(joint_->bends[max_rigid_rows + index]);
  }
}

void JointLane::store(const JointBlock& block, std::size_t lane, const JointArrays& arrays) const {
  Joint& joint = *joint_;
  joint.fraction_bits = static_cast<std::uint16_t>(fraction_bits());
  joint.impulses = {};
  joint.bends = {};
  for (std::size_t row = 0; row < block.row_count; ++row) {
    joint.impulses[row] = block.rows[row].impulse[lane];
    joint.bends[row] = block.rows[row].bend[lane];
  }
  const UsedFreedoms used = properties_->digest.uses;
  for (std::size_t index = 0; index < max_freedoms; ++index) {
    if (const Freedom& freedom = block.freedoms[index]; used[index]) {
      std::ranges::copy(
          std::array{freedom.row.impulse[lane], freedom.motor_impulse[lane], freedom.spring_impulse[lane]},
          &joint.impulses[max_rigid_rows + 3 * index]);
      joint.bends[max_rigid_rows + index] = freedom.row.bend[lane];
    }
  }

  // The torque shows only in a body that it can turn, and best in the lighter one.
  const bool first_turns = masses_.first_share > 0 && holders_[0]->gyration != Vector3{};
  joint.moment_end = first_turns && (holders_[1]->gyration == Vector3{} || masses_.first_share > 0.5_fx) ? 0 : 1;
  const Holder& holder = *holders_[joint.moment_end];
  const Fixed share = joint.moment_end == 0 ? masses_.first_share : 1 - masses_.first_share;
  const Fixed wet =
      masses_.reduced == properties_->masses.reduced ? 1 : (masses_.reduced / properties_->masses.reduced).to_fixed();
  joint.impulse = damped(take(block.load, lane, fraction_bits()), wet);
  joint.moment =
      axes_of(carrier_of(holder, arrays))
          .to_world(each_times(take(block.spin_loads[joint.moment_end], lane, fraction_bits()), holder.gyration)) *
      (wet / share);
}

std::int32_t JointLane::carried(std::int32_t impulse) const {
  const int gained_bits = fraction_bits() - joint_->fraction_bits;
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(
      gained_bits == 0 ? impulse : detail::scale(impulse, gained_bits), -largest_impulse, largest_impulse));
}

}  // namespace pawl
