// Masses, forces and impulses, which span more than Fixed can hold.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>

#include "pawl/sim/vector.hpp"

namespace pawl {

/// mantissa * 2^exponent, in integers, with 31 significant bits. Rounds to nearest; saturates near 2^1000.
class Scaled {
 public:
  constexpr Scaled() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  Scaled(Fixed value) : Scaled(from_parts(value.raw(), -Fixed::fraction_bits)) {}
  template <std::signed_integral Integer>
  Scaled(Integer whole) : Scaled(from_parts(whole, 0)) {}  // NOLINT(google-explicit-constructor)

  static Scaled from_parts(std::int64_t mantissa, std::int64_t exponent);

  /// 0, or at least 2^30 in magnitude.
  [[nodiscard]] constexpr std::int32_t mantissa() const { return mantissa_; }
  [[nodiscard]] constexpr std::int32_t exponent() const { return exponent_; }
  [[nodiscard]] Fixed to_fixed() const;

  friend constexpr bool operator==(Scaled, Scaled) = default;

 private:
  std::int32_t mantissa_ = 0;
  std::int32_t exponent_ = 0;
};

std::strong_ordering operator<=>(Scaled a, Scaled b);
Scaled operator-(Scaled a);
Scaled operator+(Scaled a, Scaled b);
Scaled operator-(Scaled a, Scaled b);
Scaled operator*(Scaled a, Scaled b);
/// Dividing by zero saturates, and 0 / 0 is 0.
Scaled operator/(Scaled a, Scaled b);

/// Nine decimals.
std::string to_string(Scaled value);

struct ScaledVector3 {
  Scaled x{};
  Scaled y{};
  Scaled z{};

  friend constexpr bool operator==(const ScaledVector3&, const ScaledVector3&) = default;
};

/// A mass times a velocity or an acceleration, say.
template <std::same_as<Scaled> Factor>
ScaledVector3 operator*(Factor a, const Vector3& b) {
  return {a * b.x, a * b.y, a * b.z};
}

}  // namespace pawl
