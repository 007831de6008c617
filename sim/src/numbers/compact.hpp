// Vectors of Q30 parts from -1 to 1. Their products fit 64 bits, which makes them far cheaper than Fixed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "numbers/wide.hpp"
#include "pawl/sim/vector.hpp"

namespace pawl {

using Compact3 = std::array<std::int32_t, 3>;
/// Q60.
using Product3 = std::array<std::int64_t, 3>;

inline constexpr int compact_bits = 30;
inline constexpr std::int32_t compact_one = 1 << compact_bits;

constexpr std::int32_t compact_round(std::int64_t product) {
  return static_cast<std::int32_t>((product + compact_one / 2) >> compact_bits);
}

/// As a share of 2^exponent, clamped to it.
constexpr Compact3 compacted(const Vector3& vector, int exponent = 0) {
  const int shift = Fixed::fraction_bits - compact_bits + exponent;
  const auto part = [shift](Fixed value) {
    const std::int64_t share =
        shift > 0 && shift < 64 ? detail::shift_down(value.raw(), shift) : detail::scale(value.raw(), -shift);
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(share, -compact_one, compact_one));
  };
  return {part(vector.x), part(vector.y), part(vector.z)};
}

constexpr Vector3 expanded(const Compact3& vector, int exponent = 0) {
  const int shift = Fixed::fraction_bits - compact_bits + exponent;
  const auto part = [shift](std::int32_t value) {
    return detail::as_fixed(shift >= 0 && shift < 32 ? std::int64_t{value} << shift : detail::scale(value, shift));
  };
  return {part(vector[0]), part(vector[1]), part(vector[2])};
}

constexpr Compact3 negated(const Compact3& a) { return {-a[0], -a[1], -a[2]}; }

constexpr std::int64_t compact_dot(const Compact3& a, const Compact3& b) {
  return std::int64_t{a[0]} * b[0] + std::int64_t{a[1]} * b[1] + std::int64_t{a[2]} * b[2];
}

constexpr Product3 compact_cross(const Compact3& a, const Compact3& b) {
  return {std::int64_t{a[1]} * b[2] - std::int64_t{a[2]} * b[1], std::int64_t{a[2]} * b[0] - std::int64_t{a[0]} * b[2],
          std::int64_t{a[0]} * b[1] - std::int64_t{a[1]} * b[0]};
}

constexpr Product3 compact_times(const Compact3& a, std::int64_t b) { return {a[0] * b, a[1] * b, a[2] * b}; }

}  // namespace pawl
