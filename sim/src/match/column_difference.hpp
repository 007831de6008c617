#pragma once

#include <functional>
#include <optional>

#include "pawl/sim/difference.hpp"
#include "state/columns.hpp"

namespace pawl {

/// The value of what only one side has.
inline constexpr const char* absent_value = "absent";

/// The first column, by name, that is wanted and differs. It leaves the body empty.
std::optional<Difference> column_difference(const Columns& first, const Columns& second,
                                            const std::function<bool(std::string_view)>& is_wanted);

/// Nine decimals, and the bits as well where those are the same.
Difference fixed_difference(std::string field, Fixed first, Fixed second);

}  // namespace pawl
