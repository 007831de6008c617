#include "scene/table.hpp"

#include <algorithm>

namespace pawl::scene {
namespace {

const Value* find_in(std::span<const Member> members, std::string_view key) {
  const auto found = std::ranges::find(members, key, &Member::key);
  return found != members.end() ? &found->value : nullptr;
}

const Value* find_below(const Value& table, std::string_view key) {
  const auto* members = std::get_if<Members>(&table.content);
  if (members == nullptr) {
    return nullptr;
  }
  if (const Value* own = find_in(*members, key)) {
    return own;
  }
  for (const Member& member : *members) {
    if (const Value* inner = find_below(member.value, key)) {
      return inner;
    }
  }
  return nullptr;
}

/// The key that this one is short for, or the plural of, as "pos" and "bodies" are. Or else the word itself.
std::string_view whole_word(std::string_view word, std::span<const std::string_view> keys) {
  constexpr std::size_t shortest_stem = 3;
  const auto found = std::ranges::find_if(keys, [&](std::string_view key) {
    return (word.size() >= shortest_stem && key.starts_with(word)) ||
           (key.ends_with('y') && word == std::string(key.substr(0, key.size() - 1)) + "ies");
  });
  return found != keys.end() && !nearest(word, keys) ? *found : word;
}

}  // namespace

std::size_t place_of_word(const Entry& entry, std::span<const std::string_view> words) {
  const auto* word = std::get_if<std::string>(&entry.value.content);
  if (word == nullptr) {
    entry.refuse_type(one_of(words) + ", in quotes");
  }
  const auto found = std::ranges::find(words, lower_case(*word));
  if (found == words.end()) {
    entry.refuse("must be " + one_of(words) + ", not " + in_quotes(*word) + suggestion(*word, words));
  }
  return static_cast<std::size_t>(found - words.begin());
}

Table::Table(const Entry& entry, std::string_view wanted) : name_(entry.key), line_(entry.value.line) {
  const auto* members = std::get_if<Members>(&entry.value.content);
  if (members == nullptr) {
    entry.refuse_type(wanted);
  }
  members_ = *members;
}

std::optional<Entry> Table::find(std::string_view key) {
  if (!was_asked(key)) {
    asked_.push_back(key);
  }
  const Value* found = find_in(members_, key);
  return found == nullptr ? std::nullopt : std::optional(Entry{key, *found});
}

Entry Table::entry(std::string_view key) {
  if (const std::optional<Entry> found = find(key)) {
    return *found;
  }
  // A slip in a key that was asked for earlier may be why this one is needed.
  std::vector<std::string_view> missing = asked_;
  std::erase_if(missing, [&](std::string_view each) { return find_in(members_, each) != nullptr; });
  for (const Member& member : members_) {
    if (const std::string advice = suggestion(member.key, missing); !advice.empty() && !was_asked(member.key)) {
      refuse_key(member, advice);
    }
  }
  throw Mistake(line_, std::string(name_) + " needs the key " + in_quotes(key));
}

std::vector<Entry> Table::list(std::string_view key) {
  const std::optional<Entry> found = find(key);
  return found ? found->elements("a list of tables, each headed [[" + std::string(key) + "]]") : std::vector<Entry>();
}

void Table::finish() const {
  const Member* first = nullptr;
  for (const Member& member : members_) {
    if (!was_asked(member.key) && (first == nullptr || member.value.line < first->value.line)) {
      first = &member;
    }
  }
  if (first != nullptr) {
    const std::string advice = suggestion(whole_word(first->key, asked_), asked_);
    refuse_key(*first, advice.empty() ? "; it takes " + one_of(asked_) : advice);
  }
}

bool Table::was_asked(std::string_view key) const { return std::ranges::find(asked_, key) != asked_.end(); }

void Table::refuse_key(const Member& member, const std::string& advice) const {
  throw Mistake(member.value.line, "unknown key " + in_quotes(member.key) + " in " + std::string(name_) + advice);
}

Line line_of_key(const Value& table, std::string_view key) {
  const Value* found = find_below(table, key);
  return (found != nullptr ? *found : table).line;
}

}  // namespace pawl::scene
