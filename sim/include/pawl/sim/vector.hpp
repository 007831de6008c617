// Vectors, rotations and poses. Each component of a product is rounded once.
#pragma once

#include "pawl/sim/fixed.hpp"

namespace pawl {

namespace detail {

constexpr Wide product(Fixed a, Fixed b) { return product(a.raw(), b.raw()); }
constexpr Fixed narrow(Wide value) { return Fixed::from_raw(round_shift(value, Fixed::fraction_bits)); }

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
  using detail::product;
  return detail::narrow(product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z));
}

constexpr Vector3 cross(const Vector3& a, const Vector3& b) {
  using detail::product;
  return {detail::narrow(product(a.y, b.z) + product(-a.z, b.y)),
          detail::narrow(product(a.z, b.x) + product(-a.x, b.z)),
          detail::narrow(product(a.x, b.y) + product(-a.y, b.x))};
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
