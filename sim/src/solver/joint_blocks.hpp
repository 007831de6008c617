// The joint solver's memory. blocks.hpp gives the units.
//
// Unlike a contact's, a joint's rows are made again every substep, from where its bodies have got to. They are then
// made orthonormal, with the kinetic energy for a metric. Each has a mass of 1 and disturbs no other, so one sweep
// solves a whole joint exactly, however long its levers are.
//
// Geometry is in Q30: rotations as quaternions, and lengths as shares of a span that each joint picks for the step.
#pragma once

#include "joints/joint_parts.hpp"
#include "solver/blocks.hpp"

namespace pawl {

/// Of the factor that brings a row to unit length.
inline constexpr int stretch_bits = 18;
/// The gap to a limit that is absent, or too far off to matter in this step.
inline constexpr std::int32_t far_gap = 1 << 29;
/// Errors and springs are held to this, so that eight substeps of them fit a lane.
inline constexpr std::int32_t largest_error = 1 << 26;

/// Bodies that the substeps turn, side by side.
///
/// A body's rotation is that of its carrier, times a turn within the carrier. Its spin is along the carrier's axes. The
/// carrier follows the body except about an axis of symmetry, so the inertia stays diagonal in it, while a spinning
/// wheel leaves it at rest: the wheel's contacts, whose rows last the whole step, then stay true.
struct alignas(64) TurningBlock {
  Pack body;
  /// From each part of the spin to half of a substep's angle.
  std::array<FactorPack, 3> half_angle;
  /// 1 where the carrier follows.
  Pack3 follows;
  /// Euler's equations: a part of the spin gains this, times one other part, times the last one's half angle.
  Pack3 gyroscopic;
  /// 1 where that other part is the next one.
  Pack3 takes_next;
  /// The spin by which the body last turned.
  Pack3 last_spin;
  std::uint32_t lane_count;
  bool precesses;
  bool any_carrier_turns;
  bool any_turns_within;
};

struct JointRow {
  Pack3 linear;
  Pack3 first;
  Pack3 second;
  Pack impulse;
  /// What a rigid row's impulse last changed by.
  Pack change;

  /// What the row's own turning added to its error in the last substep. Aiming off by that keeps a swing's energy.
  Pack bend;
  /// For a freedom, only the part that comes of the rigid rows' errors.
  Pack error;
};

/// A direction that a joint leaves free. Its row's impulse is that of its limits.
struct Freedom {
  JointRow row;
  /// The factor that made the row a unit one, and the inverse of that at the start of the step.
  Pack stretch;
  Pack start_length;
  /// These are in the units that the row had at the start.
  Pack travel;
  Pack low_gap;
  Pack high_gap;
  Pack motor_speed;
  Pack motor_most;
  Pack motor_impulse;
  /// The spring's impulse is -(pull + stiffness * travel + damping * the rate without it).
  Pack spring_pull;
  Pack spring_stiffness;
  Pack spring_damping;
  Pack spring_impulse;
};

struct EndPack {
  Pack body;
  Pack3 anchor;
  /// 1 where the anchor moves within the carrier.
  Pack swings;
  Pack4 rotation;
  /// From a moment to the coefficients on the spin, for a linear row. An angular row's are its axis times `turning`.
  std::array<FactorPack, 3> leverage;
  Pack3 turning;
};

/// Joints of one kind side by side. Spare lanes are zero, but for their bodies.
struct alignas(64) JointBlock {
  std::array<EndPack, 2> ends;
  Pack first_share;
  /// From the first centre to the second at the start, and from their travels to the same unit.
  Pack3 offset;
  FactorPack travel;
  /// Linear rows are scaled by this, so that their levers fit.
  Pack linear_scale;
  /// From a gap, and from half an angle, to a row's error.
  FactorPack gap_error;
  FactorPack angle_error;
  Pack4 guide;
  /// The mean change that a substep made to the relative velocity, and to each spin.
  Pack3 load;
  std::array<Pack3, 2> spin_loads;
  std::array<JointRow, max_rigid_rows> rows;
  std::array<Freedom, max_freedoms> freedoms;

  std::uint32_t lane_count;
  std::uint32_t row_count;
  /// Whether any lane has a limit, motor or spring there.
  std::array<bool, max_freedoms> uses;
  bool has_freedoms;
  /// Whether any lane's anchor swings, at each end.
  std::array<bool, 2> swings;
  JointKind kind;

  /// A plain ball joint cares only where its anchors are.
  [[nodiscard]] bool is_plain() const { return kind == JointKind::ball && !has_freedoms; }
};

/// `rotations` is laid out as the velocities are: each body's carrier, and then its turn within that.
struct JointArrays {
  BodyArrays bodies;
  std::int32_t* rotations = nullptr;
  Softness softness{};
};

/// Every kernel gives the same bits. Only the scalar one may be given lanes that share a body.
struct JointKernel {
  using Solve = void (*)(std::span<JointBlock> blocks, const JointArrays& arrays);
  using Turn = void (*)(std::span<TurningBlock> blocks, const JointArrays& arrays);

  Solve make_rows;
  Solve warm_start;
  Solve push;
  /// Makes the rows again first.
  Solve relax;
  Turn precess;
  Turn turn;
  /// What happens between these two is left out of the change that the next substep repeats.
  void (*pause_change)(const BodyArrays& bodies);
  void (*resume_change)(const BodyArrays& bodies);
};

}  // namespace pawl
