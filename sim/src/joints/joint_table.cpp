#include "joints/joint_table.hpp"

#include <algorithm>

#include "joints/joint_batch.hpp"
#include "joints/joint_tuning.hpp"
#include "world/residence.hpp"

namespace pawl {
namespace {

bool is_dynamic(const WorldState& state, std::uint32_t body) {
  return body != no_body && state.properties_of(body).is_dynamic();
}

Joint unloaded_joint(std::uint32_t index, const JointTraits& traits) {
  return {.index = index, .a = traits.ends[0].body, .b = traits.ends[1].body};
}

template <class Joints>
auto place_in(Joints& joints, const Joint& joint) {
  return std::ranges::lower_bound(joints, joint.order(), {}, &Joint::order);
}

void wake_ends(WorldState& state, const Joint& joint) {
  for (const std::uint32_t body : {joint.a, joint.b}) {
    if (is_dynamic(state, body)) {
      wake_body(state, body);
    }
  }
}

std::span<const Mooring> moorings_of(const WorldState& state, std::uint32_t body) {
  if (!state.moorings) {
    return {};
  }
  return std::ranges::equal_range(*state.moorings, body, {}, &Mooring::body);
}

std::vector<Mooring>& own_moorings(WorldState& state) {
  if (state.moorings.use_count() != 1) {
    state.moorings = std::make_shared<std::vector<Mooring>>(state.moorings ? *state.moorings : std::vector<Mooring>());
  }
  return *state.moorings;
}

void forget_moorings(WorldState& state, const Joint& joint) {
  for (const std::uint32_t body : {joint.a, joint.b}) {
    if (const Mooring mooring{body, joint.index}; std::ranges::binary_search(moorings_of(state, body), mooring)) {
      std::vector<Mooring>& moorings = own_moorings(state);
      moorings.erase(std::ranges::lower_bound(moorings, mooring));
    }
  }
}

std::uint32_t take_slot(WorldState& state) {
  if (state.first_free_joint != no_body) {
    return std::exchange(state.first_free_joint, state.joint_slots[state.first_free_joint].next_free);
  }
  static_assert(limits::joints <= SharedTable<JointSlot>::capacity);
  if (state.joint_slots.size() >= limits::joints) {
    throw DefinitionError("joint", "is one too many: a world holds " + std::to_string(limits::joints));
  }
  state.joint_slots.push_back({});
  return state.joint_slots.size() - 1;
}

void set_properties(WorldState& state, std::uint32_t index, std::shared_ptr<const JointProperties> properties) {
  state.joint_slots.set(index,
                        {.properties = std::move(properties), .generation = state.joint_slots[index].generation});
}

/// It has a slot, and is in no list yet.
Joint new_joint(WorldState& state, JointTraits traits) {
  auto properties = properties_for(state, std::move(traits));
  const Joint joint = unloaded_joint(take_slot(state), properties->traits);
  set_properties(state, joint.index, std::move(properties));
  wake_ends(state, joint);
  return joint;
}

}  // namespace

JointId joint_id(const WorldState& state, std::uint32_t index) {
  return JointId{std::uint64_t{index} << 32 | state.joint_slots[index].generation};
}

std::shared_ptr<const JointProperties> properties_for(const WorldState& state, JointTraits traits) {
  const Properties* a = traits.ends[0].body == no_body ? nullptr : &state.properties_of(traits.ends[0].body);
  const Properties& b = state.properties_of(traits.ends[1].body);
  return make_joint_properties(std::move(traits), a, b);
}

JointId insert_joint(WorldState& state, JointTraits traits) {
  const Joint joint = new_joint(state, std::move(traits));
  state.joints.insert(place_in(state.joints, joint), joint);
  note_moorings(state, joint);
  return joint_id(state, joint.index);
}

JointId append_joint(WorldState& state, JointTraits traits) {
  const Joint joint = new_joint(state, std::move(traits));
  state.joints.push_back(joint);
  append_moorings(state, joint);
  return joint_id(state, joint.index);
}

void append_moorings(WorldState& state, const Joint& joint) {
  for (const std::uint32_t body : {joint.a, joint.b}) {
    if (body != no_body && !is_dynamic(state, body)) {
      own_moorings(state).push_back({body, joint.index});
    }
  }
}

void sort_joints(WorldState& state) {
  std::ranges::sort(state.joints, {}, &Joint::order);
  if (state.moorings) {
    std::ranges::sort(own_moorings(state));
  }
}

void change_joint(WorldState& state, std::uint32_t index, JointTraits traits) {
  auto properties = properties_for(state, std::move(traits));
  if (properties->hash != state.joint_slots[index].properties->hash) {
    wake_ends(state, unloaded_joint(index, properties->traits));
    set_properties(state, index, std::move(properties));
  }
}

void erase_joint(WorldState& state, std::uint32_t index) {
  const JointSlot slot = state.joint_slots[index];
  const Joint joint = unloaded_joint(index, slot.properties->traits);
  wake_ends(state, joint);
  state.joints.erase(place_in(state.joints, joint));
  forget_moorings(state, joint);
  state.joint_slots.set(index, {.generation = std::max(slot.generation + 1, 1U), .next_free = state.first_free_joint});
  state.first_free_joint = index;
}

void note_moorings(WorldState& state, const Joint& joint) {
  for (const std::uint32_t body : {joint.a, joint.b}) {
    if (body != no_body && !is_dynamic(state, body)) {
      std::vector<Mooring>& moorings = own_moorings(state);
      const Mooring mooring{body, joint.index};
      moorings.insert(std::ranges::lower_bound(moorings, mooring), mooring);
    }
  }
}

void wake_moored(WorldState& state, std::uint32_t body) {
  for (const Mooring& mooring : moorings_of(state, body)) {
    wake_ends(state, unloaded_joint(mooring.joint, state.joint_slots[mooring.joint].properties->traits));
  }
}

std::vector<std::uint32_t> joints_holding(const WorldState& state, std::uint32_t body) {
  std::vector<std::uint32_t> found;
  if (!is_dynamic(state, body)) {
    std::ranges::transform(moorings_of(state, body), std::back_inserter(found), &Mooring::joint);
    return found;
  }
  const auto& island = state.slots[body].island;
  for (const Joint& joint : island ? island->joints : state.joints) {
    if (joint.holds(body)) {
      found.push_back(joint.index);
    }
  }
  std::ranges::sort(found);
  return found;
}

void refit_joints(WorldState& state, std::span<const std::uint32_t> indices) {
  for (const std::uint32_t index : indices) {
    try {
      set_properties(state, index, properties_for(state, state.joint_slots[index].properties->traits));
    } catch (const DefinitionError&) {
      erase_joint(state, index);
      continue;
    }
    Joint fresh = unloaded_joint(index, state.joint_slots[index].properties->traits);
    Joint& joint = *place_in(state.joints, fresh);
    fresh.angle = joint.angle;
    fresh.steering = joint.steering;
    joint = fresh;
    forget_moorings(state, joint);
    note_moorings(state, joint);
  }
}

const Joint& joint_at(const WorldState& state, std::uint32_t index) {
  const Joint joint = unloaded_joint(index, state.joint_slots[index].properties->traits);
  const auto& island = state.slots[is_dynamic(state, joint.b) ? joint.b : joint.a].island;
  return *place_in(island ? island->joints : state.joints, joint);
}

bool are_joined(const WorldState& state, PairKey pair) {
  return std::ranges::any_of(std::ranges::equal_range(state.joints, pair, {}, &Joint::key), [&](const Joint& joint) {
    return !state.joint_slots[joint.index].properties->traits.collide;
  });
}

}  // namespace pawl
