#include "expressions/syntax.hpp"

#include <algorithm>
#include <utility>

#include "expressions/expressions_tuning.hpp"

namespace pawl::expressions {
namespace {

using Kind = Term::Kind;

/// Recursive descent, from the loosest operators to the tightest.
class Parser {
 public:
  Parser(Tokens& tokens, Terms& terms, const Grammar& grammar) : tokens_(tokens), terms_(terms), grammar_(grammar) {}

  TermIndex sum() {
    TermIndex left = product();
    while (tokens_.peek().is("+") || tokens_.peek().is("-")) {
      const Token& sign = tokens_.take();
      left = add(Kind::binary, sign, {left, product()});
    }
    return left;
  }

 private:
  TermIndex product() {
    TermIndex left = signed_power();
    for (bool divided = false;;) {
      if (tokens_.peek().is("*") || tokens_.peek().is("/")) {
        const Token& sign = tokens_.take();
        divided = sign.is("/");
        left = add(Kind::binary, sign, {left, signed_power()});
      } else if (is_after_coefficient() && !divided) {
        // People read 1/2 x in two ways, so that needs its operator.
        const Token sign{.text = "*", .place = tokens_.peek().place};
        left = add(Kind::binary, sign, {left, signed_power()});
      } else if (is_at_unit(grammar_.loose_units)) {
        left = add(Kind::unit, tokens_.take(), {left});
      } else {
        return left;
      }
    }
  }

  TermIndex signed_power() {
    if (++depth_ > limits::expression_nesting) {
      throw Mistake(tokens_.peek().place,
                    "an expression may be nested at most " + std::to_string(limits::expression_nesting) + " deep");
    }
    TermIndex term = 0;
    if (tokens_.accept("+")) {
      term = signed_power();
    } else if (tokens_.peek().is("-")) {
      const Token& sign = tokens_.take();
      term = add(Kind::negation, sign, {signed_power()});
    } else {
      term = suffixed();
      if (tokens_.peek().is("^") || tokens_.peek().is("**")) {
        const Token sign{.text = "^", .place = tokens_.take().place};
        term = add(Kind::binary, sign, {term, signed_power()});
      }
    }
    --depth_;
    return term;
  }

  TermIndex suffixed() {
    TermIndex term = primary();
    for (;;) {
      if (tokens_.accept(".")) {
        const Token& name = tokens_.expect(Token::Kind::name, "a name after '.'");
        term = tokens_.accept("(") ? add(Kind::call, name, list({term}, ")")) : add(Kind::member, name, {term});
      } else if (is_at_unit(grammar_.units)) {
        term = add(Kind::unit, tokens_.take(), {term});
      } else {
        return term;
      }
    }
  }

  TermIndex primary() {
    const Token& token = tokens_.peek();
    if (token.kind == Token::Kind::number) {
      return add(Kind::number, tokens_.take(), {});
    }
    if (token.kind == Token::Kind::name) {
      tokens_.take();
      return tokens_.accept("(") ? add(Kind::call, token, list({}, ")")) : add(Kind::name, token, {});
    }
    if (tokens_.accept(".")) {
      return add(Kind::built_in, tokens_.expect(Token::Kind::name, "a name after '.'"), {});
    }
    if (tokens_.accept("[")) {
      return add(Kind::vector, token, list({}, "]"));
    }
    if (!tokens_.accept("(")) {
      tokens_.refuse("a number, a name or a bracket");
    }
    const TermIndex inner = sum();
    if (!tokens_.accept(")")) {
      tokens_.refuse("an operator or ')'");
    }
    return inner;
  }

  /// A colon may stand for a comma, to set off pairs.
  std::vector<TermIndex> list(std::vector<TermIndex> operands, std::string_view close) {
    if (tokens_.accept(close)) {
      return operands;
    }
    do {
      operands.push_back(sum());
    } while (tokens_.accept(",") || tokens_.accept(":"));
    if (!tokens_.accept(close)) {
      tokens_.refuse("an operator, ',' or '" + std::string(close) + "'");
    }
    return operands;
  }

  /// Whether a name or a bracket follows a plain number, which may have a sign.
  [[nodiscard]] bool is_after_coefficient() const {
    const Term& last = terms_.back().kind == Kind::negation ? terms_[terms_.back().operands[0]] : terms_.back();
    return grammar_.has_coefficients && last.kind == Kind::number &&
           (tokens_.peek().kind == Token::Kind::name || tokens_.peek().is("("));
  }

  [[nodiscard]] bool is_at_unit(std::span<const std::string_view> units) const {
    return std::ranges::any_of(units, [&](std::string_view unit) { return tokens_.peek().is(unit); }) &&
           !(grammar_.in_definitions && tokens_.peek(1).is("="));
  }

  TermIndex add(Kind kind, const Token& token, std::vector<TermIndex> operands) {
    terms_.push_back({kind, token.text, token.place, token.number, std::move(operands)});
    return static_cast<TermIndex>(terms_.size() - 1);
  }

  Tokens& tokens_;
  Terms& terms_;
  const Grammar& grammar_;
  int depth_ = 0;
};

}  // namespace

TermIndex parse_expression(Tokens& tokens, Terms& terms, const Grammar& grammar) {
  return Parser(tokens, terms, grammar).sum();
}

}  // namespace pawl::expressions
