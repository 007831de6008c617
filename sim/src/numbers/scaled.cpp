#include "pawl/sim/scaled.hpp"

#include <ranges>
#include <utility>

#include "numbers/wide.hpp"

namespace pawl {
namespace {

constexpr int mantissa_bits = 31;
constexpr std::int64_t exponent_limit = 1000;

}  // namespace

Scaled Scaled::from_parts(std::int64_t mantissa, std::int64_t exponent) {
  // Working on the magnitude keeps rounding symmetric.
  std::int64_t size = mantissa < -detail::largest ? detail::largest : std::max(mantissa, -mantissa);
  exponent = std::clamp(exponent, -2 * exponent_limit, 2 * exponent_limit);
  while (size != 0 && detail::bits_of(size) != mantissa_bits) {
    const int excess = detail::bits_of(size) - mantissa_bits;
    size = detail::scale(size, -excess);
    exponent += excess;
  }
  if (size == 0 || exponent < -exponent_limit) {
    return {};
  }
  if (exponent > exponent_limit) {
    size = (std::int64_t{1} << mantissa_bits) - 1;
    exponent = exponent_limit;
  }
  Scaled value;
  value.mantissa_ = static_cast<std::int32_t>(mantissa < 0 ? -size : size);
  value.exponent_ = static_cast<std::int32_t>(exponent);
  return value;
}

Fixed Scaled::to_fixed() const { return Fixed::from_raw(detail::scale(mantissa_, exponent_ + Fixed::fraction_bits)); }

std::strong_ordering operator<=>(Scaled a, Scaled b) {
  if (std::int64_t{a.mantissa()} * b.mantissa() <= 0 || a.exponent() == b.exponent()) {
    return a.mantissa() <=> b.mantissa();
  }
  return a.mantissa() > 0 ? a.exponent() <=> b.exponent() : b.exponent() <=> a.exponent();
}

Scaled operator-(Scaled a) { return Scaled::from_parts(-std::int64_t{a.mantissa()}, a.exponent()); }

Scaled operator+(Scaled a, Scaled b) {
  if (a.mantissa() == 0 || b.mantissa() == 0) {
    return a.mantissa() == 0 ? b : a;
  }
  if (a.exponent() < b.exponent()) {
    std::swap(a, b);
  }
  constexpr int guard_bits = 31;
  return Scaled::from_parts(
      detail::scale(a.mantissa(), guard_bits) + detail::scale(b.mantissa(), guard_bits + b.exponent() - a.exponent()),
      a.exponent() - guard_bits);
}

Scaled operator-(Scaled a, Scaled b) { return a + -b; }

Scaled operator*(Scaled a, Scaled b) {
  return Scaled::from_parts(std::int64_t{a.mantissa()} * b.mantissa(), a.exponent() + b.exponent());
}

Scaled operator/(Scaled a, Scaled b) {
  if (b.mantissa() == 0) {
    return Scaled::from_parts(a.mantissa(), 2 * exponent_limit);
  }
  constexpr int guard_bits = 60;
  return Scaled::from_parts(detail::divide(detail::product(a.mantissa(), std::int64_t{1} << guard_bits), b.mantissa()),
                            a.exponent() - b.exponent() - guard_bits);
}

std::string to_string(Scaled value) {
  if (value.exponent() <= 0) {
    return to_string(value.to_fixed());
  }
  // A whole number of any size: double its decimal digits.
  std::string digits = std::to_string(detail::magnitude(value.mantissa()));
  for (int doubling = 0; doubling < value.exponent(); ++doubling) {
    int carry = 0;
    for (char& digit : std::views::reverse(digits)) {
      const int doubled = 2 * (digit - '0') + carry;
      digit = static_cast<char>('0' + doubled % 10);
      carry = doubled / 10;
    }
    if (carry != 0) {
      digits.insert(digits.begin(), '1');
    }
  }
  return (value.mantissa() < 0 ? "-" : "") + digits + ".000000000";
}

}  // namespace pawl
