// The number type of all state and of the API. docs/numbers.md states the error bounds.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "pawl/sim/detail/wide.hpp"

namespace pawl {

/// Q32.32. Every operation rounds to nearest and saturates at plus or minus max().
class Fixed {
 public:
  static constexpr int fraction_bits = 32;

  constexpr Fixed() = default;

  /// Whole numbers convert implicitly. Write fractions as `0.25_fx`.
  template <std::integral Integer>
    requires(sizeof(Integer) <= sizeof(std::int64_t) && !std::same_as<Integer, bool>)
  constexpr Fixed(Integer whole) {  // NOLINT(google-explicit-constructor)
    constexpr std::uint64_t limit = 0x7fff'ffffU;
    const bool negative = whole != 0 && !(whole > 0);
    const auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
    raw_ = (negative ? 0 - bits : bits) > limit ? detail::saturated(negative)
                                                : static_cast<std::int64_t>(bits << fraction_bits);
  }

  static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed value;
    value.raw_ = raw < -detail::largest ? -detail::largest : raw;
    return value;
  }
  static constexpr Fixed max() { return from_raw(detail::largest); }
  static constexpr Fixed epsilon() { return from_raw(1); }

  [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;

  friend constexpr Fixed operator-(Fixed a) { return unchecked(-a.raw_); }
  friend constexpr Fixed operator+(Fixed a, Fixed b) {
    std::int64_t sum = 0;
    if (__builtin_add_overflow(a.raw_, b.raw_, &sum) || sum < -detail::largest) [[unlikely]] {
      return unchecked(detail::saturated(a.raw_ < 0));
    }
    return unchecked(sum);
  }
  friend constexpr Fixed operator-(Fixed a, Fixed b) {
    std::int64_t difference = 0;
    if (__builtin_sub_overflow(a.raw_, b.raw_, &difference) || difference < -detail::largest) [[unlikely]] {
      return unchecked(detail::saturated(a.raw_ < 0));
    }
    return unchecked(difference);
  }
  friend constexpr Fixed operator*(Fixed a, Fixed b) { return unchecked(detail::rounded_sum(a.raw_, b.raw_)); }
  /// Dividing by zero saturates, and 0 / 0 is 0.
  friend Fixed operator/(Fixed a, Fixed b) {
    return unchecked(detail::divide(detail::product(a.raw_, std::int64_t{1} << fraction_bits), b.raw_));
  }

  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
  Fixed& operator/=(Fixed other) { return *this = *this / other; }

 private:
  static constexpr Fixed unchecked(std::int64_t raw) {
    Fixed value;
    value.raw_ = raw;
    return value;
  }

  std::int64_t raw_ = 0;
};

inline namespace literals {

/// Reads the digits themselves, so no compiler's floating point is involved.
consteval Fixed operator""_fx(const char* literal) {
  const std::string_view text = literal;
  if (text.find_first_not_of("0123456789.'") != std::string_view::npos) {
    throw std::invalid_argument("a _fx literal is plain decimal digits");
  }
  const std::string_view whole_digits = text.substr(0, text.find('.'));
  std::int64_t whole = 0;
  for (const char digit : whole_digits) {
    whole = digit == '\'' ? whole : whole * 10 + (digit - '0');
  }
  constexpr int guard_bits = 27;
  constexpr int bits = Fixed::fraction_bits + guard_bits;
  std::int64_t fraction = 0;
  for (auto place = text.size(); place > whole_digits.size() + 1; --place) {
    const char digit = text[place - 1];
    fraction = digit == '\'' ? fraction : (fraction + (std::int64_t{digit - '0'} << bits)) / 10;
  }
  return Fixed(whole) + Fixed::from_raw((fraction + (1 << (guard_bits - 1))) >> guard_bits);
}

}  // namespace literals

inline constexpr Fixed pi = 3.14159265358979323846_fx;

constexpr Fixed abs(Fixed value) { return value < 0 ? -value : value; }

/// The nearest whole number, with ties upwards.
constexpr std::int64_t round(Fixed value) { return ((value.raw() >> (Fixed::fraction_bits - 1)) + 1) >> 1; }

/// Negative values give 0.
Fixed sqrt(Fixed value);
Fixed exp(Fixed value);

Fixed radians(Fixed degrees);
Fixed sin(Fixed angle);
Fixed cos(Fixed angle);
/// In [-pi, pi]; 0 at the origin.
Fixed atan2(Fixed y, Fixed x);
/// Arguments beyond plus or minus 1 are clamped.
Fixed asin(Fixed value);
Fixed acos(Fixed value);

/// Nine decimals, such as "-0.250000000".
std::string to_string(Fixed value);

}  // namespace pawl
