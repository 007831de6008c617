#pragma once

#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl {

class Fields;

/// A seeded generator that gives the same numbers everywhere: SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  constexpr Random() = default;
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next();
  /// Uniform in [0, bound), with no bias; 0 if the bound is 0.
  std::uint64_t below(std::uint64_t bound);
  /// Uniform in [low, high); low if the range is empty.
  Fixed between(Fixed low, Fixed high);
  bool chance(Fixed probability);

  void fields(Fields& field);

  friend constexpr bool operator==(Random, Random) = default;

 private:
  std::uint64_t state_ = 0;
};

}  // namespace pawl
