#pragma once

#include <algorithm>
#include <cstdint>

#include "numbers/wide.hpp"
#include "pawl/sim/fixed.hpp"

namespace pawl {

/// A multiplier of any size for 32-bit values: clamp to `limit`, multiply by `power`, and then by a Q31 `fraction`.
struct Factor {
  std::int32_t limit = 0;
  std::int32_t power = 0;
  std::int32_t fraction = 0;
};

/// Multiplies by `value`, which is not negative, times 2^exponent. Results are clamped somewhere between `most` and
/// half of it.
constexpr Factor factor_of(Fixed value, int exponent, std::int32_t most) {
  const auto raw = static_cast<std::uint64_t>(value.raw());
  const int spare_bits = std::countl_zero(raw | 1U);
  const int size = 64 - spare_bits - Fixed::fraction_bits + exponent;
  const int power = std::clamp(size, 0, 30);
  const std::int64_t limit = std::int64_t{most} << 31 >> std::clamp(31 + size, 0, 63);
  const std::uint64_t doubled = raw << spare_bits >> std::min(32 - std::min(size, 0), 63);
  return {.limit = static_cast<std::int32_t>(std::min<std::int64_t>(limit, INT32_MAX)),
          .power = 1 << power,
          .fraction = static_cast<std::int32_t>(std::min<std::uint64_t>((doubled + 1) >> 1, INT32_MAX))};
}

}  // namespace pawl
