// Where all of a program's movers are.
#pragma once

#include <vector>

#include "mechanisms/program.hpp"

namespace pawl::mechanisms {

struct Placement {
  /// A thing's centre, or an unknown's value.
  Triple position{};
  Rotation rotation{};

  void fields(Fields& field);

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// By mover.
using Posture = std::vector<Placement>;

/// Things as they are defined, and unknowns at 0.
Posture home_posture(const Program& program);

/// Of a point that is given as the thing's anchors are.
Triple place_of(const Thing& thing, const Placement& placement, const Triple& point);

struct Change {
  /// In radians.
  Precise turn{};
  /// Of an anchor or an unknown.
  Precise travel{};
};

/// About the largest of any mover. The rotations need not have unit length.
Change change_between(const Program& program, const Posture& from, const Posture& to);

}  // namespace pawl::mechanisms
