// A TOML file as plain data, so that only one source file needs the parser.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "scene/wording.hpp"

namespace pawl::scene {

struct Value;
struct Member;

using List = std::vector<Value>;
using Members = std::vector<Member>;
/// No key takes one.
struct DateOrTime {};

struct Value {
  Line line = 1;
  // An initialiser here would need Member to be complete.
  std::variant<DateOrTime, bool, std::int64_t, double, std::string, List, Members> content;
};

struct Member {
  std::string key;
  Value value;
};

/// From UTF-8 text to the root table, with accents composed. Throws Mistake.
Value parse_document(std::string text);

}  // namespace pawl::scene
