#include "mechanisms/posture.hpp"

#include <algorithm>

#include "pawl/sim/fields.hpp"

namespace pawl::mechanisms {

void Placement::fields(Fields& field) {
  field("position", position);
  field("rotation_xyz", rotation.axis);
  field("rotation_w", rotation.w);
}

Posture home_posture(const Program& program) {
  Posture posture(program.movers.size());
  for (const Thing& thing : program.things) {
    if (thing.mover) {
      posture[*thing.mover].position = thing.centre;
    }
  }
  return posture;
}

Triple place_of(const Thing& thing, const Placement& placement, const Triple& point) {
  return placement.position + rotate(placement.rotation, point - thing.centre);
}

Change change_between(const Program& program, const Posture& from, const Posture& to) {
  Change change;
  for (std::size_t mover = 0; mover < from.size(); ++mover) {
    const Rotation& a = from[mover].rotation;
    const Rotation& b = to[mover].rotation;
    // A quaternion moves half as far as it turns.
    const Precise turn = 2 * std::max(extent(a.axis - b.axis), abs(a.w - b.w));
    const Precise travel = extent(from[mover].position - to[mover].position) + turn * program.movers[mover].radius;
    change = {std::max(change.turn, turn), std::max(change.travel, travel)};
  }
  return change;
}

}  // namespace pawl::mechanisms
