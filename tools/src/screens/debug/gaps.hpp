// How far apart two states have come, item by item.
#pragma once

#include <string>
#include <vector>

#include "screens/debug/exhibit.hpp"

namespace pawl::app {

struct Gap {
  /// Each holds only if none before it does.
  enum class Kind : std::uint8_t { only_in_first, only_in_second, position, rotation, velocity, spin, look };

  ItemId item{};
  std::string name{};
  Kind kind = Kind::position;
  /// In metres, radians, metres a second or radians a second.
  double size = 0;
};

/// In order of kind, and then the widest first. A body of both worlds differs by a single bit. Anything else must
/// differ by more than a motion track rounds away.
std::vector<Gap> gaps_between(const Exhibit& first, const Exhibit& second);

/// Such as "12.5 mm" or "only in A".
std::string to_string(const Gap& gap);

}  // namespace pawl::app
