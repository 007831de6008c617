#include "triggers/strides.hpp"

#include "world/parts.hpp"

namespace pawl {

std::vector<Stride> strides_of(const World& world) {
  const auto& parts = WorldAccess::parts(world);
  std::vector<Stride> strides;
  strides.reserve(parts.workspace.outcomes.size());
  for (std::size_t position = 0; position < parts.workspace.outcomes.size(); ++position) {
    const Participant& body = parts.workspace.participants[position];
    // It may have been removed since, so nothing that the participant points to is read.
    const Slot& slot = parts.state.slots[body.index];
    if (slot.properties && slot.properties->traits.type != BodyType::immovable) {
      strides.push_back({.body = {body.index, slot.generation},
                         .from = body.position,
                         .to = body.position + body.travel * body.stop,
                         .reach = slot.properties->reach,
                         .layers = slot.properties->traits.layers,
                         .dynamic = slot.properties->is_dynamic()});
    }
  }
  return strides;
}

std::vector<std::uint32_t> bodies_in_awake_contact(const World& world) {
  const std::vector<Contact>& contacts = state_of(world).contacts;
  std::vector<std::uint32_t> bodies;
  bodies.reserve(2 * contacts.size());
  for (const Contact& contact : contacts) {
    bodies.push_back(contact.first);
    bodies.push_back(contact.second);
  }
  return bodies;
}

}  // namespace pawl
