#include "expressions/precise.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "numbers/wide.hpp"
#include "pawl/sim/fields.hpp"

namespace pawl {
namespace {

using detail::fine_one;
using detail::fine_product;
using detail::Wide;

constexpr Precise one_half = Precise::power_of_two(-1);
constexpr Precise half_pi = Precise::from_parts(1, 0x921f'b544'42d1'846aU);
constexpr Precise ln2 = Precise::from_parts(0, 0xb172'17f7'd1cf'79acU);

/// The product must be under 2^127, unless only its bits are wanted.
inline Wide unsigned_product(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
  return detail::from_native(static_cast<detail::Native>(static_cast<detail::UnsignedNative>(a) * b));
#else
  const Wide product = detail::product(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
  const std::uint64_t high = static_cast<std::uint64_t>(product.high) + (a >> 63) * b + (b >> 63) * a;
  return {.low = product.low, .high = static_cast<std::int64_t>(high)};
#endif
}

/// One digit of a long division in base 2^64. The remainder is carried from digit to digit.
std::uint64_t next_digit(std::uint64_t& remainder, std::uint64_t digit, std::uint64_t divisor) {
#ifdef __SIZEOF_INT128__
  const auto quotient =
      static_cast<std::uint64_t>((static_cast<detail::UnsignedNative>(remainder) << 64 | digit) / divisor);
#else
  const std::uint64_t quotient = detail::portable::quotient(remainder, digit, divisor);
#endif
  remainder = digit - quotient * divisor;
  return quotient;
}

std::uint64_t top_of(Precise size) { return static_cast<std::uint64_t>(size.whole()); }

/// Of positive values, by the divisor's first 64 bits.
Precise rough_quotient(Precise a, Precise b) {
  const int dropped = std::max(exponent_of(b), 0);
  std::array<std::uint64_t, 3> digits{top_of(a), a.fraction(), 0};
  std::uint64_t divisor = b.fraction();
  if (dropped > 0) {
    const int kept = 64 - dropped;
    digits = {digits[0] >> dropped, digits[0] << kept | digits[1] >> dropped, digits[1] << kept};
    divisor = top_of(b) << kept | divisor >> dropped;
  }
  if (digits[0] >= divisor) {
    return Precise::max();
  }
  std::uint64_t remainder = digits[0];
  const std::uint64_t whole = next_digit(remainder, digits[1], divisor);
  const std::uint64_t fraction = next_digit(remainder, digits[2], divisor);
  const Precise rounding = Precise::from_parts(0, remainder >= divisor - remainder ? 1 : 0);
  return whole >> 62 != 0 ? Precise::max() : Precise::from_parts(static_cast<std::int64_t>(whole), fraction) + rounding;
}

/// To Q1.62, from a magnitude under 2.
std::int64_t to_fine(Precise value) { return static_cast<std::int64_t>(top_of(value) << 62 | value.fraction() >> 2); }

Precise from_fine(std::int64_t value) {
  return Precise::from_parts(value >> 62, static_cast<std::uint64_t>(value) << 2);
}

constexpr std::array<std::int64_t, 21> inverse_factorials = [] {
  std::array<std::int64_t, 21> values{};
  for (std::size_t count = 0; count < values.size(); ++count) {
    values[count] = detail::inverse_factorial(static_cast<int>(count));
  }
  return values;
}();

Precise shifted_sine(Precise angle, std::int64_t quarter_turns) {
  constexpr Precise two_over_pi = Precise::from_parts(0, 0xa2f9'836e'4e44'152aU);
  const std::int64_t quarters = (angle * two_over_pi + one_half).whole();
  const std::int64_t quadrant = quarters + quarter_turns;
  const std::int64_t rest = to_fine(std::clamp<Precise>(angle - Precise::from_parts(quarters) * half_pi, -1, 1));
  const std::int64_t square = fine_product(rest, rest);
  const bool is_sine = (quadrant & 1) == 0;
  std::int64_t sum = 0;
  for (int power = is_sine ? 19 : 20; power >= 0; power -= 2) {
    sum = inverse_factorials[static_cast<std::size_t>(power)] - fine_product(sum, square);
  }
  const Precise value = from_fine(is_sine ? fine_product(sum, rest) : sum);
  return (quadrant & 2) == 0 ? value : -value;
}

}  // namespace

void Precise::fields(Fields& field) {
  field("whole", bits_.high);
  field("fraction", bits_.low);
  if (const Precise held = from_parts(bits_.high, bits_.low); held != *this) {
    *this = held;
  }
}

Precise operator*(Precise a, Precise b) {
  const bool negative = (a.whole() ^ b.whole()) < 0;
  a = abs(a);
  b = abs(b);
  const Wide top = unsigned_product(top_of(a), top_of(b));
  if (top.high != 0 || top.low >> 62 != 0) [[unlikely]] {
    return negative ? -Precise::max() : Precise::max();
  }
  const Wide bottom = unsigned_product(a.fraction(), b.fraction());
  const Wide ends{.low = static_cast<std::uint64_t>(bottom.high) + (bottom.low >> 63),
                  .high = static_cast<std::int64_t>(top.low)};
  const Wide sum = ends + unsigned_product(top_of(a), b.fraction()) + unsigned_product(a.fraction(), top_of(b));
  const Precise size = Precise::from_parts(sum.high, sum.low);
  return negative ? -size : size;
}

Precise operator/(Precise a, Precise b) {
  if (a == 0) {
    return 0;
  }
  const bool negative = (a.whole() ^ b.whole()) < 0;
  a = abs(a);
  b = abs(b);
  Precise size = rough_quotient(a, b);
  if (b >= 1) {
    // The divisor was cut short, so the quotient is too large by a few parts in 2^64.
    const Precise excess = size * b - a;
    size -= excess > 0 ? rough_quotient(excess, b) : 0;
  }
  return negative ? -size : size;
}

int exponent_of(Precise value) {
  value = abs(value);
  return value.whole() != 0 ? 64 - std::countl_zero(top_of(value)) : -std::countl_zero(value.fraction());
}

Precise shifted(Precise value, int exponent) {
  constexpr int stride = 60;
  for (; exponent > stride; exponent -= stride) {
    value = value * Precise::power_of_two(stride);
  }
  for (; exponent < -stride; exponent += stride) {
    value = value * Precise::power_of_two(-stride);
  }
  return value * Precise::power_of_two(exponent);
}

// A root of 62 bits, and one of Newton's steps where that leaves some of the fraction unknown.
Precise sqrt(Precise value) {
  if (value <= 0) {
    return 0;
  }
  const int doublings = (62 - exponent_of(value)) / 2;
  const Precise large = shifted(value, 2 * doublings);
  const std::int64_t bits = detail::square_root({.low = large.fraction(), .high = large.whole()});
  const Precise root = shifted(Precise(Fixed::from_raw(bits)), -doublings);
  return root <= 1 ? root : root + (value - root * root) / (root + root);
}

// e^x = 2^k e^r, where k is the whole number nearest to x / ln 2.
Precise exp(Precise value) {
  constexpr int beyond_range = 50;
  value = std::clamp<Precise>(value, -beyond_range, beyond_range);
  const auto doublings = static_cast<int>((value / ln2 + one_half).whole());
  const std::int64_t rest = to_fine(value - doublings * ln2);
  std::int64_t sum = 0;
  for (std::size_t power = inverse_factorials.size(); power-- > 0;) {
    sum = inverse_factorials[power] + fine_product(sum, rest);
  }
  return shifted(from_fine(sum), doublings);
}

// ln m = 2 artanh((m - 1) / (m + 1)), for m from 1 to 2.
Precise log(Precise value) {
  constexpr int last_power = 39;
  const int doublings = exponent_of(value) - 1;
  const Precise mantissa = shifted(value, -doublings);
  const Precise ratio = (mantissa - 1) / (mantissa + 1);
  const std::int64_t square = to_fine(ratio * ratio);
  std::int64_t sum = 0;
  for (int power = last_power; power > 0; power -= 2) {
    sum = fine_one / power + fine_product(sum, square);
  }
  return 2 * ratio * from_fine(sum) + doublings * ln2;
}

Precise sin(Precise angle) { return shifted_sine(angle, 0); }

Precise cos(Precise angle) { return shifted_sine(angle, 1); }

// Fixed's answer leaves an angle so small that it equals its tangent.
Precise atan2(Precise y, Precise x) {
  const int exponent = std::max(exponent_of(x), exponent_of(y));
  x = shifted(x, -exponent);
  y = shifted(y, -exponent);
  const Precise size(atan2(abs(y).to_fixed(), x.to_fixed()));
  const Precise guess = y < 0 ? -size : size;
  const Precise sine = sin(guess);
  const Precise cosine = cos(guess);
  return guess + (y * cosine - x * sine) / (x * cosine + y * sine);
}

}  // namespace pawl
