#include "dynamics/islands.hpp"

#include <numeric>

namespace pawl {

std::uint32_t Islands::root_of(std::uint32_t participant) {
  while (parents_[participant] != participant) {
    participant = parents_[participant] = parents_[parents_[participant]];
  }
  return participant;
}

void Islands::build(std::span<const Participant> participants, std::span<const Link> links) {
  parents_.resize(participants.size());
  std::iota(parents_.begin(), parents_.end(), 0U);
  has_contacts_.assign(participants.size(), 0);
  for (const Link link : links) {
    has_contacts_[link.first] = has_contacts_[link.second] = 1;
    if (participants[link.first].dynamic && participants[link.second].dynamic) {
      const auto [lower, higher] = std::minmax({root_of(link.first), root_of(link.second)});
      parents_[higher] = lower;
    }
  }
  // A parent always comes before its child, so one pass points every body at its root.
  for (std::uint32_t& parent : parents_) {
    parent = parents_[parent];
  }
}

}  // namespace pawl
