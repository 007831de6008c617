#include "scene/table.hpp"

#include <algorithm>

namespace pawl::scene {
namespace {

const Value* find_below(const Value& table, std::string_view key) {
  const auto* members = std::get_if<Members>(&table.content);
  if (members == nullptr) {
    return nullptr;
  }
  if (const auto own = std::ranges::find(*members, key, &Member::key); own != members->end()) {
    return &own->value;
  }
  for (const Member& member : *members) {
    if (const Value* inner = find_below(member.value, key)) {
      return inner;
    }
  }
  return nullptr;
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
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? std::nullopt : std::optional(Entry{key, found->value});
}

Entry Table::entry(std::string_view key) {
  if (const std::optional<Entry> found = find(key)) {
    return *found;
  }
  for (const Member& member : members_) {
    if (const std::string advice = suggestion(member.key, {&key, 1}); !advice.empty() && !was_asked(member.key)) {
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
    const std::string advice = suggestion(first->key, asked_);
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
