// Q64.64, in which expressions are worked out and mechanisms are solved. At a dead point a linkage's position is only
// as good as the square root of the arithmetic, so Q32.32 would leave five digits.
#pragma once

#include <compare>
#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl {

class Fields;

/// Rounds to nearest, and saturates at plus or minus 2^62.
class Precise {
 public:
  constexpr Precise() = default;
  constexpr Precise(int whole) : bits_{.high = whole} {}  // NOLINT(google-explicit-constructor)
  constexpr explicit Precise(Fixed value)
      : bits_{.low = static_cast<std::uint64_t>(value.raw()) << 32, .high = value.raw() >> 32} {}

  /// whole + fraction / 2^64.
  static constexpr Precise from_parts(std::int64_t whole, std::uint64_t fraction = 0) {
    Precise value;
    if (whole >= limit || whole < -limit) [[unlikely]] {
      value.bits_.high = whole < 0 ? -limit : limit;
    } else {
      value.bits_ = {.low = fraction, .high = whole};
    }
    return value;
  }
  /// For an exponent from -64 to 62.
  static constexpr Precise power_of_two(int exponent) {
    return exponent < 0 ? from_parts(0, std::uint64_t{1} << (64 + exponent)) : from_parts(std::int64_t{1} << exponent);
  }
  static constexpr Precise max() { return from_parts(limit); }

  /// Rounded down.
  [[nodiscard]] constexpr std::int64_t whole() const { return bits_.high; }
  [[nodiscard]] constexpr std::uint64_t fraction() const { return bits_.low; }
  [[nodiscard]] constexpr Fixed to_fixed() const { return Fixed::from_raw(detail::round_shift(bits_, 32)); }

  void fields(Fields& field);

  friend constexpr bool operator==(Precise, Precise) = default;
  friend constexpr std::strong_ordering operator<=>(Precise a, Precise b) { return a.bits_ <=> b.bits_; }

  friend constexpr Precise operator-(Precise a) {
    a.bits_ = {.low = 0 - a.bits_.low, .high = a.bits_.low == 0 ? -a.bits_.high : ~a.bits_.high};
    return a;
  }
  friend constexpr Precise operator+(Precise a, Precise b) {
    const detail::Wide sum = a.bits_ + b.bits_;
    return from_parts(sum.high, sum.low);
  }
  friend constexpr Precise operator-(Precise a, Precise b) { return a + -b; }

  constexpr Precise& operator+=(Precise other) { return *this = *this + other; }
  constexpr Precise& operator-=(Precise other) { return *this = *this - other; }

 private:
  static constexpr std::int64_t limit = std::int64_t{1} << 62;

  detail::Wide bits_{};
};

inline constexpr Precise precise_pi = Precise::from_parts(3, 0x243f'6a88'85a3'08d3U);
inline constexpr Precise precise_degree = Precise::from_parts(0, 0x0477'd1a8'94a7'4e45U);

constexpr Precise abs(Precise value) { return value.whole() < 0 ? -value : value; }

Precise operator*(Precise a, Precise b);
/// Dividing by zero saturates, and 0 / 0 is 0.
Precise operator/(Precise a, Precise b);
/// value * 2^exponent.
Precise shifted(Precise value, int exponent);
/// The least n for which the magnitude is under 2^n: -64 for zero.
int exponent_of(Precise value);

/// Negative values give 0.
Precise sqrt(Precise value);

// These are good to about 60 bits.
Precise exp(Precise value);
/// Of a positive value.
Precise log(Precise value);
Precise sin(Precise angle);
Precise cos(Precise angle);
/// In [-pi, pi]; 0 at the origin.
Precise atan2(Precise y, Precise x);

}  // namespace pawl
