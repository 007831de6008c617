// Points rounded to a lattice that is fine for the job in hand. On it, every sign is decided exactly.
#pragma once

#include <array>
#include <cstdint>

#include "numbers/algebra.hpp"
#include "numbers/wide.hpp"

namespace pawl {

/// Points stay within 2^29, so that the cross product of two differences fits 64 bits.
struct Lattice3 {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;

  friend constexpr bool operator==(const Lattice3&, const Lattice3&) = default;
};

constexpr Lattice3 operator-(const Lattice3& a, const Lattice3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

constexpr Lattice3 lattice_cross(const Lattice3& a, const Lattice3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr detail::Wide lattice_dot(const Lattice3& a, const Lattice3& b) {
  return detail::product(a.x, b.x) + detail::product(a.y, b.y) + detail::product(a.z, b.z);
}

constexpr int sign_of(detail::Wide value) { return value.high < 0 ? -1 : (value == detail::Wide{} ? 0 : 1); }

inline Vector3 direction_of(const Lattice3& vector) {
  return normalized(Vector3{Fixed::from_raw(vector.x), Fixed::from_raw(vector.y), Fixed::from_raw(vector.z)});
}

/// How far a point lies in a unit direction, in lattice steps.
constexpr Fixed height_of(const Lattice3& point, const Vector3& direction) {
  return Fixed::from_raw(point.x * direction.x.raw() + point.y * direction.y.raw() + point.z * direction.z.raw());
}

class Lattice {
 public:
  /// For vectors whose parts are no larger than `reach`.
  explicit Lattice(Fixed reach) : exponent_(29 - detail::bits_of(reach.raw() + 8)) {}

  [[nodiscard]] Lattice3 point(const Vector3& v) const {
    return {detail::scale(v.x.raw(), exponent_), detail::scale(v.y.raw(), exponent_),
            detail::scale(v.z.raw(), exponent_)};
  }
  [[nodiscard]] Fixed steps(Fixed metres) const {
    return Fixed::from_raw(detail::scale(metres.raw(), exponent_ + Fixed::fraction_bits));
  }

 private:
  int exponent_;
};

}  // namespace pawl
