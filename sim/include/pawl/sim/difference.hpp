// More about where two states differ, beside `first_difference`. docs/desyncs.md explains the fields.
#pragma once

#include <string>
#include <vector>

#include "pawl/sim/simulation.hpp"

namespace pawl {

/// "position.x of 'crate': 1.000000000 m against 1.250000000 m". Escape it before showing it.
std::string to_string(const Difference& difference);

/// One for each body or marker that differs, the likeliest cause first: those that one world lacks or defines in
/// another way, and then the others by how far their motions are apart. It is quick where none differs.
std::vector<Difference> body_differences(const World& first, const World& second);

}  // namespace pawl
