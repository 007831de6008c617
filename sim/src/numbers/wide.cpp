#include "numbers/wide.hpp"

#include <array>
#include <bit>

namespace pawl::detail {
namespace {

Wide absolute(Wide value) {
  if (value.high >= 0) {
    return value;
  }
  return Wide{.low = ~value.low, .high = ~value.high} + Wide{.low = 1};
}

/// The quotient must fit: high < divisor.
std::uint64_t quotient(std::uint64_t high, std::uint64_t low, std::uint64_t divisor) {
  if (high == 0) {
    return low / divisor;
  }
#ifdef __SIZEOF_INT128__
  return static_cast<std::uint64_t>((static_cast<UnsignedNative>(high) << 64 | low) / divisor);
#else
  return portable::quotient(high, low, divisor);
#endif
}

/// Entry i is the inverse root of (i + 64) / 256, in Q24.
constexpr std::array<std::uint32_t, 193> first_guesses = [] {
  std::array<std::uint32_t, 193> guesses{};
  for (std::uint32_t index = 0; index < guesses.size(); ++index) {
    for (std::uint32_t bit = 1U << 25; bit != 0; bit >>= 1) {
      const std::uint64_t guess = guesses[index] | bit;
      guesses[index] |= guess * guess * (index + 64) <= std::uint64_t{256} << 48 ? bit : 0;
    }
  }
  return guesses;
}();

}  // namespace

std::uint64_t portable::quotient(std::uint64_t high, std::uint64_t low, std::uint64_t divisor) {
  for (int bit = 0; bit < 64; ++bit) {
    const bool carry = high >> 63 != 0;
    high = high << 1 | low >> 63;
    low <<= 1;
    if (carry || high >= divisor) {
      high -= divisor;
      low |= 1;
    }
  }
  return low;
}

std::int64_t divide(Wide numerator, std::int64_t denominator) {
  if (numerator == Wide{}) {
    return 0;
  }
  const bool negative = (numerator.high < 0) != (denominator < 0);
  const std::uint64_t divisor = magnitude(denominator);
  const Wide dividend = absolute(numerator) + Wide{.low = divisor / 2};
  const auto high = static_cast<std::uint64_t>(dividend.high);
  if (high >= divisor) {
    return saturated(negative);
  }
  const auto result = static_cast<std::int64_t>(quotient(high, dividend.low, divisor));
  if (result < 0) {
    return saturated(negative);
  }
  return negative ? -result : result;
}

Fraction as_fraction(Wide value) {
  const auto high = static_cast<std::uint64_t>(value.high);
  const int exponent = (129 - (high != 0 ? std::countl_zero(high) : 64 + std::countl_zero(value.low))) / 2;
  const int shift = 2 * exponent - fine_bits;
  const std::uint64_t bits = shift <= 0
                                 ? value.low << -shift
                                 : (shift < 64 ? high << (64 - shift) | value.low >> shift : high >> (shift - 64));
  return {static_cast<std::int64_t>(bits), exponent};
}

// Between two entries a line is good to 15 bits. With e = 1 - x y^2, the series 1 + e / 2 + 3 e^2 / 8 triples that.
std::int64_t quick_inverse_root(std::int64_t fraction) {
  const std::size_t index = static_cast<std::size_t>(fraction >> (fine_bits - 8)) - 64;
  const std::int64_t between = fraction >> (fine_bits - 24) & 0xffff;
  const std::int64_t fall = first_guesses[index] - first_guesses[index + 1];
  const std::int64_t guess = first_guesses[index] - (fall * between >> 16);                          // Q24
  const std::int64_t error = (std::int64_t{1} << 58) - product(guess * guess << 12, fraction).high;  // Q58
  const std::int64_t gain = (error >> 1) + (3 * (error >> 16) * (error >> 16) >> 29);
  return (guess << (inverse_root_bits - 24)) + (guess * (gain >> 7) >> 15);
}

std::int64_t inverse_root(std::int64_t fraction) {
  const std::int64_t inverse = quick_inverse_root(fraction);
  const std::int64_t near_one = product(product(fraction, inverse << 1).high << 3, inverse).high;  // Q58
  return inverse + product(inverse, ((std::int64_t{1} << 58) - near_one) << 5).high;
}

std::int64_t square_root(Wide value) {
  if (!(Wide{} < value)) {
    return 0;
  }
  if (!(value < product(largest, largest - 1))) {
    return value == product(largest, largest - 1) ? largest - 1 : largest;
  }
  const auto [fraction, exponent] = as_fraction(value);
  std::uint64_t guess = magnitude(product(fraction, inverse_root(fraction)).high) << 5;  // Q63 of 2^exponent
  guess >>= 63 - exponent;
  if (exponent > 54) {
    guess = guess / 2 + quotient(static_cast<std::uint64_t>(value.high), value.low, guess) / 2;
  }
  // The nearest root r has r (r - 1) < value <= r (r + 1).
  auto root = static_cast<std::int64_t>(std::clamp<std::uint64_t>(guess, 1, magnitude(largest - 1)));
  while (!(product(root, root - 1) < value)) {
    --root;
  }
  while (product(root, root + 1) < value) {
    ++root;
  }
  return root;
}

}  // namespace pawl::detail
