#include "inspection/contact_points.hpp"

#include "world/parts.hpp"
#include "world/touch.hpp"

namespace pawl {
namespace {

void add_points(const WorldState& state, std::span<const Contact> contacts, std::vector<Touch>& found) {
  for (const Contact& contact : contacts) {
    Contact single = contact;
    single.point_count = 1;
    for (std::size_t index = 0; contact.touching != 0 && index < contact.point_count; ++index) {
      if (contact.point_count == 1 || (contact.bearing >> index & 1) != 0) {
        single.points[0] = contact.points[index];
        found.push_back(touch_of(state, single));
      }
    }
  }
}

}  // namespace

std::vector<Touch> contact_points(const World& world) {
  const WorldState& state = WorldAccess::parts(world).state;
  std::vector<Touch> found;
  add_points(state, state.contacts, found);
  for (std::uint32_t index = 0; index < state.slots.size(); ++index) {
    if (const auto& island = state.slots[index].island; island && island->bodies.front() == index) {
      add_points(state, island->contacts, found);
    }
  }
  return found;
}

}  // namespace pawl
