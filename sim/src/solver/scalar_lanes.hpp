// One lane in plain integers: the definition of what vector_lanes.inc must compute.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "solver/blocks.hpp"

#define PAWL_LANES inline __attribute__((always_inline))

namespace pawl::scalar {

inline constexpr std::size_t lane_count = 1;

struct Lanes {
  std::int32_t value;
};

struct Lanes4 {
  Lanes x;
  Lanes y;
  Lanes z;
  Lanes w;
};

/// A sum of products, before its one rounding.
struct Sum {
  std::uint64_t value;
};

using Mask = bool;

/// Lanes wrap, alike on every machine. Islands leave headroom so that they never do, which debug builds check.
PAWL_LANES Lanes wrapped(std::int64_t value) {
  assert(value == static_cast<std::int32_t>(value));
  return {static_cast<std::int32_t>(value)};
}

PAWL_LANES Lanes constant(std::int32_t value) { return {value}; }
PAWL_LANES Lanes load(const std::int32_t* words) { return {*words}; }
PAWL_LANES void store(Lanes lanes, std::int32_t* words) { *words = lanes.value; }

PAWL_LANES Lanes add(Lanes a, Lanes b) { return wrapped(std::int64_t{a.value} + b.value); }
PAWL_LANES Lanes subtract(Lanes a, Lanes b) { return wrapped(std::int64_t{a.value} - b.value); }
PAWL_LANES Lanes multiply(Lanes a, Lanes b) { return wrapped(std::int64_t{a.value} * b.value); }
PAWL_LANES Lanes min(Lanes a, Lanes b) { return {std::min(a.value, b.value)}; }
PAWL_LANES Lanes max(Lanes a, Lanes b) { return {std::max(a.value, b.value)}; }

template <int Bits>
PAWL_LANES Lanes shift_left(Lanes a) {
  return {a.value << Bits};
}
template <int Bits>
PAWL_LANES Lanes shift_right(Lanes a) {
  return {a.value >> Bits};
}

PAWL_LANES Mask less(Lanes a, Lanes b) { return a.value < b.value; }
PAWL_LANES bool any(Mask mask) { return mask; }
PAWL_LANES Lanes select(Mask mask, Lanes yes, Lanes no) { return mask ? yes : no; }

PAWL_LANES Sum product(Lanes a, Lanes b) { return {static_cast<std::uint64_t>(std::int64_t{a.value} * b.value)}; }
PAWL_LANES Sum add(Sum a, Sum b) { return {a.value + b.value}; }
PAWL_LANES Sum subtract(Sum a, Sum b) { return {a.value - b.value}; }
PAWL_LANES Mask less(Sum a, Sum b) { return (a.value - b.value) >> 63 != 0; }

/// The 32 bits from `Bits` upwards. Those above them are dropped.
template <int Bits>
PAWL_LANES Lanes window(Sum sum) {
  return {static_cast<std::int32_t>(sum.value >> Bits)};
}

template <int Bits>
PAWL_LANES Lanes rounded(Sum sum) {
  return wrapped(static_cast<std::int64_t>(sum.value + (std::uint64_t{1} << (Bits - 1))) >> Bits);
}

/// Four words at each lane's offset.
PAWL_LANES void gather(const std::int32_t* words, const std::int32_t* offsets, Lanes& x, Lanes& y, Lanes& z, Lanes& w) {
  words += *offsets;
  x = {words[0]};
  y = {words[1]};
  z = {words[2]};
  w = {words[3]};
}

PAWL_LANES void scatter(Lanes x, Lanes y, Lanes z, Lanes w, std::int32_t* words, const std::int32_t* offsets) {
  words += *offsets;
  words[0] = x.value;
  words[1] = y.value;
  words[2] = z.value;
  words[3] = w.value;
}

/// Eight words.
PAWL_LANES void gather(const std::int32_t* words, const std::int32_t* offsets, Lanes4& lower, Lanes4& upper) {
  gather(words, offsets, lower.x, lower.y, lower.z, lower.w);
  gather(words + 4, offsets, upper.x, upper.y, upper.z, upper.w);
}

PAWL_LANES void scatter(const Lanes4& lower, const Lanes4& upper, std::int32_t* words, const std::int32_t* offsets) {
  scatter(lower.x, lower.y, lower.z, lower.w, words, offsets);
  scatter(upper.x, upper.y, upper.z, upper.w, words + 4, offsets);
}

}  // namespace pawl::scalar
