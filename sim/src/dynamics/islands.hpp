#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/participant.hpp"

namespace pawl {

/// The groups of dynamic bodies that contacts and joints join. They are found anew each step, so they never need
/// splitting.
class Islands {
 public:
  void start(std::size_t participants);
  void join(const Bond& link);
  void finish();

  /// An island is named by its first participant.
  [[nodiscard]] std::uint32_t island_of(std::size_t participant) const { return parents_[participant]; }
  [[nodiscard]] bool is_constrained(std::size_t participant) const { return constrained_[participant] != 0; }

 private:
  std::uint32_t root_of(std::uint32_t participant);

  std::vector<std::uint32_t> parents_;
  std::vector<std::uint8_t> constrained_;
};

}  // namespace pawl
