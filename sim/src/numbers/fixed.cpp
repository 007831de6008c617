#include "pawl/sim/fixed.hpp"

#include "numbers/wide.hpp"

namespace pawl {

using detail::fine_bits;
using detail::fine_one;
using detail::fine_product;

Fixed sqrt(Fixed value) { return Fixed::from_raw(detail::square_root(detail::product(value.raw(), Fixed(1).raw()))); }

// e^x = 2^k e^r, where k is the whole number nearest to x / ln 2.
Fixed exp(Fixed value) {
  constexpr Fixed beyond_range = 23;
  if (abs(value) > beyond_range) {
    return value < 0 ? Fixed() : Fixed::max();
  }
  constexpr std::int64_t fine_ln2 = 3196577161300663915;
  constexpr int terms = 15;
  const std::int64_t doublings = round(value * 1.442695041_fx);
  // Both terms wrap, but their small difference is exact.
  const auto rest =
      static_cast<std::int64_t>((static_cast<std::uint64_t>(value.raw()) << (fine_bits - Fixed::fraction_bits)) -
                                static_cast<std::uint64_t>(doublings) * std::uint64_t{fine_ln2});
  std::int64_t sum = fine_one;
  for (int term = terms; term > 0; --term) {
    sum = fine_one + fine_product(sum, rest) / term;
  }
  return Fixed::from_raw(detail::scale(sum, static_cast<int>(doublings) + Fixed::fraction_bits - fine_bits));
}

std::string to_string(Fixed value) {
  constexpr std::uint64_t billion = 1'000'000'000;
  const std::uint64_t size = detail::magnitude(value.raw());
  const std::uint64_t nanos = (size >> 32) * billion + (((size & 0xffff'ffffU) * billion + 0x8000'0000U) >> 32);
  return (value < 0 && nanos != 0 ? "-" : "") + std::to_string(nanos / billion) + "." +
         std::to_string(billion + nanos % billion).substr(1);
}

}  // namespace pawl
