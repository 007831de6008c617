#include "mechanisms/values.hpp"

#include <algorithm>

#include "text/wording.hpp"

namespace pawl::mechanisms {
namespace {

using expressions::Mistake;
using expressions::NodeIndex;
using expressions::Operation;
using expressions::Tape;
using expressions::Term;
using Values = std::span<const Value>;

/// Coordinate by coordinate. A scalar goes with each coordinate of a vector.
Value each(Tape& tape, Operation operation, const Value& a, const Value& b) {
  Value result = scalar(tape.apply(operation, a.nodes[0], b.nodes[0]));
  result.is_vector = a.is_vector || b.is_vector;
  for (std::size_t axis = 1; axis < 3 && result.is_vector; ++axis) {
    result.nodes[axis] = tape.apply(operation, a.nodes[axis], b.nodes[axis]);
  }
  return result;
}

Value plus(Tape& tape, const Value& a, const Value& b) { return each(tape, Operation::add, a, b); }
Value minus(Tape& tape, const Value& a, const Value& b) { return each(tape, Operation::subtract, a, b); }
Value times(Tape& tape, const Value& a, const Value& b) { return each(tape, Operation::multiply, a, b); }

Value dot(Tape& tape, Values of) {
  const auto [x, y, z] = times(tape, of[0], of[1]).nodes;
  return scalar(tape.add(tape.add(x, y), z));
}

Value cross(Tape& tape, Values of) {
  Value result{.is_vector = true};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    const NodeIndex forwards = tape.multiply(of[0].nodes[next], of[1].nodes[last]);
    result.nodes[axis] = tape.subtract(forwards, tape.multiply(of[0].nodes[last], of[1].nodes[next]));
  }
  return result;
}

Value length(Tape& tape, Values of) {
  return scalar(tape.apply(Operation::sqrt, dot(tape, std::array{of[0], of[0]}).nodes[0]));
}

Value distance(Tape& tape, Values of) { return length(tape, std::array{minus(tape, of[0], of[1])}); }

Value normalized(Tape& tape, Values of) {
  const NodeIndex size = length(tape, of).nodes[0];
  return times(tape, of[0], scalar(tape.divide(tape.constant(1), size)));
}

Value angle(Tape& tape, Values of) {
  const NodeIndex radians = tape.apply(Operation::atan2, of[0].nodes[1], of[0].nodes[0]);
  return scalar(tape.multiply(radians, tape.constant(180 / precise_pi)));
}

/// The cosine and the sine.
std::array<NodeIndex, 2> circle(Tape& tape, const Value& degrees) {
  const NodeIndex radians = tape.multiply(degrees.nodes[0], tape.constant(precise_degree));
  return {tape.apply(Operation::cos, radians), tape.apply(Operation::sin, radians)};
}

Value polar(Tape& tape, Values of) {
  const auto [cosine, sine] = circle(tape, of[1]);
  return times(tape, of[0], {true, {cosine, sine, tape.constant(0)}});
}

/// By Rodrigues' formula.
Value rotate(Tape& tape, Values of) {
  const auto [cosine, sine] = circle(tape, of[1]);
  const NodeIndex zero = tape.constant(0);
  const Value axis = of.size() > 2 ? normalized(tape, of.subspan(2)) : Value{true, {zero, zero, tape.constant(1)}};
  const Value along = times(tape, axis, dot(tape, std::array{axis, of[0]}));
  const Value across = times(tape, minus(tape, of[0], along), scalar(cosine));
  const Value ahead = times(tape, cross(tape, std::array{axis, of[0]}), scalar(sine));
  return plus(tape, along, plus(tape, across, ahead));
}

/// The first value, and as much of each later change as has happened.
Value segments(Tape& tape, const Term& call, Values of) {
  if (of.size() < 5 || of.size() % 2 == 0) {
    throw Mistake(call.place, "segments takes a time and two or more pairs, as in segments(.t, 0: [0,0], 2: [50,0])");
  }
  Value result = of[2];
  for (std::size_t place = 3; place < of.size(); place += 2) {
    if (of[0].is_vector || of[1].is_vector || of[place].is_vector || of[place + 1].is_vector != of[2].is_vector) {
      throw Mistake(call.place, "the times of segments must be scalars, and its values all scalars or all vectors");
    }
    const NodeIndex start = of[place - 2].nodes[0];
    const NodeIndex span = tape.subtract(of[place].nodes[0], start);
    if (tape.constant_of(span).value_or(1) <= 0) {
      throw Mistake(call.place, "the times of segments must rise");
    }
    const NodeIndex share = tape.divide(tape.subtract(of[0].nodes[0], start), span);
    const NodeIndex begun = tape.apply(Operation::max, share, tape.constant(0));
    const Value done = scalar(tape.apply(Operation::min, begun, tape.constant(1)));
    result = plus(tape, result, times(tape, minus(tape, of[place + 1], of[place - 1]), done));
  }
  return result;
}

struct Function {
  std::string_view name;
  Value (*build)(Tape&, Values);
  Signature signature;
  std::size_t optional = 0;
};

constexpr auto functions = std::to_array<Function>({
    {"length", length, {"v", 's'}},
    {"angle", angle, {"v", 's'}},
    {"normalized", normalized, {"v", 'v'}},
    {"distance", distance, {"vv", 's'}},
    {"dot", dot, {"vv", 's'}},
    {"cross", cross, {"vv", 'v'}},
    {"polar", polar, {"ss", 'v'}},
    {"rotate", rotate, {"vsv", 'v'}, 1},
});

void check_kinds(const Term& term, Values operands, std::string_view kinds) {
  for (std::size_t place = 0; place < operands.size(); ++place) {
    if (const bool wanted = kinds[std::min(place, kinds.size() - 1)] == 'v'; operands[place].is_vector != wanted) {
      const std::string which =
          term.kind == Term::Kind::vector
              ? "a coordinate"
              : (operands.size() == 1 ? "the argument" : "argument " + std::to_string(place + 1)) + " of " +
                    std::string(term.word);
      throw Mistake(term.place,
                    which + (wanted ? " must be a vector, not a scalar" : " must be a scalar, not a vector"));
    }
  }
}

Value call(Tape& tape, const Term& term, Values operands) {
  if (term.word == "segments") {
    return segments(tape, term, operands);
  }
  if (const auto found = std::ranges::find(functions, term.word, &Function::name); found != functions.end()) {
    const std::string_view kinds = found->signature.arguments;
    check_argument_count(term, kinds.size() - found->optional, kinds.size());
    check_kinds(term, operands, kinds);
    return found->build(tape, operands);
  }
  std::vector<std::string_view> known = expressions::function_names();
  known.emplace_back("segments");
  std::ranges::transform(functions, std::back_inserter(known), &Function::name);
  std::vector<NodeIndex> arguments(operands.size());
  std::ranges::transform(operands, arguments.begin(), [](const Value& operand) { return operand.nodes[0]; });
  const NodeIndex result = call_function(tape, term, arguments, precise_degree, known);
  check_kinds(term, operands, "s");
  return scalar(result);
}

Value member(Tape& tape, const Term& term, const Value& vector) {
  constexpr auto members = std::to_array<std::string_view>({"x", "y", "z", "length", "angle"});
  const auto place = static_cast<std::size_t>(std::ranges::find(members, term.word) - members.begin());
  if (!vector.is_vector || place == members.size()) {
    throw Mistake(term.place,
                  (vector.is_vector ? "a vector has " + one_of(members) + ", but no " : "a scalar has no ") +
                      in_quotes(term.word));
  }
  return place < 3 ? scalar(vector.nodes[place]) : call(tape, term, {&vector, 1});
}

Value binary(Tape& tape, const Term& term, const Value& a, const Value& b) {
  const Operation operation = expressions::operation_of(term.word);
  if (operation == Operation::divide && a.is_vector && !b.is_vector) {
    return times(tape, a, scalar(tape.divide(tape.constant(1), b.nodes[0])));
  }
  const bool is_sum = operation == Operation::add || operation == Operation::subtract;
  if (is_sum ? a.is_vector != b.is_vector
             : (operation == Operation::multiply ? a.is_vector && b.is_vector : a.is_vector || b.is_vector)) {
    const auto kind = [](const Value& value) { return value.is_vector ? "a vector" : "a scalar"; };
    throw Mistake(term.place, in_quotes(term.word) + " cannot join " + kind(a) + " and " + kind(b) +
                                  (operation == Operation::multiply ? "; use dot or cross" : ""));
  }
  return each(tape, operation, a, b);
}

}  // namespace

Signature signature_of(std::string_view function) {
  const auto found = std::ranges::find(functions, function, &Function::name);
  return found == functions.end() ? Signature{} : found->signature;
}

Value combine(Tape& tape, const Term& term, Values operands) {
  switch (term.kind) {
    case Term::Kind::call:
      return call(tape, term, operands);
    case Term::Kind::member:
      return member(tape, term, operands[0]);
    case Term::Kind::negation:
      return minus(tape, scalar(tape.constant(0)), operands[0]);
    case Term::Kind::unit:
      return times(tape, operands[0], operands[1]);
    case Term::Kind::binary:
      return binary(tape, term, operands[0], operands[1]);
    default:
      if (operands.size() != 2 && operands.size() != 3) {
        throw Mistake(term.place, "a vector has 2 or 3 coordinates, not " + std::to_string(operands.size()));
      }
      check_kinds(term, operands, "s");
      return {
          true,
          {operands[0].nodes[0], operands[1].nodes[0], operands.size() > 2 ? operands[2].nodes[0] : tape.constant(0)}};
  }
}

}  // namespace pawl::mechanisms
