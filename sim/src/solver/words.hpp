// Between wide numbers and the solver's words.
#pragma once

#include <algorithm>
#include <cstdint>

#include "numbers/compact.hpp"
#include "solver/blocks.hpp"

namespace pawl {

inline constexpr std::int32_t largest_word = 1 << 30;

constexpr std::int32_t as_word(std::int64_t value) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, -largest_word, largest_word));
}

inline std::int32_t to_lane(Fixed value, int fraction_bits) {
  return as_word(detail::shift_down(value.raw(), Fixed::fraction_bits - fraction_bits));
}

inline Fixed from_lane(std::int32_t value, int fraction_bits) {
  return detail::as_fixed(std::int64_t{value} << (Fixed::fraction_bits - fraction_bits));
}

inline void put(Pack3& packs, std::size_t lane, const Compact3& vector) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    packs[axis][lane] = vector[axis];
  }
}

inline void put_words(std::int32_t* words, const Vector3& vector, int fraction_bits) {
  words[0] = to_lane(vector.x, fraction_bits);
  words[1] = to_lane(vector.y, fraction_bits);
  words[2] = to_lane(vector.z, fraction_bits);
}

/// Both are in radians per substep, which makes the result the same at every tick rate.
inline Softness softness_of(Fixed frequency, Fixed damping_ratio) {
  const Fixed resistance = 2 * damping_ratio + frequency;
  const Fixed stiffness = frequency * resistance;
  return {.bias = to_lane(frequency / resistance, coefficient_bits),
          .firmness = to_lane(stiffness / (1 + stiffness), coefficient_bits)};
}

inline Vector3 take_words(const std::int32_t* words, int fraction_bits) {
  return {from_lane(words[0], fraction_bits), from_lane(words[1], fraction_bits), from_lane(words[2], fraction_bits)};
}

inline Vector3 take(const Pack3& packs, std::size_t lane, int fraction_bits) {
  return {from_lane(packs[0][lane], fraction_bits), from_lane(packs[1][lane], fraction_bits),
          from_lane(packs[2][lane], fraction_bits)};
}

constexpr std::size_t blocks_for(std::size_t lanes) { return (lanes + block_lanes - 1) / block_lanes; }

}  // namespace pawl
