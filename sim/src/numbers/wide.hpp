// Integer helpers for code that leaves Q32.32.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "pawl/sim/detail/wide.hpp"

namespace pawl::detail {

namespace portable {

/// (high * 2^64 + low) / divisor, rounded down, where high < divisor.
std::uint64_t quotient(std::uint64_t high, std::uint64_t low, std::uint64_t divisor);

}  // namespace portable

constexpr int bits_of(std::int64_t value) { return 64 - std::countl_zero(magnitude(value)); }

/// value / 2^shift, rounded to nearest, for a shift of 1 to 63.
constexpr std::int64_t shift_down(std::int64_t value, int shift) {
  return (value >> shift) + ((value >> (shift - 1)) & 1);
}

/// value * 2^exponent for any exponent, rounded to nearest and saturated.
constexpr std::int64_t scale(std::int64_t value, int exponent) {
  if (exponent < 0) {
    return exponent < -63 ? 0 : shift_down(value, -exponent);
  }
  if (value == 0) {
    return 0;
  }
  return bits_of(value) + exponent > 63 ? saturated(value < 0) : value << exponent;
}

/// Drops the same number of low bits from each, so that all fit 61 bits and keep their ratios.
template <std::size_t Size>
std::array<std::int64_t, Size> narrowed_alike(const std::array<Wide, Size>& values) {
  std::int64_t top = 0;
  for (const Wide value : values) {
    top |= value.high < 0 ? ~value.high : value.high;
  }
  const int shift = bits_of(top) + 3;
  const bool small = std::ranges::all_of(
      values, [top](Wide each) { return top == 0 && static_cast<std::int64_t>(each.low) >> 61 == each.high; });
  std::array<std::int64_t, Size> narrow{};
  for (std::size_t index = 0; index < Size; ++index) {
    const Wide value = values[index];
    narrow[index] = small ? static_cast<std::int64_t>(value.low)
                          : (shift < 64 ? round_shift(value, shift) : value.high >> (shift - 64));
  }
  return narrow;
}

/// Series are summed in Q1.62, so that their own rounding never shows in a Fixed.
inline constexpr int fine_bits = 62;
inline constexpr std::int64_t fine_one = std::int64_t{1} << fine_bits;

/// The product must be under 2 in magnitude. Dropping bits below 2^-62 biases nothing that a Fixed can hold.
constexpr std::int64_t fine_product(std::int64_t a, std::int64_t b) {
  const Wide wide = product(a, b);
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(wide.high) << (64 - fine_bits) | wide.low >> fine_bits);
}

/// A positive value as `fraction` * 4^exponent, where the fraction is from 1/4 to 1 in Q1.62.
struct Fraction {
  std::int64_t fraction;
  int exponent;
};

Fraction as_fraction(Wide value);

inline constexpr int inverse_root_bits = 60;

/// Of such a fraction, good to 56 bits.
std::int64_t inverse_root(std::int64_t fraction);
/// Good to 44.
std::int64_t quick_inverse_root(std::int64_t fraction);

constexpr std::int64_t inverse_factorial(int count) {
  std::int64_t value = fine_one;
  for (int factor = 2; factor <= count; ++factor) {
    value /= factor;
  }
  return value;
}

}  // namespace pawl::detail
