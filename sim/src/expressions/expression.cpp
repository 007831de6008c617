#include "expressions/expression.hpp"

#include <algorithm>

#include "expressions/expressions_tuning.hpp"
#include "expressions/functions.hpp"
#include "text/wording.hpp"

namespace pawl {
namespace {

using namespace expressions;

NodeIndex look_up(Tape& tape, const Term& name, std::span<const std::string> variables) {
  if (const auto found = std::ranges::find(variables, name.word); found != variables.end()) {
    return tape.input(static_cast<std::uint32_t>(found - variables.begin()));
  }
  if (name.word == "pi" || name.word == "e") {
    return tape.constant(name.word == "pi" ? precise_pi : exp(Precise(1)));
  }
  if (const auto functions = function_names(); std::ranges::find(functions, name.word) != functions.end()) {
    throw Mistake(name.place, in_quotes(name.word) + " is a function, so its argument goes in brackets");
  }
  std::vector<std::string_view> known(variables.begin(), variables.end());
  known.insert(known.end(), {"pi", "e"});
  // Any one letter is a slip away from any other, so a list helps more.
  const std::string advice = name.word.size() > 1 ? suggestion(name.word, known) : "";
  throw Mistake(name.place,
                "unknown name " + in_quotes(name.word) + (advice.empty() ? "; use " + one_of(known) : advice));
}

NodeIndex translate(Tape& tape, const Term& term, std::span<const NodeIndex> operands,
                    std::span<const std::string> variables) {
  tape.set_place(term.place);
  switch (term.kind) {
    case Term::Kind::number:
      return tape.constant(term.number);
    case Term::Kind::name:
      return look_up(tape, term, variables);
    case Term::Kind::call:
      return call_function(tape, term, operands, 1, function_names());
    case Term::Kind::negation:
      return tape.negate(operands[0]);
    case Term::Kind::binary:
      return tape.apply(operation_of(term.word), operands[0], operands[1]);
    case Term::Kind::vector:
      throw Mistake(term.place, "square brackets make a vector, which cannot be used here; group with '(' and ')'");
    default:
      throw Mistake(term.place, "unexpected '.' before " + in_quotes(term.word));
  }
}

Terms parse_whole(std::string_view text) {
  if (text.size() > limits::expression_bytes) {
    throw Mistake({}, "an expression may take at most " + std::to_string(limits::expression_bytes) + " bytes");
  }
  Tokens tokens(text, false);
  Terms terms;
  parse_expression(tokens, terms, {.has_coefficients = true});
  if (tokens.peek().kind != Token::Kind::end) {
    tokens.refuse("an operator such as '*'");
  }
  return terms;
}

}  // namespace

struct Expression::Compiled {
  Tape tape;
  NodeIndex result = 0;
  std::size_t variable_count = 0;
};

Expression::Expression(std::string_view text, std::span<const std::string> variables) {
  Compiled compiled;
  compiled.variable_count = variables.size();
  try {
    std::vector<NodeIndex> nodes;
    for (const Term& term : parse_whole(text)) {
      std::vector<NodeIndex> operands(term.operands.size());
      std::ranges::transform(term.operands, operands.begin(), [&](TermIndex operand) { return nodes[operand]; });
      compiled.result = nodes.emplace_back(translate(compiled.tape, term, operands, variables));
    }
  } catch (const Mistake& mistake) {
    throw ExpressionError(mistake.place().column, mistake.what());
  }
  compiled_ = std::make_shared<const Compiled>(std::move(compiled));
}

Fixed Expression::evaluate(std::span<const Fixed> values) const {
  if (values.size() != compiled_->variable_count) {
    throw InputError("an expression needs one value for each of its variables");
  }
  const std::vector<Precise> inputs(values.begin(), values.end());
  std::vector<Precise> results;
  if (const std::optional<Fault> fault = compiled_->tape.evaluate(inputs, results)) {
    throw ExpressionError(fault->place.column, std::string(fault->cause));
  }
  const Fixed result = results[compiled_->result].to_fixed();
  if (abs(result) == Fixed::max()) {
    throw ExpressionError(compiled_->tape.nodes()[compiled_->result].place.column, "overflow");
  }
  return result;
}

bool Expression::is_name(std::string_view text) { return expressions::is_name(text); }

}  // namespace pawl
