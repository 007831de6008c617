// How a user's own words are quoted in a message, and what is suggested for a slip.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pawl {

/// Whether the character moves the cursor, starts an escape sequence, breaks the line or sets the direction of text.
bool is_control(std::uint32_t code);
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

}  // namespace pawl
