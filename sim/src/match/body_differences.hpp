#pragma once

#include <vector>

#include "pawl/sim/difference.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

/// One for each body or marker that differs, the likeliest cause first: those that one world lacks or defines in
/// another way, and then the others by how far their motions are apart. It is quick where none differs.
std::vector<Difference> body_differences(const World& first, const World& second);

}  // namespace pawl
