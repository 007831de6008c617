// Everything that can change a later tick. What is awake is dense and copied; what rests is shared between copies.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "collision/resting_tree.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/properties.hpp"
#include "joints/joint_parts.hpp"
#include "pawl/sim/world.hpp"
#include "state/shared_table.hpp"
#include "tuning.hpp"
#include "world/schedule.hpp"

namespace pawl {

/// Of and about the centre of mass, in world axes.
struct Motion {
  Vector3 position{};
  Quaternion rotation{};
  Vector3 velocity{};
  Vector3 angular_velocity{};

  [[nodiscard]] Vector3 velocity_at(const Vector3& point) const {
    return velocity + cross(angular_velocity, point - position);
  }

  void fields(Fields& field);
};

struct AwakeBody {
  std::uint32_t index = 0;
  std::uint32_t still_ticks = 0;
  Motion motion{};

  void fields(Fields& field);
};

/// Dynamic bodies that fell asleep together, with the contacts and joints that they will wake up to.
struct SleepingIsland {
  /// All are in order.
  std::vector<std::uint32_t> bodies{};
  std::vector<Contact> contacts{};
  std::vector<Joint> joints{};
  std::uint64_t hash = 0;
};

/// What a body is, wherever it may be.
struct Identity {
  std::shared_ptr<const Properties> properties{};
  std::shared_ptr<const Label> label{};
};

/// The place of one body index. It changes only when the body is added, removed, woken or put to rest.
struct Slot {
  /// Null while the slot is free.
  std::shared_ptr<const Properties> properties{};
  /// Null unless it has a name or a user id.
  std::shared_ptr<const Label> label{};
  /// Set while a dynamic body sleeps.
  std::shared_ptr<const SleepingIsland> island{};
  /// Of the centre of mass, while the body rests.
  Pose rest{};
  std::uint32_t generation = 1;
  std::uint32_t next_free = no_body;
  bool awake = false;

  [[nodiscard]] const std::string& name() const { return label ? label->name : properties->traits.name; }
  /// With the label's part.
  [[nodiscard]] Traits traits() const;
  [[nodiscard]] std::uint64_t hash() const;
};

/// What a force or torque will add to a body's velocity, and to its spin along its own axes, over the next step.
struct Push {
  std::uint32_t index = 0;
  Vector3 velocity{};
  Vector3 spin{};

  void fields(Fields& field);
};

struct Overlap {
  BodyId sensor{};
  BodyId body{};

  void fields(Fields& field);

  friend constexpr auto operator<=>(const Overlap&, const Overlap&) = default;
};

/// A joint that a static or kinematic body holds.
struct Mooring {
  std::uint32_t body = 0;
  std::uint32_t joint = 0;

  friend constexpr auto operator<=>(Mooring, Mooring) = default;
};

struct Spawns {
  std::vector<Vector3> positions{};
  std::uint64_t hash = 0;
};

/// The state that is small enough to be saved and hashed field by field.
struct WorldHeader {
  WorldDef definition{};
  TickNumber tick = 0;
  Random random{};
  std::vector<Push> pushes{};
  std::vector<ContactEvent> events{};
  /// Contacts that a removal ended between steps. The next step reports them.
  std::vector<ContactEvent> partings{};
  std::vector<SensorEvent> sensor_events{};
  std::vector<BodyId> lost{};
  std::vector<BrokenJoint> broken_joints{};

  void fields(Fields& field);
};

struct WorldState : WorldHeader {
  SharedTable<Slot> slots;
  std::uint32_t first_free = no_body;
  /// In order of index, and of key. Every contact here has an awake dynamic body, and no sleeping one.
  std::vector<AwakeBody> awake;
  std::vector<Contact> contacts;
  SharedTable<JointSlot> joint_slots;
  std::uint32_t first_free_joint = no_body;
  /// Those of awake dynamic bodies, in order.
  std::vector<Joint> joints;
  /// In order, as of the last step: either body may be gone since.
  std::vector<Overlap> overlaps;
  Schedule schedule;
  std::shared_ptr<Spawns> spawns;
  /// These follow from the slots, so they are neither saved nor hashed. The moorings are in order.
  RestingTree resting;
  std::shared_ptr<std::vector<Mooring>> moorings;

  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] bool contains(BodyId body) const;
  [[nodiscard]] BodyId id_of(std::uint32_t index) const { return {index, slots[index].generation}; }
  [[nodiscard]] const Properties& properties_of(std::uint32_t index) const { return *slots[index].properties; }
  [[nodiscard]] Motion motion_of(std::uint32_t index) const;
  /// The body must be awake.
  [[nodiscard]] std::size_t awake_position(std::uint32_t index) const;

  [[nodiscard]] Fixed seconds_per_step() const { return Fixed(1) / definition.tick_rate; }
  /// How far gravity moves a body in one step. Every contact margin includes it.
  [[nodiscard]] Fixed gravity_margin() const;
};

/// Throws InputError for the id of no body.
std::uint32_t index_of(const WorldState& state, BodyId body);

// Both take the pose of the centre of mass.
inline Pose origin_pose(const Properties& properties, const Pose& pose) {
  const Vector3& centre = properties.centre_of_mass;
  return centre == Vector3{} ? pose : Pose{transform(pose, -centre), pose.rotation};
}
Bounds bounds_at(const Properties& properties, const Pose& pose);

inline ContactEvent parting_of(const WorldState& state, const Contact& contact) {
  return {.kind = ContactEvent::Kind::ended, .touch = {state.id_of(contact.first), state.id_of(contact.second)}};
}

inline bool is_in_range(const Vector3& position) { return largest_of(abs(position)) <= limits::position; }

// Both throw DefinitionError.
void check_definition(const WorldDef& definition);
void check_position(const Vector3& position);

/// A clamped velocity may end this far past its limit.
inline constexpr Fixed speed_rounding = 0.001_fx;

/// Brings both velocities into the stated range, and clears what is locked.
void limit_speeds(Motion& motion, const Properties& properties);

void add_spawn(WorldState& state, const Vector3& position);

}  // namespace pawl
