#include "dynamics/free_rotation.hpp"

#include <array>

#include "numbers/trigonometry.hpp"
#include "tuning.hpp"

namespace pawl {

Rotor::Rotor(const ScaledVector3& moments) {
  const auto moment = [&](int axis) { return axis == 0 ? moments.x : (axis == 1 ? moments.y : moments.z); };
  std::array order{0, 1, 2};
  std::ranges::sort(order, [&](int a, int b) { return moment(a) != moment(b) ? moment(a) < moment(b) : a < b; });
  const Scaled middle = moment(order[1]);
  const auto part = [&](int axis) {
    const Scaled own = (middle - moment(axis)) / middle;
    const Scaled ratio = moment(next_axis(next_axis(axis))) / moment(next_axis(axis));
    const auto bounded = [](Scaled value) { return std::clamp<Fixed>(value.to_fixed(), -1, 1); };
    return AxisPart{axis, bounded(own), bounded(own * ratio), bounded(own / ratio)};
  };
  least_ = part(order[0]);
  most_ = part(order[2]);
  relative_moments_ = {(moments.x / middle).to_fixed(), (moments.y / middle).to_fixed(),
                       (moments.z / middle).to_fixed()};
}

void Rotor::AxisPart::apply(Quaternion& turn, Vector3& spin, Fixed seconds) const {
  if (own == 0) {
    return;
  }
  const Fixed swept_angle = spin[axis] * seconds;
  const Fixed half_angle = half(swept_angle * own);
  const Arc arc = arc_of_square(detail::product(half_angle, half_angle));
  const Vector3 part = along(axis, arc.sinc * half_angle);
  turn = turn * Quaternion{part.x, part.y, part.z, arc.cos};

  // The momentum stays while the body turns under it. The sine is kept apart from `own`, which may be tiny.
  const Fixed cosine = 1 - 2 * (part[axis] * part[axis]);
  const Fixed sine = arc.sinc * arc.cos * swept_angle;
  Fixed& next = spin[next_axis(axis)];
  Fixed& last = spin[next_axis(next_axis(axis))];
  const Fixed turned_next = cosine * next + sine * into_next * last;
  last = cosine * last - sine * into_last * next;
  next = turned_next;
}

Quaternion Rotor::advance(Vector3& spin, Fixed seconds) const {
  if (is_even()) {
    return from_rotation_vector(spin * seconds);
  }
  Quaternion turn;
  if (least_.own == 0 || most_.own == 0) {
    least_.apply(turn, spin, seconds);
    most_.apply(turn, spin, seconds);
  } else {
    const std::int64_t turns =
        std::min<std::int64_t>(round(length_bound(spin) * seconds / tuning::largest_turn + 0.5_fx), tuning::most_turns);
    const Fixed each = seconds / turns;
    for (std::int64_t done = 0; done < turns; ++done) {
      most_.apply(turn, spin, half(each));
      least_.apply(turn, spin, each);
      most_.apply(turn, spin, half(each));
    }
  }
  return turn * from_rotation_vector(each_times(relative_moments_, spin) * seconds);
}

}  // namespace pawl
