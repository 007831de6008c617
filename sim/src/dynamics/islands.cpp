#include "dynamics/islands.hpp"

#include <numeric>

namespace pawl {

std::uint32_t Islands::root_of(std::uint32_t participant) {
  while (parents_[participant] != participant) {
    participant = parents_[participant] = parents_[parents_[participant]];
  }
  return participant;
}

void Islands::start(std::size_t participants) {
  parents_.resize(participants);
  std::iota(parents_.begin(), parents_.end(), 0U);
  constrained_.assign(participants, 0);
}

void Islands::join(const Bond& link) {
  constrained_[link.first] = constrained_[link.second] = 1;
  if (link.is_paired()) {
    const auto [lower, higher] = std::minmax({root_of(link.first), root_of(link.second)});
    parents_[higher] = lower;
  }
}

void Islands::finish() {
  // A parent always comes before its child, so one pass points every body at its root.
  for (std::uint32_t& parent : parents_) {
    parent = parents_[parent];
  }
}

}  // namespace pawl
