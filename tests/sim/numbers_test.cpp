// The bounds of docs/numbers.md, against 128-bit integers and long double.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "numbers/algebra.hpp"
#include "numbers/wide.hpp"
#include "pawl/sim/random.hpp"
#include "sim/reals.hpp"

namespace pawl::testing {
namespace {

using detail::largest;
using detail::Native;

constexpr int trials = 20'000;
constexpr long double units_in_one = 4294967296.0L;

/// Of every magnitude, and often at the very ends.
Fixed any_fixed(Random& random, unsigned most_bits = 64) {
  if (most_bits == 64 && random.below(16) == 0) {
    constexpr std::array<std::int64_t, 6> ends{0, 1, -1, largest, -largest, std::int64_t{1} << 31};
    return Fixed::from_raw(ends[random.below(ends.size())]);
  }
  const auto bits = static_cast<std::int64_t>(random.next());
  return Fixed::from_raw(bits >> (63 - random.below(most_bits)));
}

Vector3 any_vector(Random& random, unsigned most_bits) {
  return {any_fixed(random, most_bits), any_fixed(random, most_bits), any_fixed(random, most_bits)};
}

std::int64_t saturate(Native value) { return static_cast<std::int64_t>(std::clamp<Native>(value, -largest, largest)); }

long double exact(Fixed value) { return static_cast<long double>(value.raw()) / units_in_one; }

/// In units of the last place.
double error(Fixed got, long double wanted) {
  return static_cast<double>(std::abs(exact(got) - wanted) * units_in_one);
}

TEST(Fixed, SumsAndProductsAreTheNearestValueAndSaturate) {
  Random random(1);
  for (int trial = 0; trial < trials; ++trial) {
    const Fixed a = any_fixed(random);
    const Fixed b = any_fixed(random);
    ASSERT_EQ((a + b).raw(), saturate(Native{a.raw()} + b.raw()));
    ASSERT_EQ((a - b).raw(), saturate(Native{a.raw()} - b.raw()));
    ASSERT_EQ((a * b).raw(), saturate((Native{a.raw()} * b.raw() + (Native{1} << 31)) >> 32));
  }
}

TEST(Fixed, QuotientsAreTheNearestValueAndSaturate) {
  Random random(2);
  for (int trial = 0; trial < trials; ++trial) {
    const Fixed a = any_fixed(random);
    const Fixed b = any_fixed(random);
    if (b != 0) {
      const Native size = ((Native{abs(a).raw()} << 33) / abs(b).raw() + 1) / 2;
      ASSERT_EQ((a / b).raw(), saturate((a < 0) != (b < 0) ? -size : size));
    }
  }
  EXPECT_EQ(Fixed(3) / 0, Fixed::max());
  EXPECT_EQ(Fixed(-3) / 0, -Fixed::max());
  EXPECT_EQ(Fixed(0) / 0, 0);
}

TEST(Fixed, WholeNumbersSaturate) {
  EXPECT_EQ(Fixed(2'147'483'647).raw(), std::int64_t{2'147'483'647} << 32);
  EXPECT_EQ(Fixed(std::int64_t{1} << 31), Fixed::max());
  EXPECT_EQ(Fixed(INT64_MIN), -Fixed::max());
  EXPECT_EQ(Fixed(UINT64_MAX), Fixed::max());
  EXPECT_EQ(Fixed::from_raw(INT64_MIN), -Fixed::max());
}

TEST(Fixed, ReadsAndPrintsDecimals) {
  EXPECT_EQ(9.81_fx, fixed(9.81));
  EXPECT_EQ(1'000.000'001_fx, fixed(1000.000001));
  EXPECT_EQ(to_string(-0.25_fx), "-0.250000000");
  EXPECT_EQ(to_string(1 - Fixed::epsilon()), "1.000000000");
  EXPECT_EQ(to_string(-Fixed::epsilon()), "0.000000000");
  EXPECT_EQ(to_string(Fixed::max()), "2147483648.000000000");
  EXPECT_EQ(round(2.5_fx), 3);
  EXPECT_EQ(round(-2.6_fx), -3);
}

TEST(Wide, PortableArithmeticMatchesTheCompilers) {
  Random random(3);
  for (int trial = 0; trial < trials; ++trial) {
    const std::int64_t a = any_fixed(random).raw();
    const std::int64_t b = any_fixed(random).raw();
    const detail::Wide product = detail::product(a, b);
    ASSERT_EQ(detail::portable::product(a, b), product);
    const detail::Wide other{random.next(), static_cast<std::int64_t>(random.next())};
    ASSERT_EQ(detail::portable::sum(product, other), product + other);
    const std::uint64_t divisor = (random.next() >> random.below(64)) | 1U;
    const std::uint64_t high = random.below(divisor);
    ASSERT_EQ(detail::portable::quotient(high, other.low, divisor),
              static_cast<std::uint64_t>((detail::UnsignedNative{high} << 64 | other.low) / divisor));
  }
}

TEST(Wide, SquareRootIsTheNearestWholeNumber) {
  Random random(4);
  for (int trial = 0; trial < trials; ++trial) {
    const std::int64_t root = std::clamp<std::int64_t>(abs(any_fixed(random)).raw(), 1, largest - 1);
    const Native square = Native{root} * root;
    ASSERT_EQ(detail::square_root(detail::from_native(square)), root);
    ASSERT_EQ(detail::square_root(detail::from_native(square + root)), root);
    ASSERT_EQ(detail::square_root(detail::from_native(square + root + 1)), root + 1);
    ASSERT_EQ(detail::square_root(detail::from_native(square - root)), root - 1);
  }
  EXPECT_EQ(sqrt(Fixed(-4)), 0);
  EXPECT_EQ(sqrt(6.25_fx), 2.5_fx);
}

TEST(Functions, SineAndCosine) {
  Random random(5);
  for (int trial = 0; trial < trials; ++trial) {
    const Fixed angle = any_fixed(random);
    const double bound = abs(angle) < 1'000'000 ? 0.51 : 1.5;
    ASSERT_LE(error(sin(angle), std::sin(exact(angle))), bound) << angle.raw();
    ASSERT_LE(error(cos(angle), std::cos(exact(angle))), bound) << angle.raw();
  }
  EXPECT_EQ(radians(180), pi);
}

TEST(Functions, InverseTrigonometry) {
  Random random(6);
  for (int trial = 0; trial < trials; ++trial) {
    const Fixed y = any_fixed(random);
    const Fixed x = trial % 2 == 0 ? any_fixed(random) : y * random.between(-3, 3);
    ASSERT_LE(error(atan2(y, x), std::atan2(exact(y), exact(x))), 0.51) << y.raw() << " " << x.raw();
    const Fixed side = trial % 2 == 0 ? random.between(-1, 1) : 1 - abs(any_fixed(random, 32));
    ASSERT_LE(error(asin(side), std::asin(exact(side))), 1.01) << side.raw();
    ASSERT_LE(error(acos(side), std::acos(exact(side))), 1.01) << side.raw();
  }
  EXPECT_EQ(acos(Fixed(-7)), pi);
}

TEST(Functions, Exponential) {
  Random random(7);
  for (int trial = 0; trial < trials; ++trial) {
    const Fixed power = trial % 2 == 0 ? random.between(-24, 21.4_fx) : any_fixed(random, 36);
    const long double wanted = std::exp(exact(power));
    ASSERT_LE(error(exp(power), wanted), 0.5L + wanted * units_in_one * 1e-16L) << power.raw();
  }
  EXPECT_EQ(exp(Fixed(0)), 1);
  EXPECT_EQ(exp(Fixed(22)), Fixed::max());
  EXPECT_EQ(exp(-Fixed::max()), 0);
}

TEST(Vectors, ProductsRoundOnce) {
  Random random(8);
  for (int trial = 0; trial < trials; ++trial) {
    const Vector3 a = any_vector(random, 62);
    const Vector3 b = any_vector(random, 62);
    const auto times = [](Fixed p, Fixed q) { return Native{p.raw()} * q.raw(); };
    const auto nearest = [](Native sum) { return saturate((sum + (Native{1} << 31)) >> 32); };
    ASSERT_EQ(dot(a, b).raw(), nearest(times(a.x, b.x) + times(a.y, b.y) + times(a.z, b.z)));
    ASSERT_EQ(cross(a, b).y.raw(), nearest(times(a.z, b.x) - times(a.x, b.z)));
  }
  EXPECT_EQ(dot(splat(Fixed::max()), splat(Fixed::max())), Fixed::max());
  EXPECT_EQ(length(splat(Fixed::max())), Fixed::max());
}

TEST(Vectors, LengthAndDirectionHoldAtAnySize) {
  Random random(9);
  for (int trial = 0; trial < trials; ++trial) {
    const Vector3 v = any_vector(random, 1 + static_cast<unsigned>(random.below(56)));
    const long double wanted = std::hypot(exact(v.x), exact(v.y), exact(v.z));
    ASSERT_LE(error(length(v), wanted), 0.52);
    ASSERT_GE(length_bound(v), length(v));
    ASSERT_LE(error(normalized(v).y, wanted == 0 ? 0 : exact(v.y) / wanted), 0.52);
  }
}

TEST(Quaternions, RotateAsRodriguesFormulaSays) {
  Random random(10);
  for (int trial = 0; trial < trials / 10; ++trial) {
    const Vector3 axis = normalized(Vector3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
    const Fixed angle = random.between(-7, 7);
    const Vector3 v = normalized(Vector3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
    const Fixed cosine = fixed(std::cos(real(angle)));
    const Vector3 wanted =
        v * cosine + cross(axis, v) * fixed(std::sin(real(angle))) + axis * (dot(axis, v) * (1 - cosine));
    const Quaternion q = Quaternion::from_axis_angle(axis, angle);
    ASSERT_LT(distance(rotate(q, v), wanted), 3e-9);
    ASSERT_LT(distance(rotate(from_rotation_vector(axis * angle), v), wanted), 5e-9);
    ASSERT_LT(distance(rotate(q * q, v), rotate(q, wanted)), 5e-9);
    ASSERT_LT(distance(rotate(inverse(q), wanted), v), 3e-9);
  }
  EXPECT_EQ(normalized(Quaternion{0, 0, 0, 0}), Quaternion{});
}

TEST(Scaled, KeepsThirtyBitsAtAnySize) {
  Random random(11);
  const auto any = [&] {
    const std::int64_t mantissa = any_fixed(random).raw();
    return Scaled::from_parts(mantissa, static_cast<std::int64_t>(random.below(120)) - 80);
  };
  for (int trial = 0; trial < trials; ++trial) {
    const Scaled a = any();
    const Scaled b = trial % 4 == 0 ? a * Scaled(random.between(-2, 2)) : any();
    const auto near = [](Scaled got, double wanted) {
      return std::abs(real(got) - wanted) <= std::abs(wanted) * 4.7e-10;
    };
    ASSERT_TRUE(near(a + b, real(a) + real(b)) && near(a - b, real(a) - real(b)) && near(a * b, real(a) * real(b)));
    ASSERT_TRUE(b == 0 || near(a / b, real(a) / real(b)));
    ASSERT_EQ(a < b, real(a) < real(b));
  }
  EXPECT_EQ(Scaled(-2.5_fx).to_fixed(), -2.5_fx);
  EXPECT_EQ(Scaled(INT64_MIN).to_fixed(), -Fixed::max());
  EXPECT_EQ(to_string(Scaled(-100'000'000'000)), "-100000000000.000000000");
}

TEST(Random, IsSplitMix64AndUniform) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220'a839'7b1d'cdafU);
  std::array<int, 10> counts{};
  for (int trial = 0; trial < trials; ++trial) {
    ++counts.at(static_cast<std::size_t>(round(random.between(-0.5_fx, 9.5_fx))));
  }
  for (const int count : counts) {
    EXPECT_NEAR(count, trials / 10.0, 4 * std::sqrt(trials * 0.09));
  }
  EXPECT_EQ(random.below(0), 0U);
  EXPECT_TRUE(random.chance(1));
  EXPECT_FALSE(random.chance(0));
}

}  // namespace
}  // namespace pawl::testing
