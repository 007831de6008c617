// Joints between bodies. docs/joints.md says what each kind does with each member.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/action.hpp"

namespace pawl {

enum class JointKind : std::uint8_t { ball, hinge, slider, wheel, weld, distance };

// Positions are those of b relative to a, and 0 at the start: radians about the axis, or metres along it.
// Where a joint turns, forces are torques.

struct JointLimits {
  Fixed low{};
  Fixed high{};

  void fields(Fields& field);
};

/// With a speed of 0 it is a brake, or friction.
struct Motor {
  Fixed speed{};
  Scaled max_force{};

  void fields(Fields& field);
};

/// Its force is -stiffness * (position - rest) - damping * speed.
struct Spring {
  Scaled stiffness{};
  Scaled damping{};
  Fixed rest{};

  void fields(Fields& field);
};

/// Points and directions are in the world, with the bodies where they are now.
struct JointDef {
  std::string name{};
  JointKind kind = JointKind::ball;
  /// With no a, b is joined to the world. One of them must be dynamic.
  BodyId a{};
  BodyId b{};
  Vector3 anchor{};
  /// What a hinge or wheel turns about, a slider moves along, or a ball twists about.
  Vector3 axis{0, 1, 0};
  /// A wheel's limits and spring are those of its suspension, and have defaults that suit the mass of a.
  std::optional<JointLimits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};

  /// How far a ball's axis may lean from the cone's own, which by default is the same.
  std::optional<Fixed> cone{};
  std::optional<Vector3> cone_axis{};
  /// What a wheel is sprung along and steers about; by default a's own y.
  std::optional<Vector3> up{};
  /// A distance joint's end on b; by default its centre of mass.
  std::optional<Vector3> anchor_b{};
  /// The distance at which that joint's position is 0; by default the present one.
  std::optional<Fixed> length{};
  /// It may be shorter than its length. With no limits, motor, spring or this, a distance joint is a rod.
  bool rope = false;

  /// The joint is removed after a step in which it carried more.
  std::optional<Scaled> breaking_force{};
  std::optional<Scaled> breaking_torque{};
  /// Whether the two bodies still collide with each other.
  bool collide = false;
};

struct JointState {
  JointKind kind = JointKind::ball;
  BodyId a{};
  BodyId b{};
  /// Where the anchor on b is now, and the axis on a. A wheel's turns with its steering.
  Vector3 anchor{};
  Vector3 axis{};
  /// A hinge or wheel counts whole turns. A ball gives its twist.
  Fixed position{};
  Fixed speed{};
  /// Of a wheel: how far it has risen, and the angle that it has reached.
  Fixed suspension{};
  Fixed steering{};
  /// What the joint did to b at the anchor, on average over the last step.
  ScaledVector3 force{};
  ScaledVector3 torque{};
};

struct BrokenJoint {
  JointId joint{};
  BodyId a{};
  BodyId b{};
  Vector3 anchor{};

  void fields(Fields& field);
};

/// Throws DefinitionError. A joint goes when either of its bodies does.
JointId add_joint(World& world, const JointDef& definition);
[[nodiscard]] bool contains(const World& world, JointId joint);
/// These two look at every joint.
[[nodiscard]] std::vector<JointId> joints(const World& world);
[[nodiscard]] std::optional<JointId> find_joint(const World& world, std::string_view name);
[[nodiscard]] std::vector<JointId> joints_of(const World& world, BodyId body);
/// The body, and every dynamic body that joints tie to it directly or through other dynamic ones, in order.
[[nodiscard]] std::vector<BodyId> joined_bodies(const World& world, BodyId body);
/// Those that broke in the last step.
[[nodiscard]] std::span<const BrokenJoint> broken_joints(const World& world);

// These throw InputError for the id of no joint.
void remove_joint(World& world, JointId joint);
[[nodiscard]] JointState joint_state(const World& world, JointId joint);
[[nodiscard]] std::optional<Motor> motor_of(const World& world, JointId joint);

// These also throw DefinitionError. A change wakes the bodies.
void set_limits(World& world, JointId joint, const std::optional<JointLimits>& limits);
void set_motor(World& world, JointId joint, const std::optional<Motor>& motor);
void set_spring(World& world, JointId joint, const std::optional<Spring>& spring);
/// Does nothing to a joint with no motor.
void set_motor_speed(World& world, JointId joint, Fixed speed);
/// A wheel turns to this angle about its up, at 3 radians a second.
void set_steering(World& world, JointId joint, Fixed angle);

}  // namespace pawl
