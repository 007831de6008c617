// The operators and functions of scalars and vectors, as nodes of a tape.
#pragma once

#include <array>

#include "expressions/functions.hpp"

namespace pawl::mechanisms {

struct Value {
  bool is_vector = false;
  /// A scalar has only the first.
  std::array<expressions::NodeIndex, 3> nodes{};
};

inline Value scalar(expressions::NodeIndex node) { return {.nodes = {node, node, node}}; }

/// What a function takes and gives: 's' for a scalar and 'v' for a vector. The last argument repeats.
struct Signature {
  std::string_view arguments = "s";
  char result = 's';
};

/// That of a scalar function for any other name. `segments` has its own rule.
Signature signature_of(std::string_view function);

/// Of any term but a number, a name or a built-in. A unit's factor is its second operand. Throws Mistake.
Value combine(expressions::Tape& tape, const expressions::Term& term, std::span<const Value> operands);

}  // namespace pawl::mechanisms
