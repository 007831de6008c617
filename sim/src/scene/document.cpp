#include "scene/document.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "scene/accents.hpp"
#include "scene/pieces.hpp"

namespace pawl::scene {
namespace {

constexpr std::size_t longest_excerpt = 100;
constexpr std::size_t longest_cause = 200;

Line line_in(const Piece& piece, const toml::source_region& source) {
  return piece.first_line + std::max<Line>(source.begin.line, 1) - 1;
}

Value to_value(const Piece& piece, const toml::node& node) {
  Value value{.line = line_in(piece, node.source()), .content = DateOrTime{}};
  if (const toml::table* table = node.as_table()) {
    Members& members = value.content.emplace<Members>();
    members.reserve(table->size());
    for (const auto& [key, member] : *table) {
      members.push_back({.key = composed(key.str()), .value = to_value(piece, member)});
    }
  } else if (const toml::array* array = node.as_array()) {
    List& list = value.content.emplace<List>();
    list.reserve(array->size());
    for (const toml::node& element : *array) {
      list.push_back(to_value(piece, element));
    }
  } else if (const auto* text = node.as_string()) {
    value.content = composed(text->get());
  } else if (const auto* decimal = node.as_floating_point()) {
    value.content = decimal->get();
  } else if (const auto* whole = node.as_integer()) {
    value.content = whole->get();
  } else if (const auto* flag = node.as_boolean()) {
    value.content = flag->get();
  }
  return value;
}

std::string_view line_of(std::string_view text, Line line) {
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  text = text.substr(0, text.find('\n'));
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

/// The parser does not name the key, so the line is quoted.
Mistake syntax_mistake(const Piece& piece, const toml::parse_error& error) {
  std::string cause = printable(error.description(), longest_cause);
  if (cause.starts_with("Error")) {
    cause.front() = 'e';
  }
  const std::string_view excerpt = line_of(piece.text, error.source().begin.line);
  const bool may_be_path = cause.find("escape sequence") != std::string::npos;
  cause += excerpt.empty() ? "" : ", in: " + printable(excerpt, longest_excerpt);
  return {line_in(piece, error.source()), cause + (may_be_path ? "; in a path, write / for each \\" : "")};
}

Value parse_piece(const Piece& piece) {
  try {
    return to_value(piece, toml::parse(piece.text));
  } catch (const toml::parse_error& error) {
    throw syntax_mistake(piece, error);
  }
}

/// Only a list of tables may carry on in a later piece.
void extend(Value& earlier, Member& later) {
  List* list = std::get_if<List>(&earlier.content);
  List* more = std::get_if<List>(&later.value.content);
  if (list == nullptr || more == nullptr) {
    throw Mistake(later.value.line,
                  in_quotes(later.key) + " is already defined on line " + std::to_string(earlier.line));
  }
  std::ranges::move(*more, std::back_inserter(*list));
}

}  // namespace

Value parse_document(std::string text) {
  Members root;
  std::map<std::string, std::size_t> places;
  for (const Piece& piece : cut_into_pieces(text)) {
    Value table = parse_piece(piece);
    for (Member& member : std::get<Members>(table.content)) {
      if (const auto [place, is_new] = places.try_emplace(member.key, root.size()); is_new) {
        root.push_back(std::move(member));
      } else {
        extend(root[place->second].value, member);
      }
    }
  }
  return {.content = std::move(root)};
}

}  // namespace pawl::scene
