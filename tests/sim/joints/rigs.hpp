// What the tests of joints build and measure.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "pawl/sim/joint.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {

inline constexpr Vector3 z_axis{0, 0, 1};
inline constexpr double two_pi = 2 * std::numbers::pi;

inline JointDef hinge(BodyId a, BodyId b, const Vector3& anchor) {
  return {.kind = JointKind::hinge, .a = a, .b = b, .anchor = anchor, .axis = z_axis};
}

inline double position_of(const World& world, JointId joint) { return real(joint_state(world, joint).position); }

struct Oscillation {
  double period = 0;
  /// The largest value in the last full period.
  double amplitude = 0;
};

inline Oscillation watch(Yard& yard, double seconds, const std::function<double()>& value) {
  const double rate = yard.definition().tick_rate;
  std::vector<double> crossings;
  Oscillation seen;
  double peak = 0;
  for (int tick = 0; tick < seconds * rate; ++tick) {
    const double before = value();
    yard.step();
    peak = std::max(peak, value());
    if (before < 0 && value() >= 0) {
      crossings.push_back((tick + before / (before - value())) / rate);
      seen.amplitude = std::exchange(peak, 0);
    }
  }
  if (crossings.size() > 1) {
    seen.period = (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
  }
  return seen;
}

}  // namespace pawl::testing
