// The fixture of the mechanism tests.
#pragma once

#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "pawl/sim/mechanism.hpp"
#include "pawl/sim/world.hpp"
#include "sim/reals.hpp"

namespace pawl::testing {

using Point = std::complex<double>;

inline Point polar(double length, double degrees) { return std::polar(length, degrees * std::numbers::pi / 180); }

/// Where two links from these points meet: on the left of the way from the first to the second, for a side of 1.
inline Point meeting(Point a, double from_a, Point b, double from_b, double side) {
  const double apart = std::abs(b - a);
  const double along = (from_a * from_a - from_b * from_b + apart * apart) / (2 * apart);
  return a + (b - a) / apart * Point(along, side * std::sqrt(std::max(0.0, from_a * from_a - along * along)));
}

class Bench : public World {
 public:
  explicit Bench(World world) : World(std::move(world)) {}
  /// Mounted, which spares it the survey that frames a diagram.
  explicit Bench(const std::string& script, std::uint32_t tick_rate = 60) : World({.tick_rate = tick_rate}) {
    add_mechanism(*this, {.script = script, .file = "test.mech", .mount = MechanismMount{.scale = 1}});
  }

  /// Throws the failure, if there is one.
  Bench& to(TickNumber last) {
    while (tick() < last) {
      step();
      if (const std::optional<std::string> failure = mechanism_failure(*this)) {
        throw InputError(*failure);
      }
    }
    return *this;
  }

  [[nodiscard]] double seconds() const { return static_cast<double>(tick()) / definition().tick_rate; }

  [[nodiscard]] std::optional<Marker> marker(std::string_view anchor) const {
    const std::vector<Marker> all = markers();
    const auto found = std::ranges::find(all, anchor, &Marker::name);
    return found == all.end() ? std::nullopt : std::optional(*found);
  }
  [[nodiscard]] Vector3 place(std::string_view anchor) const { return marker(anchor).value().pose.position; }
  [[nodiscard]] Point operator[](std::string_view anchor) const {
    return {real(place(anchor).x), real(place(anchor).y)};
  }
};

inline auto is_at(Point expected, double within = 1e-6) {
  const auto miss = [expected](Point actual) { return std::abs(actual - expected); };
  return ::testing::ResultOf("distance from " + ::testing::PrintToString(expected), miss, ::testing::Le(within));
}

/// What is wrong with a script within so many ticks.
inline std::string complaint(const std::string& script, TickNumber ticks = 0) {
  try {
    Bench(script).to(ticks);
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing";
}

}  // namespace pawl::testing
