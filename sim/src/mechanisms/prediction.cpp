#include "mechanisms/prediction.hpp"

#include <algorithm>

namespace pawl::mechanisms {
namespace {

/// On the line through two moments. Rotations lose their unit length.
Posture blend(const Posture& a, const Posture& b, Precise share) {
  Posture result = a;
  for (std::size_t mover = 0; mover < a.size(); ++mover) {
    auto& [position, rotation] = result[mover];
    position = position + (b[mover].position - position) * share;
    rotation.axis = rotation.axis + (b[mover].rotation.axis - rotation.axis) * share;
    rotation.w += (b[mover].rotation.w - rotation.w) * share;
  }
  return result;
}

}  // namespace

// By Neville's scheme, which stops raising the degree when the corrections stop shrinking, as they do after a kink.
Posture predict(const Program& program, std::span<const Moment> moments, Precise time) {
  std::vector<Posture> column(moments.size());
  std::ranges::transform(moments, column.begin(), &Moment::posture);
  Posture best = column[0];
  Precise last_correction = Precise::max();
  for (std::size_t degree = 1; degree < moments.size(); ++degree) {
    for (std::size_t index = 0; index + degree < moments.size(); ++index) {
      const Precise from = moments[index].time;
      column[index] = blend(column[index], column[index + 1], (time - from) / (moments[index + degree].time - from));
    }
    const Precise correction = change_between(program, best, column[0]).travel;
    if (2 * correction >= last_correction) {
      break;
    }
    best = column[0];
    last_correction = correction;
  }
  for (std::size_t mover = 0; mover < best.size(); ++mover) {
    Rotation& rotation = best[mover].rotation;
    rotation = rotation == moments[0].posture[mover].rotation ? rotation : normalized(rotation);
  }
  return best;
}

Posture carried_on(const Program& program, const Posture& from, const Posture& to, Precise travel) {
  Posture result = blend(to, from, -travel / change_between(program, from, to).travel);
  for (Placement& placement : result) {
    placement.rotation = normalized(placement.rotation);
  }
  return result;
}

}  // namespace pawl::mechanisms
