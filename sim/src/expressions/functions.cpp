#include "expressions/functions.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "text/wording.hpp"

namespace pawl::expressions {
namespace {

using Arguments = std::span<const NodeIndex>;

constexpr std::size_t any_count = std::numeric_limits<std::size_t>::max();

enum class Angle : std::uint8_t { none, taken, given };

struct Function {
  std::string_view name;
  NodeIndex (*build)(Tape&, Arguments);
  std::size_t least = 1;
  std::size_t most = 1;
  Angle angle = Angle::none;
};

template <Operation Which>
NodeIndex unary(Tape& tape, Arguments of) {
  return tape.apply(Which, of[0]);
}

template <Operation Which>
NodeIndex fold(Tape& tape, Arguments of) {
  NodeIndex result = of[0];
  for (const NodeIndex next : of.subspan(1)) {
    result = tape.apply(Which, result, next);
  }
  return result;
}

NodeIndex tangent(Tape& tape, Arguments of) {
  const NodeIndex sine = tape.apply(Operation::sin, of[0]);
  return tape.divide(sine, tape.apply(Operation::cos, of[0]));
}

NodeIndex arccosine(Tape& tape, Arguments of) {
  const NodeIndex right_angle = tape.constant(shifted(precise_pi, -1));
  return tape.subtract(right_angle, tape.apply(Operation::asin, of[0]));
}

NodeIndex arctangent(Tape& tape, Arguments of) { return tape.apply(Operation::atan2, of[0], tape.constant(1)); }

/// sinh for subtract, and cosh for add.
template <Operation Which>
NodeIndex hyperbolic(Tape& tape, Arguments of) {
  const NodeIndex rising = tape.apply(Operation::exp, of[0]);
  const NodeIndex twice = tape.apply(Which, rising, tape.apply(Operation::exp, tape.negate(of[0])));
  return tape.divide(twice, tape.constant(2));
}

NodeIndex clamped(Tape& tape, Arguments of) {
  return tape.apply(Operation::min, tape.apply(Operation::max, of[0], of[1]), of[2]);
}

NodeIndex hyperbolic_tangent(Tape& tape, Arguments of) {
  // Beyond this it is 1 to every digit, and exp would soon overflow.
  constexpr int flat = 25;
  const std::array held{clamped(tape, std::array{of[0], tape.constant(-flat), tape.constant(flat)})};
  const NodeIndex sine = hyperbolic<Operation::subtract>(tape, held);
  return tape.divide(sine, hyperbolic<Operation::add>(tape, held));
}

NodeIndex decimal_logarithm(Tape& tape, Arguments of) {
  const NodeIndex natural = tape.apply(Operation::log, of[0]);
  return tape.divide(natural, tape.constant(pawl::log(10)));
}

NodeIndex ceiling(Tape& tape, Arguments of) { return tape.negate(tape.apply(Operation::floor, tape.negate(of[0]))); }

NodeIndex rounded(Tape& tape, Arguments of) {
  return tape.apply(Operation::floor, tape.add(of[0], tape.constant(Precise::power_of_two(-1))));
}

NodeIndex modulo(Tape& tape, Arguments of) {
  return tape.subtract(of[0], tape.multiply(of[1], tape.apply(Operation::floor, tape.divide(of[0], of[1]))));
}

NodeIndex hypotenuse(Tape& tape, Arguments of) {
  const NodeIndex square = tape.multiply(of[0], of[0]);
  return tape.apply(Operation::sqrt, tape.add(square, tape.multiply(of[1], of[1])));
}

constexpr auto functions = std::to_array<Function>({
    {"sin", unary<Operation::sin>, 1, 1, Angle::taken},
    {"cos", unary<Operation::cos>, 1, 1, Angle::taken},
    {"tan", tangent, 1, 1, Angle::taken},
    {"asin", unary<Operation::asin>, 1, 1, Angle::given},
    {"acos", arccosine, 1, 1, Angle::given},
    {"atan", arctangent, 1, 1, Angle::given},
    {"atan2", fold<Operation::atan2>, 2, 2, Angle::given},
    {"sinh", hyperbolic<Operation::subtract>},
    {"cosh", hyperbolic<Operation::add>},
    {"tanh", hyperbolic_tangent},
    {"sqrt", unary<Operation::sqrt>},
    {"hypot", hypotenuse, 2, 2},
    {"pow", fold<Operation::power>, 2, 2},
    {"exp", unary<Operation::exp>},
    {"log", unary<Operation::log>},
    {"ln", unary<Operation::log>},
    {"log10", decimal_logarithm},
    {"abs", unary<Operation::abs>},
    {"sign", unary<Operation::sign>},
    {"floor", unary<Operation::floor>},
    {"ceil", ceiling},
    {"round", rounded},
    {"mod", modulo, 2, 2},
    {"min", fold<Operation::min>, 2, any_count},
    {"max", fold<Operation::max>, 2, any_count},
    {"clamp", clamped, 3, 3},
});

}  // namespace

Operation operation_of(std::string_view word) {
  constexpr std::array operations{Operation::add, Operation::subtract, Operation::multiply, Operation::divide,
                                  Operation::power};
  return operations.at(std::string_view("+-*/^").find(word));
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> names(functions.size());
  std::ranges::transform(functions, names.begin(), &Function::name);
  return names;
}

void check_argument_count(const Term& call, std::size_t least, std::size_t most) {
  if (const std::size_t count = call.operands.size(); count < least || count > most) {
    const std::string more = most == least ? "" : (most == least + 1 ? " or " + std::to_string(most) : " or more");
    throw Mistake(call.place, std::string(call.word) + " takes " + std::to_string(least) + more +
                                  (most == 1 ? " argument" : " arguments") + ", not " + std::to_string(count));
  }
}

NodeIndex call_function(Tape& tape, const Term& call, Arguments arguments, Precise angle_unit,
                        std::span<const std::string_view> known) {
  const auto function = std::ranges::find(functions, call.word, &Function::name);
  if (function == functions.end()) {
    const std::string advice = suggestion(call.word, known);
    throw Mistake(call.place,
                  "unknown function " + in_quotes(call.word) +
                      (advice.empty() ? "; to multiply, write '*'. A function is " + one_of(known) : advice));
  }
  check_argument_count(call, function->least, function->most);
  if (function->angle == Angle::taken) {
    return function->build(tape, std::array{tape.multiply(arguments[0], tape.constant(angle_unit))});
  }
  const NodeIndex result = function->build(tape, arguments);
  return function->angle == Angle::given ? tape.multiply(result, tape.constant(1 / angle_unit)) : result;
}

}  // namespace pawl::expressions
