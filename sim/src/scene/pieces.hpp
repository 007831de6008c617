// A pass ahead of toml++, which recurses without bound on dotted keys, and takes quadratic time over many of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/wording.hpp"

namespace pawl::scene {

/// A TOML document by itself. All but the first start with a [[table]] header.
struct Piece {
  std::string_view text{};
  Line first_line = 1;
};

/// Checks the limits on nesting and on values, and cuts a long text into pieces that parse quickly. No-break spaces
/// outside strings become spaces. Throws Mistake; what is wrong with the syntax is left for the parser to say.
std::vector<Piece> cut_into_pieces(std::string& text);

}  // namespace pawl::scene
