#include "expressions/tape.hpp"

#include <algorithm>
#include <utility>

#include "expressions/expressions_tuning.hpp"

namespace pawl::expressions {
namespace {

Precise power(Precise base, Precise exponent) {
  if (exponent.fraction() != 0) {
    return base <= 0 ? 0 : exp(exponent * log(base));
  }
  // A small base is inverted first and a large one last, so that no digits are lost on the way.
  const bool inverts_last = exponent < 0 && abs(base) > 1;
  base = exponent < 0 && !inverts_last ? 1 / base : base;
  Precise result = 1;
  for (std::uint64_t rest = detail::magnitude(exponent.whole()); rest != 0; rest >>= 1) {
    result = (rest & 1) != 0 ? result * base : result;
    base = base * base;
  }
  return inverts_last ? 1 / result : result;
}

Precise sign_of(Precise value) { return value < 0 ? -1 : (value > 0 ? 1 : 0); }

/// Empty if the operands are in the operation's domain.
std::string_view objection(Operation operation, Precise a, Precise b) {
  constexpr Precise slack = tuning::expression_domain_slack;
  switch (operation) {
    case Operation::divide:
      return b == 0 ? "division by zero" : "";
    case Operation::power:
      if (a == 0 && b < 0) {
        return "division by zero";
      }
      return a < -slack && b.fraction() != 0 ? "a fractional power of a negative number" : "";
    case Operation::sqrt:
      return a < -slack ? "the square root of a negative number" : "";
    case Operation::log:
      return a <= 0 ? "the logarithm of a number that is not positive" : "";
    case Operation::asin:
      return abs(a) > 1 + slack ? "asin or acos of a number outside -1 to 1" : "";
    default:
      return {};
  }
}

Precise result_of(Operation operation, Precise a, Precise b) {
  switch (operation) {
    case Operation::add:
      return a + b;
    case Operation::subtract:
      return a - b;
    case Operation::multiply:
      return a * b;
    case Operation::divide:
      return a / b;
    case Operation::power:
      return power(a, b);
    case Operation::atan2:
      return atan2(a, b);
    case Operation::min:
      return std::min(a, b);
    case Operation::max:
      return std::max(a, b);
    case Operation::sqrt:
      return sqrt(a);
    case Operation::exp:
      return exp(a);
    case Operation::log:
      return log(a);
    case Operation::sin:
      return sin(a);
    case Operation::cos:
      return cos(a);
    case Operation::asin:
      return atan2(a, sqrt(1 - a * a));
    case Operation::abs:
      return abs(a);
    case Operation::sign:
      return sign_of(a);
    case Operation::floor:
      // Three tenths times ten is 3, whichever way the tenth was rounded.
      return Precise::from_parts((a + tuning::expression_domain_slack).whole());
    default:
      return a;
  }
}

/// The result, or why there is none.
std::string_view perform(Operation operation, Precise a, Precise b, Precise& result) {
  if (const std::string_view cause = objection(operation, a, b); !cause.empty()) {
    return cause;
  }
  result = result_of(operation, a, b);
  return abs(result) == Precise::max() ? "overflow" : "";
}

Precise inverse_or_zero(Precise value) { return value == 0 ? 0 : 1 / value; }

/// The derivatives by the first and second operands.
std::pair<Precise, Precise> partials(Operation operation, Precise a, Precise b, Precise result) {
  switch (operation) {
    case Operation::add:
      return {1, 1};
    case Operation::subtract:
      return {1, -1};
    case Operation::multiply:
      return {b, a};
    case Operation::divide:
      return {1 / b, -(result / b)};
    case Operation::power:
      return {a == 0 ? Precise(b == 1 ? 1 : 0) : b * power(a, b - 1), a > 0 ? result * log(a) : 0};
    case Operation::atan2: {
      const Precise inverse = inverse_or_zero(a * a + b * b);
      return {b * inverse, -(a * inverse)};
    }
    case Operation::min:
    case Operation::max:
      return {result == a ? 1 : 0, result == a ? 0 : 1};
    case Operation::sqrt:
      return {inverse_or_zero(result + result), 0};
    case Operation::exp:
      return {result, 0};
    case Operation::log:
      return {1 / a, 0};
    case Operation::sin:
      return {cos(a), 0};
    case Operation::cos:
      return {-sin(a), 0};
    case Operation::asin:
      return {inverse_or_zero(sqrt(1 - a * a)), 0};
    case Operation::abs:
      return {a < 0 ? -1 : 1, 0};
    default:
      return {0, 0};
  }
}

}  // namespace

NodeIndex Tape::push(Node node) {
  node.place = place_;
  nodes_.push_back(node);
  return static_cast<NodeIndex>(nodes_.size() - 1);
}

NodeIndex Tape::constant(Precise value) { return push({.constant = value}); }

NodeIndex Tape::input(std::uint32_t number) { return push({.operation = Operation::input, .first = number}); }

std::optional<Precise> Tape::constant_of(NodeIndex node) const {
  return nodes_[node].operation == Operation::constant ? std::optional(nodes_[node].constant) : std::nullopt;
}

NodeIndex Tape::apply(Operation operation, NodeIndex first, NodeIndex second) {
  const std::optional<Precise> a = constant_of(first);
  const std::optional<Precise> b = constant_of(second);
  if (a && b) {
    Precise result;
    if (const std::string_view cause = perform(operation, *a, *b, result); !cause.empty()) {
      throw Mistake(place_, std::string(cause));
    }
    return constant(result);
  }
  // These make the third coordinate of a flat mechanism a constant.
  const bool multiplies = operation == Operation::multiply;
  if ((operation == Operation::add && a == 0) || (multiplies && (a == 1 || b == 0))) {
    return second;
  }
  if (((operation == Operation::add || operation == Operation::subtract) && b == 0) ||
      (multiplies && (b == 1 || a == 0))) {
    return first;
  }
  if (operation == Operation::power && b == 2) {
    return multiply(first, first);
  }
  return push({.operation = operation, .first = first, .second = second});
}

std::optional<Fault> Tape::evaluate(std::span<const Precise> inputs, std::vector<Precise>& values) const {
  values.resize(nodes_.size());
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.operation == Operation::constant) {
      values[index] = node.constant;
    } else if (node.operation == Operation::input) {
      values[index] = inputs[node.first];
    } else if (const auto cause = perform(node.operation, values[node.first], values[node.second], values[index]);
               !cause.empty()) {
      return Fault{node.place, cause};
    }
  }
  return std::nullopt;
}

void Tape::differentiate(NodeIndex output, std::span<const Precise> values, std::vector<Precise>& slopes) const {
  slopes.assign(output + 1, 0);
  slopes[output] = 1;
  for (NodeIndex index = output; index > 0; --index) {
    const Node& node = nodes_[index];
    const Precise slope = slopes[index];
    if (slope != 0 && node.operation > Operation::input) {
      const auto [by_first, by_second] =
          partials(node.operation, values[node.first], values[node.second], values[index]);
      slopes[node.first] += slope * by_first;
      slopes[node.second] += slope * by_second;
    }
  }
}

}  // namespace pawl::expressions
