// The solver's memory, laid out for lanes.
//
// Everything is a velocity, in the fraction bits that its island chose for this step:
// - an impulse is divided by its pair's reduced mass, and so is the change that it makes to their relative velocity;
// - a gap is divided by the substep's length;
// - a spin is along the body's principal axes, each part times that axis's radius of gyration.
// Coefficients are then ratios of order 1, whatever the bodies' sizes and masses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "collision/manifold.hpp"

namespace pawl {

inline constexpr int coefficient_bits = 26;
inline constexpr std::int32_t coefficient_one = 1 << coefficient_bits;

/// Fixed, so that the layout never depends on the machine. Narrower kernels take a block in parts.
inline constexpr std::size_t block_lanes = 16;

using Pack = std::array<std::int32_t, block_lanes>;
using Pack3 = std::array<Pack, 3>;

/// One direction in which an impulse can act. Its linear part is kept by the block.
struct Row {
  /// The rate at which each body's spin opens the row.
  Pack3 second;
  Pack3 first;
  /// The effective mass over the reduced mass.
  Pack mass;
  Pack impulse;
  /// The rate at which the ground's own motion opens the row, and for a slide that of the surfaces too.
  Pack drift;
};

struct PointRow {
  Row row;
  Pack start_gap;
  Pack gap;
};

/// Contacts side by side. In a grounded block the first body is static or kinematic, and is never read or written.
/// Spare lanes are zero, and so point at a spare body at the start of the velocities.
struct alignas(64) Block {
  /// In words from the start of the velocities.
  Pack first_body;
  Pack second_body;
  /// The reduced mass over the first body's mass. The second body takes the rest of an impulse.
  Pack first_share;
  Pack3 normal;
  std::array<Pack3, 2> tangents;
  Pack friction;
  /// The normal impulse above which friction's limit would not fit a lane.
  Pack most_load;
  Pack push_out;
  /// The mean normal impulse of the substeps so far.
  Pack load;
  /// What a turning ground adds to each slide's drift in a substep.
  std::array<Pack, 2> drift_gains;
  std::array<Row, 2> slides;
  Row twist;
  std::array<PointRow, max_points> points;
  /// Set only if `resists_rolling`.
  Pack rolling_resistance;
  std::array<Row, 2> rolls;
  /// Positions among the world's contacts.
  std::array<std::uint32_t, block_lanes> contacts;
  std::uint32_t lane_count;
  /// The most that any lane has. Rows that a lane lacks are zero, which makes them do nothing.
  std::uint32_t point_count;
  bool resists_twisting;
  bool resists_rolling;
};

/// A body takes eight words: a velocity and a spin, each padded to four.
inline constexpr std::size_t body_words = 8;
inline constexpr std::size_t spin_word = 4;

/// Each array has a whole number of blocks' worth of words.
struct BodyArrays {
  std::int32_t* velocities = nullptr;
  /// The velocities before the current substep, and their sum over the substeps so far.
  std::int32_t* previous = nullptr;
  std::int32_t* travels = nullptr;
  std::size_t words = 0;
};

/// A spring that is stable at any stiffness, in the form given by Erin Catto in "Solver2D" (2024).
struct Softness {
  /// The share of an overlap that a substep tries to undo.
  std::int32_t bias = 0;
  /// The share of the rigid impulse that it applies.
  std::int32_t firmness = 0;
};

enum class Pass : std::uint8_t {
  /// Applies the last step's impulses.
  warm_start,
  /// Normal impulses, with springs that undo overlaps.
  push,
  /// Measures the gaps, takes back the velocity that the springs added, and applies friction.
  relax,
  /// Like relax, but a negative gap is a speed to part at.
  bounce,
};

struct Batch {
  std::span<Block> blocks{};
  bool grounded = false;
  Softness softness{};
};

/// Every kernel gives the same bits. Only the scalar one may be given lanes that share a body.
struct ContactKernel {
  using Solve = void (*)(const Batch& batch, const BodyArrays& bodies);

  Solve warm_start;
  Solve push;
  Solve relax;
  /// A substep's change of velocity is gravity plus every contact's impulse, so repeating it is the next one's
  /// gravity and warm start together, with no pass over the contacts.
  void (*repeat_change)(const BodyArrays& bodies);
  void (*add_travel)(const BodyArrays& bodies);
};

}  // namespace pawl
