// What a world keeps of a joint.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "collision/pair_cache.hpp"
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
  std::optional<Limits> limits{};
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

/// The traits and what follows from them and from the bodies. Copies of a world share it.
struct JointProperties {
  /// From each body's centre of mass, along its principal axes.
  std::array<Pose, 2> ends{};
  Quaternion guide{};
  MassPair masses{};
  JointTraits traits{};
  std::uint64_t hash = 0;

  [[nodiscard]] bool slides() const { return traits.kind == JointKind::slider || traits.kind == JointKind::wheel; }
};

/// `a` is null for the world. Throws DefinitionError.
std::shared_ptr<const JointProperties> make_joint_properties(JointTraits traits, const Properties* a,
                                                             const Properties& b);

/// A joint removes some freedoms outright, by rigid rows. Those that it leaves may have a limit, a motor and a spring.
inline constexpr std::size_t max_rigid_rows = 6;
inline constexpr std::size_t max_freedoms = 4;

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
