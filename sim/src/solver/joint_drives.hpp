// Limits, motors and springs, from SI units into those of a freedom's row.
#pragma once

#include <optional>

#include "solver/joint_blocks.hpp"

namespace pawl {

struct JointDrive {
  Fixed position{};
  /// The row's rate for a unit of speed.
  Fixed gearing = 1;
  std::optional<JointLimits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
};

struct DriveUnits {
  /// The row was scaled by 2 to this power before the kernel made it a unit one.
  int exponent = 0;
  int fraction_bits = 0;
  Scaled reduced_mass{};
  Fixed substep_rate{};
};

/// The kernel must have made the row.
void write_drive(const JointDrive& drive, const DriveUnits& units, Freedom& freedom, std::size_t lane);

}  // namespace pawl
