// Joints as plain lists.
#pragma once

#include <vector>

#include "world/state.hpp"

namespace pawl {

struct SavedJoints {
  struct Entry {
    std::uint32_t index = 0;
    JointTraits traits{};
    Fixed angle{};
    Fixed steering{};

    void fields(Fields& field);
  };

  /// One for each slot, free or not.
  std::vector<std::uint32_t> generations{};
  /// In the order in which they will be used.
  std::vector<std::uint32_t> free_slots{};
  /// In order of index.
  std::vector<Entry> entries{};

  void fields(Fields& field);
};

/// Also lists each entry's joint, for the solver's cache.
SavedJoints save_joints(const WorldState& state, std::vector<Joint>& cache);

/// Fills the joint slots of a state that has its bodies, and returns the joints in order, for the caller to place.
/// The cache may be empty. Throws InputError.
std::vector<Joint> restore_joints(const SavedJoints& saved, const std::vector<Joint>& cache, WorldState& state);

}  // namespace pawl
