// A yard with things to walk on.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "pawl/sim/character.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {

/// What a character went through in a run.
struct Trip {
  double highest = -1e9;
  double lowest = 1e9;
  int ticks_off_ground = 0;
  std::vector<double> landings{};
};

class Course : public Yard {
 public:
  using Yard::Yard;

  /// Static, and 8 m wide.
  BodyId add_block(double from_x, double to_x, double bottom, double top) {
    return add({.type = BodyType::immovable,
                .shape = Box{at(to_x - from_x, top - bottom, 8)},
                .position = at((from_x + to_x) / 2, (bottom + top) / 2, 0)});
  }

  /// It rises towards +x from the ground at `from_x`.
  BodyId add_ramp(double from_x, double degrees, double height) {
    const double run = height / std::tan(in_radians(degrees));
    return add({.type = BodyType::immovable,
                .shape = Ramp{at(run, height, 8)},
                .position = at(from_x + run / 2, height / 2, 0)});
  }

  /// A strip of mesh, 8 m wide, through points in x and y.
  BodyId add_strip(const std::vector<std::array<double, 2>>& profile, const Vector3& position = {}) {
    std::vector<Vector3> vertices;
    std::vector<Triangle> triangles;
    for (const auto& [x, y] : profile) {
      const auto first = static_cast<std::uint32_t>(vertices.size());
      vertices.insert(vertices.end(), {at(x, y, -4), at(x, y, 0.05), at(x, y, 4)});
      for (std::uint32_t corner = first; first != 0 && corner < first + 2; ++corner) {
        triangles.insert(triangles.end(), {{corner - 3, corner - 2, corner}, {corner - 2, corner + 1, corner}});
      }
    }
    return add({.type = BodyType::immovable, .shape = Mesh{vertices, triangles}, .position = position});
  }

  BodyId add_walker(const Vector3& feet, const Vector3& walk = {}) {
    return add_character(*this, {.position = feet, .walk = walk});
  }

  [[nodiscard]] double x(BodyId body) const { return real(position(body).x); }
  [[nodiscard]] Footing footing(BodyId body) const { return character_status(*this, body).footing; }

  /// With `jumping`, it jumps whenever it can.
  Trip follow(BodyId body, double seconds, bool jumping = false) {
    Trip trip;
    for (auto ticks = std::llround(seconds * definition().tick_rate); ticks > 0; --ticks) {
      if (jumping) {
        jump(*this, body);
      }
      step();
      trip.highest = std::max(trip.highest, height(body));
      trip.lowest = std::min(trip.lowest, height(body));
      trip.ticks_off_ground += footing(body) == Footing::grounded ? 0 : 1;
      for (const LandingEvent& landing : landing_events(*this)) {
        trip.landings.push_back(real(landing.speed));
      }
    }
    return trip;
  }
};

/// How far a character walks in a time from rest, at its default acceleration.
inline double walked(double speed, double seconds) { return speed * seconds - speed * speed / (2 * 20); }

}  // namespace pawl::testing
