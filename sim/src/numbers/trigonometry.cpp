// Taylor series on reduced arguments. Each stops where the next term is under 2^-40.
#include "numbers/trigonometry.hpp"

#include <algorithm>
#include <array>

#include "numbers/wide.hpp"

namespace pawl {
namespace {

using detail::fine_bits;
using detail::fine_one;
using detail::fine_product;

constexpr std::int64_t fine_half_pi = 7244019458077122842;

Fixed from_fine(std::int64_t value) {
  return Fixed::from_raw(detail::shift_down(value, fine_bits - Fixed::fraction_bits));
}

/// The sum of (-square)^n / (2n + First)!: cosine for First = 0, and sine over its angle for First = 1.
template <int First>
std::int64_t alternating_series(std::int64_t square) {
  constexpr std::array coefficients{detail::inverse_factorial(First + 12), detail::inverse_factorial(First + 10),
                                    detail::inverse_factorial(First + 8),  detail::inverse_factorial(First + 6),
                                    detail::inverse_factorial(First + 4),  detail::inverse_factorial(First + 2),
                                    detail::inverse_factorial(First)};
  std::int64_t sum = 0;
  for (const std::int64_t coefficient : coefficients) {
    sum = coefficient - fine_product(sum, square);
  }
  return sum;
}

Fixed shifted_sine(Fixed angle, std::int64_t quarter_turns) {
  constexpr std::int64_t two_over_pi = 5871781006564002453;                 // Q63
  const detail::Wide quarters = detail::product(angle.raw(), two_over_pi);  // Q95
  const std::int64_t quadrant = detail::shift_down(quarters.high, 31) + quarter_turns;
  const auto fraction = static_cast<std::int64_t>(static_cast<std::uint64_t>(quarters.high) << 33 | quarters.low >> 31);
  const std::int64_t rest = detail::product(fraction, fine_half_pi).high;
  const std::int64_t square = fine_product(rest, rest);
  const std::int64_t value =
      (quadrant & 1) == 0 ? fine_product(rest, alternating_series<1>(square)) : alternating_series<0>(square);
  return from_fine((quadrant & 2) == 0 ? value : -value);
}

/// For a tangent from 0 to 1.
std::int64_t fine_arctangent(std::int64_t tangent) {
  constexpr std::int64_t tangent_of_eighth_pi = fine_one / 1000 * 414;
  constexpr int last_power = 29;
  std::int64_t base = 0;
  if (tangent > tangent_of_eighth_pi) {
    base = fine_half_pi / 2;
    tangent = detail::divide(detail::product(tangent - fine_one, fine_one / 2), tangent / 2 + fine_one / 2);
  }
  const std::int64_t square = fine_product(tangent, tangent);
  std::int64_t sum = 0;
  for (int power = last_power; power > 0; power -= 2) {
    sum = fine_one / power - fine_product(sum, square);
  }
  return base + fine_product(sum, tangent);
}

Fixed other_side(Fixed side) {
  return Fixed::from_raw(detail::square_root(detail::product((1 - side).raw(), (1 + side).raw())));
}

}  // namespace

Fixed radians(Fixed degrees) {
  constexpr std::int64_t per_degree = 160978210179491619;  // Q63
  return Fixed::from_raw(detail::round_shift(detail::product(degrees.raw(), per_degree), 63));
}

Fixed sin(Fixed angle) { return shifted_sine(angle, 0); }

Fixed cos(Fixed angle) { return shifted_sine(angle, 1); }

Fixed atan2(Fixed y, Fixed x) {
  const auto [low, high] = std::minmax({abs(x), abs(y)});
  std::int64_t angle = fine_arctangent(detail::divide(detail::product(low.raw(), fine_one), high.raw()));
  if (abs(y) > abs(x)) {
    angle = fine_half_pi - angle;
  }
  // Pi does not fit Q1.62, so the last reflection is made at half scale.
  const std::int64_t half = x < 0 ? fine_half_pi - angle / 2 : angle / 2;
  const Fixed size = Fixed::from_raw(detail::shift_down(half, fine_bits - Fixed::fraction_bits - 1));
  return y < 0 ? -size : size;
}

Fixed asin(Fixed value) {
  value = std::clamp<Fixed>(value, -1, 1);
  return atan2(value, other_side(value));
}

Fixed acos(Fixed value) {
  value = std::clamp<Fixed>(value, -1, 1);
  return atan2(other_side(value), value);
}

Arc arc_of_square(detail::Wide square) {
  // Most turns in a step are under a sixteenth of a radian, where three terms do, in 64 bits.
  if (square.high == 0 && square.low >> 56 == 0) {
    const auto second = static_cast<std::int64_t>(square.low >> 2);     // Q62
    const std::int64_t fourth = (second >> 24) * (second >> 24) >> 14;  // Q62
    const std::int64_t sixth = (fourth >> 24) * (second >> 24) >> 14;
    return {.sinc = from_fine(fine_one - second / 6 + fourth / 120 - sixth / 5'040),
            .cos = from_fine(fine_one - second / 2 + fourth / 24 - sixth / 720)};
  }
  if (square.high == 0 && square.low >> 63 == 0) {
    const auto fine_square = static_cast<std::int64_t>(square.low >> (64 - fine_bits));
    return {.sinc = from_fine(alternating_series<1>(fine_square)),
            .cos = from_fine(alternating_series<0>(fine_square))};
  }
  const Fixed angle = Fixed::from_raw(detail::square_root(square));
  return {.sinc = sin(angle) / angle, .cos = cos(angle)};
}

}  // namespace pawl
