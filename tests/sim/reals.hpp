// Floating point is the tests' yardstick.
#pragma once

#include <cmath>
#include <cstdint>

#include "pawl/sim/scaled.hpp"

namespace pawl::testing {

inline double real(Fixed value) { return std::ldexp(static_cast<double>(value.raw()), -Fixed::fraction_bits); }
inline double real(Scaled value) { return std::ldexp(value.mantissa(), value.exponent()); }
inline Fixed fixed(double value) { return Fixed::from_raw(std::llround(std::ldexp(value, Fixed::fraction_bits))); }

inline Scaled scaled(double value) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return Scaled::from_parts(std::llround(std::ldexp(fraction, 53)), exponent - 53);
}

inline Vector3 at(double x, double y, double z) { return {fixed(x), fixed(y), fixed(z)}; }
inline double distance(const Vector3& a, const Vector3& b) { return real(length(a - b)); }

}  // namespace pawl::testing
