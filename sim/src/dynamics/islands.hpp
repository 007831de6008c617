#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/participant.hpp"

namespace pawl {

/// The groups of dynamic bodies that contacts join. They are found anew each step, so they never need splitting.
class Islands {
 public:
  void build(std::span<const Participant> participants, std::span<const Link> links);

  /// An island is named by its first participant.
  [[nodiscard]] std::uint32_t island_of(std::size_t participant) const { return parents_[participant]; }
  [[nodiscard]] bool has_contacts(std::size_t participant) const { return has_contacts_[participant] != 0; }

 private:
  std::uint32_t root_of(std::uint32_t participant);

  std::vector<std::uint32_t> parents_;
  std::vector<std::uint8_t> has_contacts_;
};

}  // namespace pawl
