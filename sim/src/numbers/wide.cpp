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

/// Entry i is the root of (i + 1) * 2^16, rounded up.
constexpr std::array<std::uint16_t, 256> first_guesses = [] {
  std::array<std::uint16_t, 256> guesses{};
  std::uint32_t root = 0;
  for (std::uint32_t index = 0; index < guesses.size(); ++index) {
    while (root * root < (index + 1) << 16) {
      ++root;
    }
    guesses[index] = static_cast<std::uint16_t>(root);
  }
  return guesses;
}();

/// Within 2 of the root of a value of at least 2^62. Each of Newton's steps doubles the guess's 8 good bits.
std::uint64_t rough_root(std::uint64_t value) {
  std::uint64_t root = std::uint64_t{first_guesses[static_cast<std::uint8_t>(value >> 56)]} << 20;
  root = (root + value / root) / 2;
  return (root + value / root) / 2;
}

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

std::int64_t square_root(Wide value) {
  if (!(Wide{} < value)) {
    return 0;
  }
  if (!(value < product(largest, largest - 1))) {
    return value == product(largest, largest - 1) ? largest - 1 : largest;
  }
  const auto high = static_cast<std::uint64_t>(value.high);
  std::uint64_t guess = 0;
  if (high == 0) {
    const int half_shift = std::countl_zero(value.low) / 2;
    guess = rough_root(value.low << (2 * half_shift)) >> half_shift;
  } else {
    const int half_shift = 32 - std::countl_zero(high) / 2;
    guess = (rough_root(high << (64 - 2 * half_shift) | value.low >> (2 * half_shift)) + 1) << half_shift;
    if (half_shift > 2) {
      guess = guess / 2 + quotient(high, value.low, guess) / 2;
    }
  }
  // The nearest root r has r (r - 1) < value <= r (r + 1).
  auto root = static_cast<std::int64_t>(guess < magnitude(largest) ? guess : magnitude(largest - 1));
  while (!(product(root, root - 1) < value)) {
    --root;
  }
  while (product(root, root + 1) < value) {
    ++root;
  }
  return root;
}

}  // namespace pawl::detail
