// Where two states differ. docs/desyncs.md explains the fields.
#pragma once

#include <optional>
#include <string>

#include "pawl/sim/basics.hpp"

namespace pawl {

struct Difference {
  /// The body's name, or "#INDEX" if it has none. Empty if no body differs.
  std::string body{};
  std::string field{};
  std::string first_value{};
  std::string second_value{};
};

/// Compares two snapshots field by field, bodies first. Throws InputError if either is invalid.
std::optional<Difference> first_difference(ByteView first_snapshot, ByteView second_snapshot);

/// "position.x of 'crate': 1.000000000 m against 1.250000000 m". Escape it before showing it.
std::string to_string(const Difference& difference);

}  // namespace pawl
