// 128-bit sums of products. Public headers need them inline; they are not part of the promised API.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace pawl::detail {

/// Results saturate at plus or minus this, so that negating one is always exact.
inline constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

constexpr std::int64_t saturated(bool negative) { return negative ? -largest : largest; }

constexpr std::uint64_t magnitude(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < 0 ? 0 - bits : bits;
}

/// A two's complement 128-bit integer. Sums saturate.
struct Wide {
  std::uint64_t low = 0;
  std::int64_t high = 0;

  friend constexpr bool operator==(Wide, Wide) = default;
};

inline constexpr Wide widest{.low = 0, .high = largest};

/// The reference definitions, for compilers with no 128-bit type.
namespace portable {

constexpr Wide product(std::int64_t a, std::int64_t b) {
  constexpr std::uint64_t half = 0xffff'ffffU;
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  const std::uint64_t bottom = (x & half) * (y & half);
  const std::uint64_t first = (x >> 32) * (y & half) + (bottom >> 32);
  const std::uint64_t second = (x & half) * (y >> 32) + (first & half);
  const std::uint64_t top = (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
  return {.low = x * y, .high = static_cast<std::int64_t>(top - (a < 0 ? y : 0) - (b < 0 ? x : 0))};
}

constexpr Wide sum(Wide a, Wide b) {
  const std::uint64_t low = a.low + b.low;
  const auto high = static_cast<std::int64_t>(static_cast<std::uint64_t>(a.high) + static_cast<std::uint64_t>(b.high) +
                                              (low < a.low ? 1U : 0U));
  if (((a.high ^ high) & (b.high ^ high)) < 0) {
    return {.low = 0, .high = saturated(a.high < 0)};
  }
  return {.low = low, .high = high};
}

}  // namespace portable

#ifdef __SIZEOF_INT128__
__extension__ using Native = __int128;
__extension__ using UnsignedNative = unsigned __int128;

constexpr Wide from_native(Native value) {
  return {.low = static_cast<std::uint64_t>(value), .high = static_cast<std::int64_t>(value >> 64)};
}

constexpr Native to_native(Wide value) {
  return static_cast<Native>(static_cast<UnsignedNative>(value.high) << 64 | value.low);
}

constexpr Wide product(std::int64_t a, std::int64_t b) { return from_native(static_cast<Native>(a) * b); }

constexpr Wide operator+(Wide a, Wide b) {
  Native sum = 0;
  if (__builtin_add_overflow(to_native(a), to_native(b), &sum)) [[unlikely]] {
    return {.low = 0, .high = saturated(a.high < 0)};
  }
  return from_native(sum);
}
#else
using portable::product;

constexpr Wide operator+(Wide a, Wide b) { return portable::sum(a, b); }
#endif

constexpr std::strong_ordering operator<=>(Wide a, Wide b) {
  return a.high != b.high ? a.high <=> b.high : a.low <=> b.low;
}

/// value / 2^shift for a shift of 1 to 63, rounded to nearest with ties upwards.
constexpr std::int64_t round_shift(Wide value, int shift) {
  const Wide biased = value + Wide{.low = std::uint64_t{1} << (shift - 1)};
  const auto result =
      static_cast<std::int64_t>(biased.low >> shift | static_cast<std::uint64_t>(biased.high) << (64 - shift));
  if (biased.high >> (shift - 1) != result >> 63 || result < -largest) [[unlikely]] {
    return saturated(biased.high < 0);
  }
  return result;
}

/// Sums of one to three products, less 32 bits, rounded and saturated as `round_shift` does. Most of a step is spent in
/// these. Two products and the rounding always fit 128 bits, so only a third needs a check.
#ifdef __SIZEOF_INT128__
inline constexpr Native half_unit = Native{1} << 31;

[[gnu::always_inline]] constexpr std::int64_t drop_fraction(Native biased) {
  const auto high = static_cast<std::int64_t>(biased >> 64);
  // Two shifts and a sum are quicker than x86's double shift.
  const auto result =
      static_cast<std::int64_t>((static_cast<std::uint64_t>(high) << 32) + (static_cast<std::uint64_t>(biased) >> 32));
  if (static_cast<std::int32_t>(high) != high || result < -largest) [[unlikely]] {
    return saturated(high < 0);
  }
  return result;
}

[[gnu::always_inline]] constexpr std::int64_t rounded_sum(std::int64_t a, std::int64_t b) {
  return drop_fraction(Native{a} * b + half_unit);
}

[[gnu::always_inline]] constexpr std::int64_t rounded_sum(std::int64_t a, std::int64_t b, std::int64_t c,
                                                          std::int64_t d) {
  return drop_fraction(Native{a} * b + Native{c} * d + half_unit);
}

[[gnu::always_inline]] constexpr std::int64_t rounded_sum(std::int64_t a, std::int64_t b, std::int64_t c,
                                                          std::int64_t d, std::int64_t e, std::int64_t f) {
  Native sum = 0;
  if (__builtin_add_overflow(Native{a} * b + Native{c} * d + half_unit, Native{e} * f, &sum)) [[unlikely]] {
    return saturated(sum >= 0);
  }
  return drop_fraction(sum);
}
#else
constexpr std::int64_t rounded_sum(std::int64_t a, std::int64_t b) { return round_shift(product(a, b), 32); }

constexpr std::int64_t rounded_sum(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
  return round_shift(product(a, b) + product(c, d), 32);
}

constexpr std::int64_t rounded_sum(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d, std::int64_t e,
                                   std::int64_t f) {
  return round_shift(product(a, b) + product(c, d) + product(e, f), 32);
}
#endif

/// Rounded to nearest with ties away from zero. Dividing by zero saturates, and 0 / 0 is 0.
std::int64_t divide(Wide numerator, std::int64_t denominator);

/// Rounded to nearest. Negative values give 0.
std::int64_t square_root(Wide value);

}  // namespace pawl::detail
