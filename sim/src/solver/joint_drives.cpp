// A unit row's rate is u times the joint's speed, so the freedom has a mass of u^2 times the reduced one.
//
// With K = stiffness * h^2 / mass and D = damping * h / mass for a substep h, a spring's impulse is -(K x / h + D v),
// where v is the rate after it. That is symplectic Euler, which keeps energy but needs K < 4. A stiffer spring is
// given the damping that implicit Euler would add.
#include "solver/joint_drives.hpp"

#include "joints/joint_tuning.hpp"
#include "numbers/wide.hpp"

namespace pawl {
namespace {

std::int32_t lane_of(Scaled value, int fraction_bits, std::int32_t most) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(detail::scale(value.mantissa(), value.exponent() + fraction_bits), -most, most));
}

}  // namespace

void write_drive(const JointDrive& drive, const DriveUnits& units, Freedom& freedom, std::size_t lane) {
  const std::int64_t stretch = std::max(freedom.stretch[lane], 1);
  freedom.start_length[lane] = static_cast<std::int32_t>(
      std::min<std::int64_t>((std::int64_t{1} << (stretch_bits + coefficient_bits)) / stretch, INT32_MAX));
  // The row is free of the rigid ones, so what it measures must be free of their errors, or a loaded limit flutters.
  freedom.travel[lane] = freedom.row.error[lane];
  const Scaled unit = Scaled::from_parts(stretch, units.exponent - stretch_bits) * drive.gearing;
  const Scaled per_position = unit * units.substep_rate;
  const int bits = units.fraction_bits;
  if (drive.limits) {
    const auto gap = [&](Fixed room) { return std::max(lane_of(per_position * room, bits, far_gap), -far_gap / 2); };
    freedom.low_gap[lane] = gap(drive.position - drive.limits->low);
    freedom.high_gap[lane] = gap(drive.limits->high - drive.position);
  }
  if (drive.motor) {
    freedom.motor_speed[lane] = lane_of(unit * drive.motor->speed, bits, largest_error);
    freedom.motor_most[lane] = lane_of(drive.motor->max_force / (units.reduced_mass * per_position), bits, far_gap);
  }
  if (drive.spring) {
    const Scaled inertia = units.reduced_mass * per_position * per_position;
    const Scaled stiffness = drive.spring->stiffness / inertia;
    const Scaled damping =
        drive.spring->damping * units.substep_rate / inertia + std::max<Scaled>(stiffness - tuning::lossless_spring, 0);
    const Scaled firmness = stiffness / (damping + 1);
    freedom.spring_pull[lane] = lane_of(firmness * per_position * (drive.position - drive.spring->rest), bits, far_gap);
    freedom.spring_stiffness[lane] = lane_of(firmness, coefficient_bits, coefficient_one);
    freedom.spring_damping[lane] = lane_of(damping / (damping + 1), coefficient_bits, coefficient_one);
  }
}

}  // namespace pawl
