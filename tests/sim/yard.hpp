// The fixture of the physics tests: a test reads as scene, action, expected value.
#pragma once

#include <numbers>

#include "pawl/sim/world.hpp"
#include "sim/reals.hpp"

namespace pawl::testing {

inline constexpr double g = 9.81;
inline constexpr WorldDef awake{.sleep = false};
inline constexpr WorldDef space{.gravity = {}, .sleep = false};

inline double in_radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// Level ground under this gravity is a slope that falls towards +x.
inline WorldDef slope(double degrees) {
  return {.gravity = at(g * std::sin(in_radians(degrees)), -g * std::cos(in_radians(degrees)), 0), .sleep = false};
}

inline Box cube(double side) { return {at(side, side, side)}; }

inline Quaternion turned(const Vector3& axis, double degrees) {
  return Quaternion::from_axis_angle(axis, fixed(in_radians(degrees)));
}

class Yard : public World {
 public:
  using World::World;

  /// Its top is at y = 0.
  BodyId add_ground(Fixed friction = 0.6_fx) {
    return add(
        {.type = BodyType::immovable, .shape = Box{{2000, 2, 2000}}, .position = {0, -1, 0}, .friction = friction});
  }

  /// From the bottom up.
  std::vector<BodyId> add_tower(int height, double x = 0) {
    std::vector<BodyId> cubes(static_cast<std::size_t>(height));
    double y = -0.5;
    for (BodyId& body : cubes) {
      body = add({.position = at(x, y += 1, 0)});
    }
    return cubes;
  }

  void run(double seconds) {
    for (auto ticks = std::llround(seconds * definition().tick_rate); ticks > 0; --ticks) {
      step();
    }
  }

  [[nodiscard]] Vector3 position(BodyId body) const { return pose(body).position; }
  [[nodiscard]] double height(BodyId body) const { return real(position(body).y); }
  [[nodiscard]] double speed(BodyId body) const { return real(length(velocity(body))); }
};

}  // namespace pawl::testing
