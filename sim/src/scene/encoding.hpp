#pragma once

#include <string>
#include <string_view>

namespace pawl::scene {

/// Removes the first character. A byte that starts no valid UTF-8 sequence is read as Windows-1252.
char32_t take_utf8(std::string_view& bytes);
void append_utf8(std::string& text, char32_t code);

/// A text file as editors save it (UTF-8, UTF-16 or Windows-1252; any line ending), as UTF-8 with line feeds and no
/// byte-order mark. Throws Mistake, which ends with the advice, if it is not text.
std::string decode_text(std::string_view bytes, std::string_view advice);

}  // namespace pawl::scene
