// A world as plain lists, which its field lists turn into columns.
#pragma once

#include <cstdint>
#include <vector>

#include "state/columns.hpp"
#include "world/state.hpp"

namespace pawl {

struct SavedBody {
  std::uint32_t index = 0;
  Motion motion{};
  Traits traits{};
  /// A position among the snapshot's shapes.
  std::uint32_t shape = 0;
  bool awake = false;
  std::uint32_t still_ticks = 0;
  /// The first body of the island in which it sleeps.
  std::uint32_t island = no_body;

  void fields(Fields& field);
};

void save_world(const World& world, Columns& columns);

// Both throw InputError.
World load_world(const Columns& columns);
/// As they were saved, unchecked.
std::vector<SavedBody> saved_bodies(const Columns& columns);

}  // namespace pawl
