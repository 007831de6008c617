#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/body.hpp"
#include "pawl/sim/execution.hpp"
#include "pawl/sim/random.hpp"

namespace pawl {

class Fields;
struct Frame;

struct WorldDef {
  Vector3 gravity{0, -9.81_fx, 0};
  /// Steps per second.
  std::uint32_t tick_rate = 60;
  bool sleep = true;

  void fields(Fields& field);

  friend bool operator==(const WorldDef&, const WorldDef&) = default;
};

/// Two bodies that touch.
struct Touch {
  BodyId first{};
  BodyId second{};
  Vector3 point{};
  /// From the first body towards the second.
  Vector3 normal{};

  void fields(Fields& field);
};

struct ContactEvent {
  enum class Kind : std::uint8_t { began, ended };

  Kind kind = Kind::began;
  /// When a contact has ended, only the bodies are set, and either may be gone.
  Touch touch{};
  /// Along the normal, over the step in which the contact began, in newton seconds.
  Scaled impulse{};

  void fields(Fields& field);
};

/// Something that happens by itself at a set time. It does nothing if its body is gone by then.
struct Action {
  enum class Kind : std::uint8_t { remove, impulse };

  /// Applied before the step that leads on from this tick.
  TickNumber tick = 0;
  Kind kind = Kind::remove;
  BodyId body{};
  ScaledVector3 impulse{};
  /// Where the impulse acts, in the world; by default the centre of mass.
  std::optional<Vector3> point{};

  void fields(Fields& field);
};

/// The physical state, as a value. Stepping, copying and hashing cost in proportion to what is awake.
/// A function that is given the id of no body throws InputError; `contains` asks first.
/// Vectors and points are in world axes, and lists are in order of id.
class World {
 public:
  /// Throws DefinitionError.
  explicit World(const WorldDef& definition = {});
  World(const World& other);
  World(World&& other) noexcept;
  /// Keeps this world's buffers, so a rollback is a few memory copies.
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  void step(const Execution& execution = {});

  [[nodiscard]] const WorldDef& definition() const;
  /// The number of steps taken.
  [[nodiscard]] TickNumber tick() const;
  /// Saved and hashed with the rest.
  Random& random();

  /// Throws DefinitionError.
  BodyId add(const BodyDef& definition);
  /// Wakes what rested on it.
  void remove(BodyId body);
  [[nodiscard]] bool contains(BodyId body) const;
  [[nodiscard]] std::vector<BodyId> bodies() const;
  /// Those whose bounding boxes meet the region.
  [[nodiscard]] std::vector<BodyId> bodies_in(const Bounds& region) const;
  /// The first body of that name. It looks at every body.
  [[nodiscard]] std::optional<BodyId> find(std::string_view name) const;

  /// Valid until the body is removed or the world is assigned to.
  [[nodiscard]] const std::string& name(BodyId body) const;
  [[nodiscard]] const Shape& shape(BodyId body) const;
  [[nodiscard]] BodyType type(BodyId body) const;
  /// 0 unless the body is dynamic.
  [[nodiscard]] Scaled mass(BodyId body) const;
  /// The definition that would add this body as it is now.
  [[nodiscard]] BodyDef definition(BodyId body) const;

  /// Of the body's origin.
  [[nodiscard]] Pose pose(BodyId body) const;
  [[nodiscard]] Vector3 centre_of_mass(BodyId body) const;
  [[nodiscard]] Vector3 velocity(BodyId body) const;
  [[nodiscard]] Vector3 angular_velocity(BodyId body) const;
  [[nodiscard]] bool is_awake(BodyId body) const;

  // These wake the body. Speeds are clamped to the stated range, and a static body takes only a pose.
  void set_pose(BodyId body, const Pose& pose);
  void set_velocity(BodyId body, const Vector3& velocity);
  void set_angular_velocity(BodyId body, const Vector3& angular_velocity);
  void wake(BodyId body);

  // These move only dynamic bodies. With no point they act at the centre of mass. Forces and torques last one step.
  void apply_impulse(BodyId body, const ScaledVector3& impulse, const std::optional<Vector3>& point = {});
  void apply_angular_impulse(BodyId body, const ScaledVector3& impulse);
  void apply_force(BodyId body, const ScaledVector3& force, const std::optional<Vector3>& point = {});
  void apply_torque(BodyId body, const ScaledVector3& torque);

  /// What a dynamic body touched in the last step, asleep or awake. It is the first body of each.
  [[nodiscard]] std::vector<Touch> touches(BodyId body) const;
  /// From the last step. Falling asleep and waking neither end nor begin a contact.
  [[nodiscard]] std::span<const ContactEvent> contact_events() const;
  /// The bodies that the last step removed because they left the stated range.
  [[nodiscard]] std::span<const BodyId> lost_bodies() const;

  /// Actions of one tick happen in the order given. One whose tick has passed happens before the next step.
  void schedule(const Action& action);
  /// Where players may appear, by their feet.
  void add_spawn(const Vector3& position);
  [[nodiscard]] std::span<const Vector3> spawns() const;

  [[nodiscard]] Hash hash() const;
  [[nodiscard]] Bytes save() const;
  /// Checks everything, and throws InputError.
  static World load(ByteView snapshot);

  /// Replaces the frame's content with one item for each body.
  void present(Frame& frame) const;

 private:
  friend struct WorldAccess;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl
