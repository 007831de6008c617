#include "world/state.hpp"

#include <algorithm>

#include "dynamics/restraint.hpp"
#include "geometry/describe.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

std::uint64_t word(Fixed value) { return static_cast<std::uint64_t>(value.raw()); }

std::uint64_t hash_of(const Vector3& v) { return hash_words({word(v.x), word(v.y), word(v.z)}); }

}  // namespace

Traits Slot::traits() const {
  Traits whole = properties->traits;
  if (label) {
    whole.name = label->name;
    whole.user_id = label->user_id;
  }
  return whole;
}

std::uint64_t Slot::hash() const {
  const Quaternion& q = rest.rotation;
  return hash_words({properties ? properties->hash : 0, label ? label->hash : 0, island ? island->hash : 0,
                     hash_of(rest.position), word(q.x), word(q.y), word(q.z), word(q.w), generation, next_free,
                     awake ? 1U : 0U});
}

std::uint64_t WorldState::hash() const {
  return hash_words({hash_fields(static_cast<const WorldHeader&>(*this)), slots.hash(), first_free, hash_block(awake),
                     hash_block(contacts), joint_slots.hash(), first_free_joint, hash_block(joints),
                     hash_block(overlaps), schedule.hash(), spawns ? spawns->hash : 0});
}

bool WorldState::contains(BodyId body) const {
  return body.index < slots.size() && slots[body.index].generation == body.generation && slots[body.index].properties;
}

std::size_t WorldState::awake_position(std::uint32_t index) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(awake, index, {}, &AwakeBody::index) - awake.begin());
}

Motion WorldState::motion_of(std::uint32_t index) const {
  const Slot& slot = slots[index];
  return slot.awake ? awake[awake_position(index)].motion : Motion{slot.rest.position, slot.rest.rotation};
}

Fixed WorldState::gravity_margin() const {
  return length_bound(definition.gravity) / (definition.tick_rate * definition.tick_rate);
}

std::uint32_t index_of(const WorldState& state, BodyId body) {
  if (!state.contains(body)) {
    throw InputError("no body has index " + std::to_string(body.index) + " and generation " +
                     std::to_string(body.generation));
  }
  return body.index;
}

Bounds bounds_at(const Properties& properties, const Pose& pose) {
  return bounds_of(properties.geometry->envelope, properties.frame_at(pose.position, pose.rotation));
}

void check_definition(const WorldDef& definition) {
  if (length(definition.gravity) > limits::gravity) {
    throw DefinitionError("gravity", "must be at most " + brief(limits::gravity) + " m/s^2");
  }
  if (definition.tick_rate < 1 || definition.tick_rate > limits::tick_rate) {
    throw DefinitionError("tick_rate", "must be from 1 to " + std::to_string(limits::tick_rate) + ", not " +
                                           std::to_string(definition.tick_rate));
  }
}

void check_position(const Vector3& position) {
  if (!is_in_range(position)) {
    throw DefinitionError("position", "must be within " + brief(limits::position) + " m of the origin on each axis");
  }
}

void limit_speeds(Motion& motion, const Properties& properties) {
  if (properties.is_dynamic()) {
    motion.velocity = without(motion.velocity, properties.traits.lock_position);
    motion.angular_velocity = without(motion.angular_velocity, properties.traits.lock_rotation);
  }
  motion.velocity = limited(motion.velocity, limits::speed);
  if (length_bound(motion.angular_velocity) * properties.reach > limits::speed) {
    motion.angular_velocity = limited(motion.angular_velocity, limits::speed / properties.reach);
  }
}

void add_spawn(WorldState& state, const Vector3& position) {
  check_position(position);
  if (state.spawns.use_count() != 1) {
    state.spawns = std::make_shared<Spawns>(state.spawns ? *state.spawns : Spawns{});
  }
  if (state.spawns->positions.size() >= limits::spawns) {
    throw DefinitionError("spawn", "is one too many: a world holds " + std::to_string(limits::spawns));
  }
  state.spawns->positions.push_back(position);
  state.spawns->hash = hash_words({state.spawns->hash, hash_of(position)});
}

}  // namespace pawl
