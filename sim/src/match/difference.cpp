// Two snapshots, field by field.
#include <algorithm>

#include "pawl/sim/simulation.hpp"
#include "world/snapshot.hpp"

namespace pawl {
namespace {

constexpr const char* absent = "absent";

std::string value_text(const Column* column, std::size_t row) {
  if (column == nullptr || row >= column->values.size()) {
    return absent;
  }
  const std::uint64_t value = column->values[row];
  if (column->type == NumberType::fixed) {
    // Nine decimals cannot show the last bit.
    return to_string(Fixed::from_raw(static_cast<std::int64_t>(value))) + " (0x" + to_string(Hash{value}) + ")";
  }
  return is_signed(column->type) ? std::to_string(static_cast<std::int64_t>(value)) : std::to_string(value);
}

const Column* column_named(const Columns& columns, const std::string& name) {
  const auto found = columns.find(name);
  return found == columns.end() ? nullptr : &found->second;
}

/// The first column, by name, that starts with the prefix and differs.
std::optional<Difference> column_difference(const Columns& first, const Columns& second, std::string_view prefix) {
  for (const Columns* side : {&first, &second}) {
    for (const auto& entry : *side) {
      const Column* a = column_named(first, entry.first);
      const Column* b = column_named(second, entry.first);
      if (!entry.first.starts_with(prefix) || (a != nullptr && b != nullptr && *a == *b)) {
        continue;
      }
      std::size_t row = 0;
      if (a != nullptr && b != nullptr) {
        row = static_cast<std::size_t>(std::ranges::mismatch(a->values, b->values).in1 - a->values.begin());
      }
      return Difference{.field = entry.first + (entry.second.values.size() > 1 ? "[" + std::to_string(row) + "]" : ""),
                        .first_value = value_text(a, row),
                        .second_value = value_text(b, row)};
    }
  }
  return std::nullopt;
}

std::string label_of(const SavedBody& body) {
  return body.traits.name.empty() ? "#" + std::to_string(body.index) : body.traits.name;
}

Difference body_difference(const SavedBody& first, const SavedBody& second) {
  Columns a;
  Columns b;
  write_columns(a, "", detail::FieldList(first));
  write_columns(b, "", detail::FieldList(second));
  // What a reader would look at first. The last prefix takes in every field.
  std::optional<Difference> found;
  for (const char* prefix : {".position", ".rotation", ".velocity", ".angular_velocity", "."}) {
    found = found ? found : column_difference(a, b, prefix);
  }
  found->body = label_of(first);
  found->field.erase(0, 1);
  return *found;
}

}  // namespace

std::optional<Difference> first_difference(ByteView first_snapshot, ByteView second_snapshot) {
  const Columns first = decode(first_snapshot);
  const Columns second = decode(second_snapshot);
  const std::vector<SavedBody> ours = saved_bodies(first);
  const std::vector<SavedBody> theirs = saved_bodies(second);
  const auto [a, b] = std::ranges::mismatch(ours, theirs, {}, pack<SavedBody>, pack<SavedBody>);
  if (a != ours.end() && b != theirs.end() && a->index == b->index) {
    return body_difference(*a, *b);
  }
  if (a != ours.end() && (b == theirs.end() || a->index < b->index)) {
    return Difference{label_of(*a), "existence", "present", absent};
  }
  if (b != theirs.end()) {
    return Difference{label_of(*b), "existence", absent, "present"};
  }
  return column_difference(first, second, "");
}

}  // namespace pawl
