#include "expressions/expression.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "expressions/functions.hpp"
#include "pawl/sim/random.hpp"
#include "sim/reals.hpp"

namespace pawl::testing {
namespace {

const std::vector<std::string> names{"x", "speed"};

double value_of(const std::string& text, double x = 0) {
  return real(Expression(text, names).evaluate(std::array{fixed(x), Fixed(3)}));
}

/// "COLUMN: cause".
std::string expression_refusal(const std::string& text, double x = 0) {
  try {
    return "it gives " + std::to_string(value_of(text, x));
  } catch (const ExpressionError& error) {
    return std::to_string(error.column()) + ": " + error.what();
  }
}

long double long_real(Precise value) {
  return static_cast<long double>(value.whole()) + std::ldexp(static_cast<long double>(value.fraction()), -64);
}

TEST(Expression, ANumberMultipliesTheNameOrBracketAfterIt) {
  EXPECT_EQ(value_of("speed - 2 x", 5), -7);
  EXPECT_EQ(value_of("-3x^2/2", 4), -24);
  EXPECT_EQ(value_of("2(x + 1) + 4cos(0)", 5), 16);
}

TEST(Expression, FollowsTheRulesOfArithmetic) {
  const std::vector<std::pair<std::string, double>> cases{
      {"1 + 2*3 - 4/8", 6.5}, {"8 - 3 - 2", 3},      {"8/4/2", 1},         {"-2^2", -4},           {"2^3^2", 512},
      {"2**-2", 0.25},        {"(-2)^3", -8},        {"- -x + +speed", 5}, {".5 + 2. + 007", 9.5}, {"1.5e3", 1500},
      {"25E-2", 0.25},        {"6.5e-8 * 2e9", 130}, {"x^0.5 * x^1.5", 4}, {"1e12/1e9", 1000},     {"floor(0.3*10)", 3},
      {"ceil(x + 0.1)", 3},   {"round(-1.4)", -1},   {"mod(-1, 4)", 3},    {"min(4, x, 3)", 2},    {"max(x, speed)", 3},
      {"clamp(9, 0, x)", 2},  {"hypot(4, 3)", 5},    {"abs(-x)", 2},       {"sign(-x)", -1},       {"log(e^x)", 2},
      {"log10(1000)", 3},     {"cos(pi)", -1},       {"tanh(1000*x)", 1}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(value_of(text, 2), expected) << text;
  }
}

TEST(Expression, FunctionsAreRightToTheLastBit) {
  for (const double x : {-0.875, -0.25, 0.0, 0.125, 0.5, 1.0}) {
    const std::vector<std::pair<std::string, double>> cases{
        {"sin(40*x)", std::sin(40 * x)}, {"cos(40*x)", std::cos(40 * x)},     {"tan(x)", std::tan(x)},
        {"asin(x)", std::asin(x)},       {"acos(x)", std::acos(x)},           {"atan(9*x)", std::atan(9 * x)},
        {"exp(9*x)", std::exp(9 * x)},   {"atan2(x, -2)", std::atan2(x, -2)}, {"ln(x + 1)", std::log(x + 1)},
        {"sinh(x)", std::sinh(x)},       {"cosh(x)", std::cosh(x)},           {"sqrt(x + 1)", std::sqrt(x + 1)}};
    for (const auto& [text, expected] : cases) {
      EXPECT_NEAR(value_of(text, x), expected, std::ldexp(0.51, -32)) << text << " at " << x;
    }
  }
}

TEST(Expression, NamesTheColumnAndTheCauseOfAMistake) {
  EXPECT_EQ(expression_refusal("2 * sped"), "5: unknown name 'sped'; did you mean 'speed'?");
  EXPECT_EQ(expression_refusal("k"), "1: unknown name 'k'; use x, speed, pi or e");
  EXPECT_EQ(expression_refusal("1 + sqr(x)"), "5: unknown function 'sqr'; did you mean 'sqrt'?");
  EXPECT_EQ(expression_refusal("1/2x"), "4: expected an operator such as '*', not 'x'");
  EXPECT_EQ(expression_refusal("e^2x"), "4: expected an operator such as '*', not 'x'");
  EXPECT_EQ(expression_refusal("(1 + x"), "7: expected an operator or ')', not the end");
  EXPECT_EQ(expression_refusal("4 // 2"), "4: expected a number, a name or a bracket, not '/'");
  EXPECT_EQ(expression_refusal(""), "1: expected a number, a name or a bracket, not the end");
  EXPECT_EQ(expression_refusal("atan2(x)"), "1: atan2 takes 2 arguments, not 1");
  EXPECT_EQ(expression_refusal("x \x1b"), "3: unexpected character '\\u001B'");
  EXPECT_EQ(expression_refusal("1e30"), "1: the number '1e30' is too large for fixed point; use other units");
  EXPECT_EQ(expression_refusal("1e-30"), "1: the number '1e-30' is too small for fixed point; use other units");
  EXPECT_EQ(expression_refusal(std::string(5000, '(')), "65: an expression may be nested at most 64 deep");
  EXPECT_EQ(expression_refusal(std::string(20000, '1')), "1: an expression may take at most 16384 bytes");
}

TEST(Expression, NeverSaturates) {
  EXPECT_EQ(expression_refusal("1 / x"), "3: division by zero");
  EXPECT_EQ(expression_refusal("x^-1"), "2: division by zero");
  EXPECT_EQ(expression_refusal("x * x", 50000), "3: overflow");
  EXPECT_EQ(expression_refusal("1 / exp(x)", 100), "5: overflow");
  EXPECT_EQ(expression_refusal("x^99 * 0", -7), "2: overflow");
  EXPECT_EQ(expression_refusal("sqrt(x)", -1), "1: the square root of a negative number");
  EXPECT_EQ(expression_refusal("x^0.5", -1), "2: a fractional power of a negative number");
  EXPECT_EQ(expression_refusal("log(x)"), "1: the logarithm of a number that is not positive");
  EXPECT_EQ(expression_refusal("acos(x)", 1.5), "1: asin or acos of a number outside -1 to 1");
}

TEST(Expression, AVariableHidesAConstant) {
  const std::vector<std::string> variables{"e", "θ"};
  EXPECT_EQ(Expression("e * θ", variables).evaluate(std::array<Fixed, 2>{2, 3}), 6);
  EXPECT_TRUE(Expression::is_name("θ_1"));
  EXPECT_FALSE(Expression::is_name("1y"));
}

TEST(Precise, KeepsSixtyBits) {
  Random random(1);
  const long double bound = 16 * std::max(std::ldexp(1.0L, -62), std::numeric_limits<long double>::epsilon());
  for (int trial = 0; trial < 2000; ++trial) {
    const Precise a = Precise::from_parts(trial % 7 - 3, random.next());
    const Precise b = shifted(Precise::from_parts(1, random.next()), trial % 40 - 10);
    const auto check = [&](const char* what, Precise got, long double expected) {
      ASSERT_LE(std::abs(long_real(got) - expected), bound * (1 + std::abs(expected))) << what << trial;
    };
    check("product", a * b, long_real(a) * long_real(b));
    check("quotient", a / b, long_real(a) / long_real(b));
    check("root", sqrt(b), std::sqrt(long_real(b)));
    check("sine", sin(a), std::sin(long_real(a)));
    check("cosine", cos(a), std::cos(long_real(a)));
    check("angle", atan2(b, a), std::atan2(long_real(b), long_real(a)));
    check("exponential", exp(a), std::exp(long_real(a)));
    check("logarithm", log(b), std::log(long_real(b)));
  }
}

TEST(Tape, DerivativesMatchDifferences) {
  using namespace expressions;
  const Precise nudge = Precise::power_of_two(-24);
  for (auto operation = Operation::add; operation <= Operation::floor;
       operation = static_cast<Operation>(static_cast<int>(operation) + 1)) {
    Tape tape;
    const NodeIndex x = tape.input(0);
    const NodeIndex result = tape.apply(operation, x, tape.apply(Operation::exp, x));
    std::vector<Precise> values;
    const auto at = [&](Precise input) {
      EXPECT_FALSE(tape.evaluate(std::array{input}, values));
      return long_real(values[result]);
    };
    const Precise point(0.3_fx);
    const long double difference = (at(point + nudge) - at(point - nudge)) / long_real(2 * nudge);
    at(point);
    std::vector<Precise> slopes;
    tape.differentiate(result, values, slopes);
    EXPECT_NEAR(static_cast<double>(long_real(slopes[x]) - difference), 0, 1e-8) << static_cast<int>(operation);
  }
}

}  // namespace
}  // namespace pawl::testing
