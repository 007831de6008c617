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

/// Entry i is the inverse root of (i + 1/2) / 256, in Q14.
constexpr std::array<std::uint16_t, 256> first_guesses = [] {
  std::array<std::uint16_t, 256> guesses{};
  std::uint64_t guess = 1U << 15;
  for (std::uint32_t index = 64; index < guesses.size(); ++index) {
    while (guess * guess * (2 * index + 1) > std::uint64_t{512} << 28) {
      --guess;
    }
    guesses[index] = static_cast<std::uint16_t>(guess);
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

// Each of Newton's steps doubles the guess's 8 good bits, and none divides.
std::int64_t inverse_root(std::int64_t fraction) {
  std::int64_t inverse = std::int64_t{first_guesses[static_cast<std::uint8_t>(fraction >> (fine_bits - 8))]}
                         << (inverse_root_bits - 14);
  for (int step = 0; step < 3; ++step) {
    const std::int64_t near_one = product(product(fraction, inverse << 1).high << 3, inverse).high;  // Q58
    inverse += product(inverse, ((std::int64_t{1} << 58) - near_one) << 5).high;
  }
  return inverse;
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
