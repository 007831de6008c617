// The operators and functions of scalars.
#pragma once

#include "expressions/syntax.hpp"
#include "expressions/tape.hpp"

namespace pawl::expressions {

/// Of a binary term's word.
Operation operation_of(std::string_view sign);

std::vector<std::string_view> function_names();

/// Adds a call to the tape. `angle_unit` is in radians. Throws Mistake, which suggests one of `known` for a function
/// that there is not.
NodeIndex call_function(Tape& tape, const Term& call, std::span<const NodeIndex> arguments, Precise angle_unit,
                        std::span<const std::string_view> known);

/// Throws Mistake unless the call has from `least` to `most` arguments.
void check_argument_count(const Term& call, std::size_t least, std::size_t most);

}  // namespace pawl::expressions
