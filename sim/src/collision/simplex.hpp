// Up to four points of the difference between two cores, and the part of their hull nearest the origin.
#pragma once

#include <array>
#include <cstddef>

#include "geometry/lattice.hpp"

namespace pawl {

struct DifferencePoint {
  /// on_second - on_first.
  Lattice3 point{};
  Vector3 on_first{};
  Vector3 on_second{};
};

struct Simplex {
  std::array<DifferencePoint, 4> points{};
  std::size_t count = 0;
};

struct Nearest {
  /// One for each point of the simplex; those with none play no part. All are zero if it holds the origin.
  std::array<std::int64_t, 4> weights{};
  /// From the origin, and in lattice steps.
  Vector3 direction{};
  Fixed distance{};
};

Nearest nearest_to_origin(const Simplex& simplex);

/// The weighted means of the points on each core.
DifferencePoint blended(const Simplex& simplex, const Nearest& nearest);

}  // namespace pawl
