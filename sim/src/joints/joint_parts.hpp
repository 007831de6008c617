// What a world keeps of a joint.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <utility>

#include "collision/pair_key.hpp"
#include "dynamics/properties.hpp"
#include "pawl/sim/joint.hpp"

namespace pawl {

inline constexpr std::uint32_t no_body = UINT32_MAX;

/// Where a joint holds one body. The pose is in the body's frame, and its x is the joint's axis.
struct JointEnd {
  std::uint32_t body = no_body;
  Pose pose{};

  void fields(Fields& field);
};

/// A definition, tied to its bodies.
struct JointTraits {
  std::string name{};
  JointKind kind = JointKind::ball;
  std::array<JointEnd, 2> ends{};
  /// In a's frame. A slider or wheel moves along its x.
  Quaternion guide{};
  std::optional<JointLimits> limits{};
  std::optional<Motor> motor{};
  std::optional<Spring> spring{};
  std::optional<Fixed> cone{};
  Fixed length{};
  /// The angle that a wheel was told to steer to.
  Fixed steering{};
  std::optional<Scaled> breaking_force{};
  std::optional<Scaled> breaking_torque{};
  bool collide = false;

  void fields(Fields& field);
};

struct MassPair {
  Scaled reduced{};
  /// That over the first body's own mass.
  Fixed first_share{};
};

/// A body that cannot be pushed has a mass of 0.
MassPair pair_masses(Scaled first, Scaled second);

/// A joint removes some freedoms outright, by rigid rows. Those that it leaves may have a limit, a motor and a spring.
inline constexpr std::size_t max_rigid_rows = 6;
inline constexpr std::size_t max_freedoms = 4;

/// Which of a joint's freedoms is which.
namespace freedom {

/// About the axis, or along it for a slider or distance joint.
inline constexpr std::size_t main = 0;
inline constexpr std::size_t suspension = 1;
inline constexpr std::size_t cone = 1;
inline constexpr std::size_t swing_y = 2;
inline constexpr std::size_t swing_z = 3;

}  // namespace freedom

/// Which freedoms have a limit, a motor or a spring.
using UsedFreedoms = std::bitset<max_freedoms>;

/// What every step asks of a joint's traits, in a few bytes.
struct JointDigest {
  UsedFreedoms uses{};
  JointKind kind = JointKind::ball;
  bool collides = false;
  bool breaks = false;
  /// Its motor works to move it.
  bool drives = false;
  Fixed steering{};
};

/// What the solver needs to know of an anchor, for as long as it stays where it is on its body.
struct Lever {
  /// A bound on its length.
  Fixed length{};
  /// A bound on the coefficients that it gives. One that turns within the carrier may come to point any way.
  Fixed leverage{};
  /// It moves within the body's carrier.
  bool swings = false;
};

Lever lever_of(const Vector3& anchor, const Gyroscope& gyroscope, const Vector3& inverse_gyration);

/// The traits and what follows from them and from the bodies. Copies of a world share it.
struct JointProperties {
  JointDigest digest{};
  /// From each body's centre of mass, along its principal axes.
  std::array<Pose, 2> ends{};
  std::array<Lever, 2> levers{};
  MassPair masses{};
  Quaternion guide{};
  JointTraits traits{};
  std::uint64_t hash = 0;

  [[nodiscard]] bool slides() const { return digest.kind == JointKind::slider || digest.kind == JointKind::wheel; }
};

/// `a` is null for the world. Throws DefinitionError.
std::shared_ptr<const JointProperties> make_joint_properties(JointTraits traits, const Properties* a,
                                                             const Properties& b);

/// What changes about a joint from step to step. It is with the awake ones, or in its sleeping island.
struct Joint {
  /// A hinge's or wheel's angle, to within half a turn: it tells how many whole turns there were.
  Fixed angle{};
  Fixed steering{};

  // The rest is a cache in the solver's formats.
  /// The mean impulse of a substep over the reduced mass: on b, and about the centre of `moment_end`.
  Vector3 impulse{};
  Vector3 moment{};
  /// Those of the rigid rows, and then each freedom's limit, motor and spring.
  std::array<std::int32_t, max_rigid_rows + 3 * max_freedoms> impulses{};
  std::array<std::int32_t, max_rigid_rows + max_freedoms> bends{};
  std::uint32_t index = 0;
  /// Body indices.
  std::uint32_t a = no_body;
  std::uint32_t b = no_body;
  std::uint16_t fraction_bits = 0;
  std::uint16_t moment_end = 0;

  [[nodiscard]] PairKey key() const { return pair_of(a, b); }
  [[nodiscard]] std::pair<PairKey, std::uint32_t> order() const { return {key(), index}; }
  [[nodiscard]] bool holds(std::uint32_t body) const { return a == body || b == body; }

  void fields(Fields& field);
};

struct JointSlot {
  /// Null while the slot is free.
  std::shared_ptr<const JointProperties> properties{};
  std::uint32_t generation = 1;
  std::uint32_t next_free = no_body;

  [[nodiscard]] std::uint64_t hash() const;
};

}  // namespace pawl
