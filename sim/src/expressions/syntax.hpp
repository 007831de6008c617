// The one parser of expressions. What the names in them mean is for the caller to say.
#pragma once

#include <span>
#include <vector>

#include "expressions/tokens.hpp"

namespace pawl::expressions {

using TermIndex = std::uint32_t;

struct Term {
  enum class Kind : std::uint8_t {
    number,
    name,
    built_in,  ///< `.t`
    member,    ///< `operand.word`
    call,      ///< `word(operands)`, or `first.word(others)`
    vector,    ///< `[operands]`
    unit,      ///< `operand word`
    negation,
    binary,  ///< The word is one of `+ - * / ^`.
  };

  Kind kind = Kind::number;
  std::string_view word{};
  Place place{};
  Precise number{};
  std::vector<TermIndex> operands{};
};

/// Operands come before the term that uses them, so a loop can stand for a walk of the tree.
using Terms = std::vector<Term>;

struct Grammar {
  /// The names that may follow a value. One that is `loose` covers the whole product before it, as in `pi/2 rad`.
  std::span<const std::string_view> units{};
  std::span<const std::string_view> loose_units{};
  /// Whether a name before `=` starts the next definition, even if it is a unit's.
  bool in_definitions = false;
  /// Whether `2 y` and `2(y + 1)` are products. They cannot be where a name may be a unit or start a definition.
  bool has_coefficients = false;
};

/// Reads as much as makes an expression, adds its terms, and returns the last of them. Throws Mistake.
TermIndex parse_expression(Tokens& tokens, Terms& terms, const Grammar& grammar = {});

}  // namespace pawl::expressions
