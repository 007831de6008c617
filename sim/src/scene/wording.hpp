// How mistakes in a scene are put to its author.
#pragma once

#include <cstdint>
#include <string>

#include "pawl/sim/error.hpp"
#include "text/wording.hpp"

namespace pawl::scene {

/// Counted from 1.
using Line = std::uint32_t;

/// Whoever knows the file's name puts it and the line in front of the message.
class Mistake : public InputError {
 public:
  Mistake(Line line, const std::string& cause) : InputError(cause), line_(line) {}

  [[nodiscard]] Line line() const { return line_; }

 private:
  Line line_;
};

}  // namespace pawl::scene
