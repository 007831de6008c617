// How mistakes in a scene are put to its author.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pawl/sim/error.hpp"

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

/// UTF-8 text with its control characters spelt out, and cut short if it is longer than this.
std::string printable(std::string_view text, std::size_t longest);
std::string in_quotes(std::string_view text);
/// "a, b or c".
std::string one_of(std::span<const std::string_view> words);

/// Only ASCII letters change.
std::string lower_case(std::string_view text);
/// The candidate that the word is most likely a slip for, if any is close.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates);
/// "; did you mean 'x'?", or nothing if no candidate is close.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace pawl::scene
