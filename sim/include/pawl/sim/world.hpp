#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "pawl/sim/action.hpp"
#include "pawl/sim/basics.hpp"
#include "pawl/sim/body.hpp"
#include "pawl/sim/execution.hpp"
#include "pawl/sim/query.hpp"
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

struct SensorEvent {
  enum class Kind : std::uint8_t { entered, left };

  Kind kind = Kind::entered;
  /// On leaving, either may be gone.
  BodyId sensor{};
  BodyId body{};

  void fields(Fields& field);
};

/// A named point that is no body: a projectile, a particle or a mechanism's anchor.
struct Marker {
  std::string name{};
  Pose pose{};
  Vector3 velocity{};
  Vector3 angular_velocity{};
  bool awake = true;
};

/// The physical state, as a value. Stepping, copying and hashing cost in proportion to what is awake.
/// A function that is given the id of no body throws InputError; `contains` asks first.
/// Vectors and points are in world axes, and lists are in order of id.
/// Joints, water, characters and the like are state too. Each has its own header, with functions that take the world.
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
  /// Gives a body another type, shape or anything else, and keeps its id: start from `definition(body)`.
  /// Its contacts end, and begin again. Throws DefinitionError, and then changes nothing.
  void redefine(BodyId body, const BodyDef& definition);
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
  [[nodiscard]] std::uint64_t user_id(BodyId body) const;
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
  /// Another body comes once for each direction in which it is touched.
  [[nodiscard]] std::vector<Touch> touches(BodyId body) const;
  /// From the last step. Falling asleep and waking neither end nor begin a contact.
  [[nodiscard]] std::span<const ContactEvent> contact_events() const;
  /// From the last step. A body that crosses a sensor within one step leaves in the next.
  [[nodiscard]] std::span<const SensorEvent> sensor_events() const;
  /// What was in a sensor at the end of the last step.
  [[nodiscard]] std::vector<BodyId> sensed_by(BodyId sensor) const;
  /// The bodies that the last step removed because they left the stated range.
  [[nodiscard]] std::span<const BodyId> lost_bodies() const;

  // Queries give one result for each body, the nearest first and then in order of id. They throw DefinitionError
  // for an unsound shape, a mesh or a height field, and for a start or an end outside the stated range.
  [[nodiscard]] std::optional<Hit> cast_ray(const Vector3& from, const Vector3& travel,
                                            const Filter& filter = {}) const;
  [[nodiscard]] std::vector<Hit> cast_ray_all(const Vector3& from, const Vector3& travel,
                                              const Filter& filter = {}) const;
  /// A shape that starts in touch with a body hits it only by moving further in.
  [[nodiscard]] std::optional<Hit> cast_shape(const Shape& shape, const Pose& from, const Vector3& travel,
                                              const Filter& filter = {}) const;
  /// The bodies within a distance of the shape. At 0, those that overlap it.
  [[nodiscard]] std::vector<Proximity> near_shape(const Shape& shape, const Pose& pose, Fixed within = 0,
                                                  const Filter& filter = {}) const;
  [[nodiscard]] std::vector<Proximity> near_point(const Vector3& point, Fixed within = 0,
                                                  const Filter& filter = {}) const;

  /// Actions of one tick happen in the order given. One whose tick has passed happens before the next step.
  void schedule(const Action& action);
  /// Where players may appear, by their feet.
  void add_spawn(const Vector3& position);
  [[nodiscard]] std::span<const Vector3> spawns() const;

  [[nodiscard]] Hash hash() const;
  [[nodiscard]] Bytes save() const;
  /// Checks everything, and throws InputError.
  static World load(ByteView snapshot);

  [[nodiscard]] std::vector<Marker> markers() const;
  /// Replaces the frame's content with all that can be seen, and the effects of the last step.
  void present(Frame& frame) const;

 private:
  friend struct WorldAccess;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl
