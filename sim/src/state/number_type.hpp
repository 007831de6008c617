#pragma once

#include <cstdint>

#include "pawl/sim/fields.hpp"

namespace pawl {

using NumberType = detail::NumberType;

constexpr unsigned bytes_of(NumberType type) {
  return type == NumberType::fixed ? 8U : 1U << (static_cast<unsigned>(type) / 2);
}

constexpr bool is_signed(NumberType type) { return type == NumberType::fixed || static_cast<unsigned>(type) % 2 == 1; }

}  // namespace pawl
