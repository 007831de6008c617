#pragma once

#include <string>

#include "pawl/sim/body.hpp"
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

inline void check_between(const char* key, Fixed value, Fixed least, Fixed most) {
  if (value < least || value > most) {
    throw DefinitionError(key, "must be from " + brief(least) + " to " + brief(most) + ", not " + brief(value));
  }
}

}  // namespace pawl
