// Vector algebra that the simulation needs and the API does not promise.
#pragma once

#include <algorithm>
#include <array>

#include "pawl/sim/vector.hpp"

namespace pawl {

constexpr Fixed half(Fixed value) { return detail::as_fixed(value.raw() - (value.raw() >> 1)); }
constexpr Vector3 half(const Vector3& v) { return {half(v.x), half(v.y), half(v.z)}; }
constexpr Vector3 abs(const Vector3& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
constexpr Vector3 splat(Fixed value) { return {value, value, value}; }
constexpr Vector3 each_times(const Vector3& a, const Vector3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Fixed largest_of(const Vector3& v) { return std::max(v.x, std::max(v.y, v.z)); }
constexpr Fixed smallest_of(const Vector3& v) { return std::min(v.x, std::min(v.y, v.z)); }
constexpr int largest_axis(const Vector3& v) { return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2); }
constexpr int next_axis(int axis) { return axis == 2 ? 0 : axis + 1; }
constexpr Fixed with_sign_of(Fixed size, Fixed sign) { return sign < 0 ? -size : size; }

constexpr Vector3 each_min(const Vector3& a, const Vector3& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Vector3 each_max(const Vector3& a, const Vector3& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

constexpr Vector3 along(int axis, Fixed amount) {
  Vector3 vector;
  vector[axis] = amount;
  return vector;
}

/// As `normalized`, in half the time: its length is as good, but its direction only to 31 bits.
Vector3 unit_along(const Vector3& vector);

/// Some unit vector at right angles to a direction.
inline Vector3 any_across(const Vector3& direction) {
  return unit_along(cross(direction, along(largest_axis(-abs(direction)), 1)));
}

/// In Q64.
constexpr detail::Wide exact_dot(const Vector3& a, const Vector3& b) {
  return detail::product(a.x, b.x) + detail::product(a.y, b.y) + detail::product(a.z, b.z);
}

constexpr detail::Wide squared_length(const Vector3& v) { return exact_dot(v, v); }

/// Of corners that go anticlockwise around it, at any size; zero if they lie in one line.
Vector3 normal_of(const Vector3& a, const Vector3& b, const Vector3& c);

/// At least the length and at most 23% more, with no square root.
constexpr Fixed length_bound(const Vector3& vector) {
  const auto x = static_cast<std::uint64_t>(abs(vector.x).raw());
  const auto y = static_cast<std::uint64_t>(abs(vector.y).raw());
  const auto z = static_cast<std::uint64_t>(abs(vector.z).raw());
  const std::uint64_t most = std::max(x, std::max(y, z));
  return most >> 61 != 0 ? Fixed::max() : detail::as_fixed(static_cast<std::int64_t>((x + y + z + most + 1) >> 1));
}

inline Vector3 limited(const Vector3& vector, Fixed limit) {
  if (length_bound(vector) < limit || !(detail::product(limit, limit) < squared_length(vector))) {
    return vector;
  }
  return normalized(vector) * limit;
}

constexpr bool overlap(const Bounds& a, const Bounds& b) {
  // No early exit: one branch that is hard to predict is cheaper than six.
  const auto beyond = [](Fixed low, Fixed high) { return static_cast<unsigned>(low.raw() > high.raw()); };
  return (beyond(a.min.x, b.max.x) | beyond(b.min.x, a.max.x) | beyond(a.min.y, b.max.y) | beyond(b.min.y, a.max.y) |
          beyond(a.min.z, b.max.z) | beyond(b.min.z, a.max.z)) == 0;
}

constexpr Vector3 centre_of(const Bounds& bounds) { return half(bounds.min + bounds.max); }

constexpr Bounds merged(const Bounds& a, const Bounds& b) { return {each_min(a.min, b.min), each_max(a.max, b.max)}; }

constexpr Bounds grown(const Bounds& bounds, Fixed margin) {
  return {bounds.min - splat(margin), bounds.max + splat(margin)};
}

constexpr Bounds swept(const Bounds& bounds, const Vector3& travel) {
  return {bounds.min + each_min(travel, {}), bounds.max + each_max(travel, {})};
}

/// A rotation as the directions of a frame's own x, y and z.
struct Axes {
  Vector3 x{1, 0, 0};
  Vector3 y{0, 1, 0};
  Vector3 z{0, 0, 1};

  constexpr const Vector3& operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }

  [[nodiscard]] constexpr Vector3 to_local(const Vector3& v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
  [[nodiscard]] constexpr Vector3 to_world(const Vector3& v) const {
    return {dot({x.x, y.x, z.x}, v), dot({x.y, y.y, z.y}, v), dot({x.z, y.z, z.z}, v)};
  }
  [[nodiscard]] constexpr Axes to_local(const Axes& other) const {
    return {to_local(other.x), to_local(other.y), to_local(other.z)};
  }
};

constexpr Axes transposed(const Axes& axes) {
  return {{axes.x.x, axes.y.x, axes.z.x}, {axes.x.y, axes.y.y, axes.z.y}, {axes.x.z, axes.y.z, axes.z.z}};
}

/// Of a unit quaternion.
Axes axes_of(const Quaternion& rotation);

/// Turns about the vector by its length.
Quaternion from_rotation_vector(const Vector3& turn);

/// Removes the drift of a few roundings from a quaternion of nearly unit length.
Quaternion renormalized(const Quaternion& q);

bool is_unit(const Quaternion& q);

}  // namespace pawl
