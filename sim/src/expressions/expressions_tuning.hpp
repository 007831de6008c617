#pragma once

#include <cstddef>

#include "expressions/precise.hpp"

namespace pawl::tuning {

/// An argument this far outside the domain of sqrt, asin or acos is rounding, not a mistake. Fixed cannot show it.
inline constexpr Precise expression_domain_slack = Precise::power_of_two(-36);

}  // namespace pawl::tuning

namespace pawl::limits {

inline constexpr std::size_t expression_bytes = 16'384;
/// Of brackets, signs and powers. It bounds the parser's stack.
inline constexpr int expression_nesting = 64;
inline constexpr std::size_t expression_name_bytes = 64;

}  // namespace pawl::limits
