// What is left of the unit disc in x and z after straight lines have cut it.
#pragma once

#include <span>

#include "pawl/sim/vector.hpp"

namespace pawl {

/// Keeps the points p with normal . p <= distance. The normal has unit length, and the distance is from -1 to 1.
struct Chord {
  Vector3 normal{};
  Fixed distance{};
};

struct Slice {
  Fixed area{};
  /// The area times the centroid.
  Vector3 moment{};
};

/// Takes up to `most_cuts` chords.
Slice cut_disc(std::span<const Chord> chords);

}  // namespace pawl
