#pragma once

#include <string>

#include "pawl/sim/fixed.hpp"

namespace pawl {

/// A number for a message, with no trailing zeros.
inline std::string brief(Fixed value) {
  std::string text = to_string(value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

}  // namespace pawl
