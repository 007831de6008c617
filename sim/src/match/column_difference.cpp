// Columns that differ, put as a person would read them.
#include "match/column_difference.hpp"

#include <algorithm>

namespace pawl {
namespace {

const Column* column_named(const Columns& columns, const std::string& name) {
  const auto found = columns.find(name);
  return found == columns.end() ? nullptr : &found->second;
}

std::optional<std::int64_t> value_at(const Column* column, std::size_t row) {
  if (column == nullptr || row >= column->values.size()) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(column->values[row]);
}

std::string number_text(const Column* column, std::size_t row) {
  const std::optional<std::int64_t> value = value_at(column, row);
  if (!value) {
    return absent_value;
  }
  if (column->type == NumberType::fixed) {
    return to_string(Fixed::from_raw(*value));
  }
  return is_signed(column->type) ? std::to_string(*value) : std::to_string(column->values[row]);
}

std::vector<std::string> texts_of(const Columns& columns, const std::string& name) {
  std::vector<std::string> texts;
  const Column* lengths = column_named(columns, name + "#");
  const Column* letters = column_named(columns, name);
  std::size_t next = 0;
  for (std::size_t row = 0; value_at(lengths, row); ++row) {
    std::string& text = texts.emplace_back("'");
    for (std::uint64_t left = lengths->values[row]; left > 0 && value_at(letters, next); --left) {
      text += static_cast<char>(letters->values[next++]);
    }
    text += '\'';
  }
  return texts;
}

std::string with_row(const std::string& name, std::size_t row, std::size_t rows) {
  return rows > 1 ? name + "[" + std::to_string(row) + "]" : name;
}

/// A snapshot does not tell strings from lists of bytes, so only those called `name` are shown as text.
std::optional<Difference> name_difference(const Columns& first, const Columns& second, const std::string& name) {
  const std::vector<std::string> a = texts_of(first, name);
  const std::vector<std::string> b = texts_of(second, name);
  const auto [ours, theirs] = std::ranges::mismatch(a, b);
  if (ours == a.end() && theirs == b.end()) {
    return std::nullopt;
  }
  return Difference{.field = with_row(name, static_cast<std::size_t>(ours - a.begin()), std::max(a.size(), b.size())),
                    .first_value = ours == a.end() ? absent_value : *ours,
                    .second_value = theirs == b.end() ? absent_value : *theirs};
}

std::string scaled_text(const Columns& columns, const std::string& name, std::size_t row) {
  const auto mantissa = value_at(column_named(columns, name + ".mantissa"), row);
  const auto exponent = value_at(column_named(columns, name + ".exponent"), row);
  // A snapshot that is compared has not been checked, and a real exponent is far smaller.
  return mantissa && exponent ? to_string(Scaled::from_parts(*mantissa, static_cast<std::int16_t>(*exponent)))
                              : absent_value;
}

Difference describe_column(const Columns& first, const Columns& second, const std::string& name) {
  if (name.ends_with(".name") || name.ends_with(".name#")) {
    if (auto found = name_difference(first, second, name.substr(0, name.find_last_not_of('#') + 1))) {
      return *found;
    }
  }
  const Column* a = column_named(first, name);
  const Column* b = column_named(second, name);
  const bool both = a != nullptr && b != nullptr;
  const std::size_t row =
      both ? static_cast<std::size_t>(std::ranges::mismatch(a->values, b->values).in1 - a->values.begin()) : 0;
  const std::size_t rows = std::max(a != nullptr ? a->values.size() : 0, b != nullptr ? b->values.size() : 0);
  if (name.ends_with(".mantissa") || name.ends_with(".exponent")) {
    const std::string whole = name.substr(0, name.rfind('.'));
    Difference found{{}, with_row(whole, row, rows), scaled_text(first, whole, row), scaled_text(second, whole, row)};
    if (found.first_value != found.second_value) {
      return found;
    }
  }
  if (value_at(a, row) && value_at(b, row) && a->type == NumberType::fixed && b->type == NumberType::fixed) {
    return fixed_difference(with_row(name, row, rows), Fixed::from_raw(*value_at(a, row)),
                            Fixed::from_raw(*value_at(b, row)));
  }
  return {{}, with_row(name, row, rows), number_text(a, row), number_text(b, row)};
}

}  // namespace

Difference fixed_difference(std::string field, Fixed first, Fixed second) {
  const bool alike = to_string(first) == to_string(second);
  const auto text = [&](Fixed value) {
    return to_string(value) + (alike ? " (0x" + to_string(Hash{static_cast<std::uint64_t>(value.raw())}) + ")" : "");
  };
  return {.field = std::move(field), .first_value = text(first), .second_value = text(second)};
}

std::optional<Difference> column_difference(const Columns& first, const Columns& second,
                                            const std::function<bool(std::string_view)>& is_wanted) {
  for (const auto& [side, other] : {std::pair{&first, &second}, {&second, &first}}) {
    for (const auto& [name, column] : *side) {
      const Column* counterpart = column_named(*other, name);
      if (is_wanted(name) && (counterpart == nullptr || *counterpart != column)) {
        return describe_column(first, second, name);
      }
    }
  }
  return std::nullopt;
}

}  // namespace pawl
