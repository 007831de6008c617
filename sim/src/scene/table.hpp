#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scene/values.hpp"

namespace pawl::scene {

/// One of the words that a key may have, in lower case.
template <class Meaning>
struct Choice {
  std::string_view word;
  Meaning meaning;
};

/// The place of the entry's word, whatever its case. Throws Mistake, listing the words.
std::size_t place_of_word(const Entry& entry, std::span<const std::string_view> words);

template <class Meaning, std::size_t Count>
Meaning choose(const Entry& entry, const std::array<Choice<Meaning>, Count>& choices) {
  std::array<std::string_view, Count> words;
  for (std::size_t place = 0; place < Count; ++place) {
    words[place] = choices[place].word;
  }
  return choices[place_of_word(entry, words)].meaning;
}

/// Reads a table key by key. The keys that are asked for are the valid ones, so there is no second list to keep.
class Table {
 public:
  /// `wanted` describes the table, should the value be something else.
  explicit Table(const Entry& entry, std::string_view wanted = "a table");

  std::optional<Entry> find(std::string_view key);
  /// Throws Mistake if it is missing.
  Entry entry(std::string_view key);
  /// The elements of [[key]].
  std::vector<Entry> list(std::string_view key);

  /// Leaves the value as it is if the key is missing.
  template <class Type>
  void read(std::string_view key, Type& value) {
    if (const std::optional<Entry> found = find(key)) {
      convert(*found, value);
    }
  }

  template <class Type, std::size_t Count>
  void read(std::string_view key, Type& value, const std::array<Choice<Type>, Count>& choices) {
    if (const std::optional<Entry> found = find(key)) {
      value = choose(*found, choices);
    }
  }

  template <class Type>
  Type require(std::string_view key) {
    Type value{};
    convert(entry(key), value);
    return value;
  }

  /// Throws Mistake for the first key that was not asked for.
  void finish() const;

 private:
  [[nodiscard]] bool was_asked(std::string_view key) const;
  [[noreturn]] void refuse_key(const Member& member, const std::string& advice) const;

  std::string_view name_;
  Line line_;
  std::span<const Member> members_;
  std::vector<std::string_view> asked_;
};

/// Where a key stands in a table or in those inside it; the table's own line if it is nowhere.
Line line_of_key(const Value& table, std::string_view key);

}  // namespace pawl::scene
