#include "world/residence.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "joints/joint_table.hpp"
#include "state/buffers.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

GridBox resting_box(const Slot& slot) { return grid_box_of(bounds_at(*slot.properties, slot.rest)); }

/// A static or kinematic body is in no island, so what sleeps against it is found by place, or by its joints.
void wake_around(WorldState& state, std::uint32_t body) {
  // Twice any contact's margin, to cover what a body moved in the step before it slept.
  const Fixed margin = 2 * (tuning::margin_in_skins * tuning::thickest_skin + state.gravity_margin());
  const Motion motion = state.motion_of(body);
  const Bounds near = grown(bounds_at(state.properties_of(body), {motion.position, motion.rotation}), margin);
  std::vector<std::uint32_t> found;
  state.resting.query(grid_box_of(near), found);
  std::erase_if(found, [&](std::uint32_t index) {
    const Slot& other = state.slots[index];
    // A sensor notices kinematic bodies too.
    const bool noticed = state.properties_of(body).traits.sensor && index != body &&
                         other.properties->traits.type == BodyType::kinematic;
    return !(other.island || noticed) || !overlap(bounds_at(*other.properties, other.rest), near);
  });
  wake_bodies(state, found);
  wake_moored(state, body);
}

/// Keeps the bodies that touch this one from dozing off before they have felt the change.
void unsettle_contacts(WorldState& state, std::uint32_t index) {
  for (Contact& contact : state.contacts) {
    if (contact.first == index || contact.second == index) {
      contact.allowance = 0;
      if (const std::uint32_t other = contact.first == index ? contact.second : contact.first;
          state.slots[other].awake) {
        state.awake[state.awake_position(other)].still_ticks = 0;
      }
    }
  }
}

void lift(WorldState& state, std::uint32_t index) {
  const Slot slot = state.slots[index];
  state.resting.erase(index, resting_box(slot));
  state.awake.push_back({.index = index, .motion = {slot.rest.position, slot.rest.rotation}});
  state.slots.set(index,
                  {.properties = slot.properties, .label = slot.label, .generation = slot.generation, .awake = true});
}

/// Restores the order of a list whose first `sorted` elements still have it.
template <class Element, class Key>
void merge_tail(std::vector<Element>& list, std::size_t sorted, Key key) {
  const auto tail = list.begin() + static_cast<std::ptrdiff_t>(sorted);
  std::ranges::sort(tail, list.end(), {}, key);
  if (tail != list.end() && tail != list.begin() && std::invoke(key, *tail) < std::invoke(key, *(tail - 1))) {
    const auto from = std::ranges::lower_bound(list.begin(), tail, std::invoke(key, *tail), {}, key);
    const std::vector<Element> head(from, tail);
    const std::vector<Element> added(tail, list.end());
    std::ranges::merge(head, added, from, {}, key, key);
  }
}

std::uint32_t take_slot(WorldState& state) {
  if (state.first_free != no_body) {
    return std::exchange(state.first_free, state.slots[state.first_free].next_free);
  }
  static_assert(limits::bodies <= SharedTable<Slot>::capacity);
  if (state.slots.size() >= limits::bodies) {
    throw DefinitionError("body", "is one too many: a world holds " + std::to_string(limits::bodies));
  }
  state.slots.push_back({});
  return state.slots.size() - 1;
}

/// Frees a body's slot. Its joints are left awake, for the caller to deal with.
void vacate(WorldState& state, std::uint32_t index) {
  if (state.slots[index].island) {
    wake_body(state, index);
  }
  const Slot slot = state.slots[index];
  if (!slot.properties->is_dynamic()) {
    wake_around(state, index);
  }
  unsettle_contacts(state, index);
  if (slot.awake) {
    state.awake.erase(state.awake.begin() + static_cast<std::ptrdiff_t>(state.awake_position(index)));
  } else {
    state.resting.erase(index, resting_box(slot));
  }
  const auto involves = [index](const Contact& contact) { return contact.first == index || contact.second == index; };
  const Contact* reported = nullptr;
  for (const Contact& contact : state.contacts) {
    if (involves(contact) && contact.touching != 0 && (reported == nullptr || reported->key() != contact.key())) {
      state.partings.push_back(parting_of(state, contact));
      reported = &contact;
    }
  }
  std::erase_if(state.contacts, involves);
  std::erase_if(state.pushes, [index](const Push& push) { return push.index == index; });
  // Generation 0 is left to the id of no body.
  state.slots.set(index, {.generation = std::max(slot.generation + 1, 1U), .next_free = state.first_free});
  state.first_free = index;
}

}  // namespace

BodyId add_body(WorldState& state, Identity identity, const Motion& motion) {
  const std::uint32_t index = take_slot(state);
  const bool moves = identity.properties->traits.type != BodyType::immovable;
  state.slots.set(index, {.properties = std::move(identity.properties),
                          .label = std::move(identity.label),
                          .generation = state.slots[index].generation,
                          .awake = moves});
  if (moves) {
    resize_snugly(state.awake, state.awake.size() + 1);
    state.awake.back() = {.index = index, .motion = motion};
    merge_tail(state.awake, state.awake.size() - 1, &AwakeBody::index);
  } else {
    rest_body(state, index, {motion.position, motion.rotation}, nullptr);
    // Before the first step nothing sleeps, and a search would only pass over all the static bodies nearby.
    if (state.tick != 0) {
      wake_around(state, index);
    }
  }
  return state.id_of(index);
}

void remove_body(WorldState& state, std::uint32_t index) {
  for (const std::uint32_t joint : joints_holding(state, index)) {
    erase_joint(state, joint);
  }
  vacate(state, index);
}

void replace_body(WorldState& state, std::uint32_t index, Identity identity, const Motion& motion) {
  const std::uint32_t generation = state.slots[index].generation;
  const std::vector<std::uint32_t> joints = joints_holding(state, index);
  vacate(state, index);
  // The slot just freed is the next to be used.
  state.slots.set(index, {.generation = generation, .next_free = state.slots[index].next_free});
  add_body(state, std::move(identity), motion);
  refit_joints(state, joints);
}

void move_body(WorldState& state, std::uint32_t index, const Pose& pose) {
  const Slot slot = state.slots[index];
  if (!slot.properties->is_dynamic()) {
    wake_around(state, index);
  }
  if (slot.properties->traits.type == BodyType::immovable) {
    state.resting.erase(index, resting_box(slot));
    rest_body(state, index, pose, nullptr);
    wake_around(state, index);
  } else {
    Motion& motion = wake_body(state, index).motion;
    motion.position = pose.position;
    motion.rotation = pose.rotation;
  }
  unsettle_contacts(state, index);
}

void wake_bodies(WorldState& state, std::span<const std::uint32_t> indices) {
  const std::size_t sorted_bodies = state.awake.size();
  const std::size_t sorted_contacts = state.contacts.size();
  const std::size_t sorted_joints = state.joints.size();
  for (const std::uint32_t index : indices) {
    if (const auto island = state.slots[index].island) {
      for (const std::uint32_t member : island->bodies) {
        lift(state, member);
      }
      state.contacts.insert(state.contacts.end(), island->contacts.begin(), island->contacts.end());
      state.joints.insert(state.joints.end(), island->joints.begin(), island->joints.end());
    } else if (!state.slots[index].awake && state.properties_of(index).traits.type == BodyType::kinematic) {
      lift(state, index);
    }
  }
  merge_tail(state.awake, sorted_bodies, &AwakeBody::index);
  merge_tail(state.contacts, sorted_contacts, &Contact::order);
  merge_tail(state.joints, sorted_joints, &Joint::order);
}

AwakeBody& wake_body(WorldState& state, std::uint32_t index) {
  wake_bodies(state, {&index, 1});
  AwakeBody& body = state.awake[state.awake_position(index)];
  body.still_ticks = 0;
  return body;
}

void rest_body(WorldState& state, std::uint32_t index, const Pose& pose, std::shared_ptr<const SleepingIsland> island) {
  const Slot& before = state.slots[index];
  Slot slot{.properties = before.properties,
            .label = before.label,
            .island = std::move(island),
            .rest = pose,
            .generation = before.generation};
  state.resting.insert(index, resting_box(slot));
  state.slots.set(index, std::move(slot));
}

std::shared_ptr<const SleepingIsland> seal(SleepingIsland island) {
  // The first body names the island, and each member's slot is hashed with it.
  island.hash = hash_words({island.bodies.front(), hash_block(island.contacts), hash_block(island.joints)});
  return std::make_shared<const SleepingIsland>(std::move(island));
}

}  // namespace pawl
