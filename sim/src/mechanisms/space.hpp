// Vectors and rotations in Q64.64.
#pragma once

#include <array>

#include "expressions/precise.hpp"
#include "pawl/sim/vector.hpp"

namespace pawl::mechanisms {

using Triple = std::array<Precise, 3>;

inline Triple operator+(const Triple& a, const Triple& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Triple operator-(const Triple& a, const Triple& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Triple operator*(const Triple& a, Precise b);
Precise dot(const Triple& a, const Triple& b);
Triple cross(const Triple& a, const Triple& b);
/// Keeps its digits however short the vector is.
Precise length(const Triple& vector);
/// The largest magnitude of a coordinate.
Precise extent(const Triple& vector);
Vector3 to_vector(const Triple& vector);

/// A unit quaternion.
struct Rotation {
  Triple axis{};
  Precise w = 1;

  friend bool operator==(const Rotation&, const Rotation&) = default;
};

Rotation normalized(const Rotation& rotation);
Triple rotate(const Rotation& rotation, const Triple& vector);
/// Followed by a turn about a vector, through its length in radians.
Rotation turned(const Rotation& rotation, const Triple& turn);
/// The shortest such turn.
Triple turn_between(const Rotation& from, const Rotation& to);
Quaternion to_quaternion(const Rotation& rotation);

}  // namespace pawl::mechanisms
