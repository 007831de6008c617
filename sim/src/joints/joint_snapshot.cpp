#include "joints/joint_snapshot.hpp"

#include <algorithm>
#include <ranges>

#include "joints/joint_batch.hpp"
#include "joints/joint_tuning.hpp"
#include "state/columns.hpp"

namespace pawl {
namespace {

void require_sound(bool holds) {
  if (!holds) {
    refuse_snapshot("a joint is unsound");
  }
}

}  // namespace

void SavedJoints::Entry::fields(Fields& field) {
  field("index", index);
  traits.fields(field);
  field("angle", angle);
  field("steering_reached", steering);
}

void SavedJoints::fields(Fields& field) {
  field("generations", generations);
  field("free_slots", free_slots);
  field("entries", entries);
}

SavedJoints save_joints(const WorldState& state, std::vector<Joint>& cache) {
  SavedJoints saved;
  for (std::uint32_t index = 0; index < state.joint_slots.size(); ++index) {
    const JointSlot& slot = state.joint_slots[index];
    saved.generations.push_back(slot.generation);
    if (slot.properties) {
      const Joint& joint = cache.emplace_back(joint_at(state, index));
      saved.entries.push_back({index, slot.properties->traits, joint.angle, joint.steering});
    }
  }
  for (std::uint32_t index = state.first_free_joint; index != no_body; index = state.joint_slots[index].next_free) {
    saved.free_slots.push_back(index);
  }
  return saved;
}

std::vector<Joint> restore_joints(const SavedJoints& saved, const std::vector<Joint>& cache, WorldState& state) {
  require_sound(saved.generations.size() <= limits::joints &&
                saved.entries.size() + saved.free_slots.size() == saved.generations.size() &&
                (cache.empty() || cache.size() == saved.entries.size()));
  std::vector<JointSlot> slots(saved.generations.size(), {.generation = 0});
  const auto claim = [&](std::uint32_t index) -> JointSlot& {
    require_sound(index < slots.size() && slots[index].generation == 0 && saved.generations[index] != 0);
    slots[index].generation = saved.generations[index];
    return slots[index];
  };
  for (const std::uint32_t index : std::views::reverse(saved.free_slots)) {
    claim(index).next_free = std::exchange(state.first_free_joint, index);
  }
  const auto exists = [&](std::uint32_t body) { return body < state.slots.size() && state.slots[body].properties; };
  std::vector<Joint> joints = cache;
  joints.resize(saved.entries.size());
  for (std::size_t position = 0; position < joints.size(); ++position) {
    const SavedJoints::Entry& entry = saved.entries[position];
    Joint& joint = joints[position];
    joint.index = entry.index;
    joint.a = entry.traits.ends[0].body;
    joint.b = entry.traits.ends[1].body;
    joint.angle = entry.angle;
    joint.steering = entry.steering;
    require_sound((joint.a == no_body || exists(joint.a)) && exists(joint.b) && joint.moment_end <= 1 &&
                  joint.fraction_bits < Fixed::fraction_bits);
    claim(entry.index).properties = properties_for(state, entry.traits);
    append_moorings(state, joint);
  }
  sort_joints(state);
  for (JointSlot& slot : slots) {
    state.joint_slots.push_back(std::move(slot));
  }
  std::ranges::sort(joints, {}, &Joint::order);
  return joints;
}

}  // namespace pawl
