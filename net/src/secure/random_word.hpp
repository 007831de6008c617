#pragma once

#include <cstdint>

namespace pawl::net {

/// From the system's randomness.
std::uint64_t random_word();

}  // namespace pawl::net
