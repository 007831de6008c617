// Vectors, rotations and poses. Each component of a product is rounded once.
#pragma once

#include "pawl/sim/fixed.hpp"

namespace pawl {

namespace detail {

constexpr Wide product(Fixed a, Fixed b) { return product(a.raw(), b.raw()); }
/// For a raw value that is already saturated.
constexpr Fixed as_fixed(std::int64_t raw) { return __builtin_bit_cast(Fixed, raw); }
constexpr Fixed narrow(Wide value) { return as_fixed(round_shift(value, Fixed::fraction_bits)); }
/// a b - c d.
constexpr Fixed determinant(Fixed a, Fixed b, Fixed c, Fixed d) {
  return as_fixed(rounded_sum(a.raw(), b.raw(), -c.raw(), d.raw()));
}

}  // namespace detail

struct Vector3 {
  Fixed x{};
  Fixed y{};
  Fixed z{};

  constexpr Fixed& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
  constexpr Fixed operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }

  friend constexpr bool operator==(const Vector3&, const Vector3&) = default;
};

constexpr Vector3 operator-(const Vector3& a) { return {-a.x, -a.y, -a.z}; }
constexpr Vector3 operator+(const Vector3& a, const Vector3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vector3 operator-(const Vector3& a, const Vector3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vector3 operator*(const Vector3& a, Fixed b) { return {a.x * b, a.y * b, a.z * b}; }
constexpr Vector3 operator*(Fixed a, const Vector3& b) { return b * a; }
inline Vector3 operator/(const Vector3& a, Fixed b) { return {a.x / b, a.y / b, a.z / b}; }
constexpr Vector3& operator+=(Vector3& a, const Vector3& b) { return a = a + b; }
constexpr Vector3& operator-=(Vector3& a, const Vector3& b) { return a = a - b; }

constexpr Fixed dot(const Vector3& a, const Vector3& b) {
  return detail::as_fixed(detail::rounded_sum(a.x.raw(), b.x.raw(), a.y.raw(), b.y.raw(), a.z.raw(), b.z.raw()));
}

constexpr Vector3 cross(const Vector3& a, const Vector3& b) {
  using detail::determinant;
  return {determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z), determinant(a.x, b.y, a.y, b.x)};
}

/// Right to the last bit at any size: the square is never rounded.
Fixed length(const Vector3& vector);
/// The zero vector stays zero.
Vector3 normalized(const Vector3& vector);

/// A rotation. The default turns nothing.
struct Quaternion {
  Fixed x{};
  Fixed y{};
  Fixed z{};
  Fixed w = 1;

  /// Right-handed, in radians. The axis need not have unit length.
  static Quaternion from_axis_angle(const Vector3& axis, Fixed angle);

  friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

constexpr Quaternion inverse(const Quaternion& q) { return {-q.x, -q.y, -q.z, q.w}; }
/// Turns by b, then by a.
Quaternion operator*(const Quaternion& a, const Quaternion& b);
/// The zero quaternion becomes the default.
Quaternion normalized(const Quaternion& q);
Vector3 rotate(const Quaternion& q, const Vector3& vector);

struct Pose {
  Vector3 position{};
  Quaternion rotation{};

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// From the pose's own frame into the frame that it is given in.
inline Vector3 transform(const Pose& pose, const Vector3& point) {
  return pose.position + rotate(pose.rotation, point);
}

/// A box along the world's axes.
struct Bounds {
  Vector3 min{};
  Vector3 max{};

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace pawl
