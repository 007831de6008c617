#pragma once

#include <string>
#include <string_view>

namespace pawl::scene {

/// A text file as editors save it (UTF-8, UTF-16 or Windows-1252; any line ending), as UTF-8 with line feeds and no
/// byte-order mark. Throws Mistake if it is not text.
std::string decode_text(std::string_view bytes);

}  // namespace pawl::scene
