// The solver's contacts, as platforms and plates read them.
#pragma once

#include <algorithm>

#include "world/access.hpp"

namespace pawl {

/// Awake or asleep. The bodies are given by index.
inline std::span<const Contact> contacts_between(const WorldState& state, std::uint32_t a, std::uint32_t b) {
  const auto& island = state.slots[a].island ? state.slots[a].island : state.slots[b].island;
  const auto found = std::ranges::equal_range(island ? island->contacts : state.contacts,
                                              pair_of(std::min(a, b), std::max(a, b)), {}, &Contact::key);
  return {found.begin(), found.end()};
}

/// A contact's points, with the bodies where they are now.
class PlacedContact {
 public:
  PlacedContact(const WorldState& state, const Contact& contact)
      : first_(state, contact.first), second_(state, contact.second), normal_(expanded(contact.normal)) {}

  [[nodiscard]] Vector3 place(const ContactPoint& point) const {
    return first_.place(point.on_first) + normal_ * first_.properties.radius;
  }

  [[nodiscard]] Fixed gap(const ContactPoint& point) const {
    return dot(second_.place(point.on_second) - place(point), normal_) - second_.properties.radius;
  }

 private:
  struct Anchorage {
    Anchorage(const WorldState& state, std::uint32_t index) : properties(state.properties_of(index)) {
      const Motion motion = state.motion_of(index);
      frame = {motion.position, axes_of(properties.to_principal(motion.rotation))};
    }

    [[nodiscard]] Vector3 place(const Compact3& anchor) const {
      return frame.to_world(expanded(anchor, properties.anchor_exponent));
    }

    const Properties& properties;
    Placement frame;
  };

  Anchorage first_;
  Anchorage second_;
  Vector3 normal_;
};

}  // namespace pawl
