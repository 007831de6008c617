#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "pawl/sim/water.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {

inline constexpr Vector3 lake_min{-500, -300, -500};
inline constexpr Vector3 lake_max{500, 0, 500};

/// A yard with one pool, whose surface is at y = 0 unless it is given a region.
class Lake : public Yard {
 public:
  explicit Lake(WaterDef pool = {}, const WorldDef& world = {}) : Yard(world) {
    if (pool.min == pool.max) {
      pool.min = lake_min;
      pool.max = lake_max;
    }
    water = add_water(*this, pool);
  }

  /// Its top is at this depth.
  BodyId add_bed(double depth) {
    return add({.type = BodyType::immovable, .shape = Box{{200, 2, 200}}, .position = at(0, -depth - 1, 0)});
  }

  /// The angle between the body's own up and the world's, in degrees.
  [[nodiscard]] double heel(BodyId body) const {
    const Vector3 up = rotate(pose(body).rotation, {0, 1, 0});
    return std::atan2(std::hypot(real(up.x), real(up.z)), real(up.y)) * 180 / std::numbers::pi;
  }

  /// A value after each step.
  std::vector<double> watch(double seconds, const std::function<double()>& value) {
    std::vector<double> values(static_cast<std::size_t>(std::llround(seconds * definition().tick_rate)));
    for (double& each : values) {
      step();
      each = value();
    }
    return values;
  }

  WaterId water{};
};

inline double largest_size(const std::vector<double>& values) {
  return std::max(std::ranges::max(values), -std::ranges::min(values));
}

/// The mean number of steps between upward crossings of 0.
inline double period_of(const std::vector<double>& values) {
  std::vector<double> crossings;
  for (std::size_t index = 1; index < values.size(); ++index) {
    if (values[index - 1] < 0 && values[index] >= 0) {
      crossings.push_back(static_cast<double>(index) - values[index] / (values[index] - values[index - 1]));
    }
  }
  return crossings.size() < 2 ? 0 : (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
}

}  // namespace pawl::testing
