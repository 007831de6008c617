// A snapshot is a set of named columns: every value that a field took, in the order visited.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "state/number_type.hpp"

namespace pawl {

struct Column {
  NumberType type = NumberType::u8;
  /// Sign-extended.
  std::vector<std::uint64_t> values{};

  friend bool operator==(const Column&, const Column&) = default;
};

/// By path, such as "bodies.position.x". A list's lengths are under its path and '#'.
using Columns = std::map<std::string, Column>;

/// Adds the record's fields, with `prefix` and a dot before each name.
void write_columns(Columns& columns, std::string_view prefix, detail::FieldList record);
/// Throws InputError.
void read_columns(const Columns& columns, std::string_view prefix, detail::FieldList record);

Bytes encode(const Columns& columns);
/// Throws InputError.
Columns decode(ByteView snapshot);

[[noreturn]] void refuse_snapshot(std::string_view cause);

inline void refuse_unless(bool holds, std::string_view cause) {
  if (!holds) {
    refuse_snapshot(cause);
  }
}

}  // namespace pawl
