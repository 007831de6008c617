// Conservative advancement (Mirtich, 1996): the gap along a separating direction cannot close faster than a bound.
#include "dynamics/approach.hpp"

#include "tuning.hpp"

namespace pawl {
namespace {

/// At most how fast the body moves in a direction at a time, in metres a step.
Fixed speed_towards(const Participant& body, const Vector3& direction, Fixed time) {
  if (time >= body.stop) {
    return 0;
  }
  Fixed turning = body.sweep;
  // Turning about the direction brings nothing closer, as long as the axis of turning stays put.
  if (turning != 0 && (body.properties->rotor.is_even() || length_bound(body.turn) <= tuning::straight_turn)) {
    turning = std::min(turning, length_bound(cross(body.turn, body.axes.to_local(direction))) * body.properties->reach);
  }
  return dot(body.travel, direction) + turning;
}

}  // namespace

std::optional<Approach> first_approach(const PiecePair& pair, Fixed target, Fixed tolerance, const Vector3& guess) {
  const auto [first_stop, last_stop] = std::minmax(pair.first->stop, pair.second->stop);
  const Fixed motion = motion_between(*pair.first, *pair.second);
  Approach approach{.normal = guess};
  for (int round = 0; round < tuning::most_advances; ++round) {
    const Separation separation =
        pair.separation_at(approach.time, {.give_up = target + motion * (1 - approach.time) + tolerance,
                                           .precision = half(tolerance),
                                           .rough_above = target + tolerance,
                                           .guess = approach.normal});
    approach.normal = separation.normal;
    const Fixed room = separation.gap - target;
    if (room <= tolerance) {
      return approach;
    }
    const Fixed speed = speed_towards(*pair.first, separation.normal, approach.time) +
                        speed_towards(*pair.second, -separation.normal, approach.time);
    const Fixed until = approach.time < first_stop ? first_stop : last_stop;
    if (speed * (until - approach.time) > room) {
      approach.time += room / speed;
    } else if (until < last_stop) {
      approach.time = until;
    } else {
      return std::nullopt;
    }
  }
  // Not known to be clear beyond here.
  return approach;
}

}  // namespace pawl
