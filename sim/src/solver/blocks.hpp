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
#include "numbers/factor.hpp"

namespace pawl {

inline constexpr int coefficient_bits = 26;
inline constexpr std::int32_t coefficient_one = 1 << coefficient_bits;
/// A lever beyond this would need a centre of mass far outside a thin body. Squares of three still fit 64 bits.
inline constexpr std::int32_t largest_coefficient = 16 * coefficient_one;
/// Directions, rotations, and lengths as shares of a range.
inline constexpr int geometry_bits = 30;

/// Fixed, so that the layout never depends on the machine. Narrower kernels take a block in parts.
inline constexpr std::size_t block_lanes = 16;

using Pack = std::array<std::int32_t, block_lanes>;
using Pack3 = std::array<Pack, 3>;
using Pack4 = std::array<Pack, 4>;

struct FactorPack {
  Pack limit;
  Pack power;
  Pack fraction;

  void set(std::size_t lane, const Factor& factor) {
    limit[lane] = factor.limit;
    power[lane] = factor.power;
    fraction[lane] = factor.fraction;
  }
};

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

struct alignas(64) PointRow {
  Row row;
  Pack start_gap;
  Pack gap;
};

struct alignas(64) Rolling {
  Pack resistance;
  std::array<Row, 2> rows;
};

/// Contacts side by side. In a grounded block the first body is static or kinematic, and is never read or written.
/// Spare lanes do nothing, to a spare body at the start of the velocities.
struct alignas(64) Block {
  /// As many as any lane has. Rows that a lane lacks have no mass, which makes them do nothing.
  std::span<PointRow> points;
  /// Null unless some lane resists rolling.
  Rolling* rolling;
  std::uint32_t lane_count;
  bool resists_twisting;
  /// In words from the start of the velocities.
  alignas(64) Pack first_body;
  Pack second_body;
  /// The reduced mass over the first body's mass. The second body takes the rest of an impulse.
  Pack first_share;
  Pack push_out;
  Pack3 normal;
  std::array<Pack3, 2> tangents;
  Pack friction;
  /// The normal impulse above which friction's limit would not fit a lane.
  Pack most_load;
  /// The mean normal impulse of the substeps so far.
  Pack load;
  std::array<Row, 2> slides;
  /// What a turning ground adds to each slide's drift in a substep.
  std::array<Pack, 2> drift_gains;
  Row twist;
};

/// What a block's rows need of one of its bodies. Lengths are Q30 shares of that body's anchor range.
struct DraftEnd {
  /// In words from the start of the frames.
  Pack frame;
  Pack3 into;
  std::array<Pack3, max_points> anchors;
  Pack twisting_lever;
  Pack rolling_lever;
  /// A result: how far the surface lies from the centre at each point, against the normal.
  std::array<Pack, max_points> heights;
};

/// The contacts of a block as they are kept, turned so that the first body is the ground, if there is one.
struct alignas(64) Draft {
  std::array<DraftEnd, 2> ends;
  Pack3 normal;
  Pack point_count;
  /// Each point's share in the middle of the patch.
  std::array<Pack, max_points> weights;
  std::array<Pack, max_points> impulses;
  Pack3 friction;
  Pack3 rolling;
  Pack twist;
};

/// A body's frame is six fours of words: its axes, with its rounding radius after the first; and the limits, powers
/// and fractions of its leverage.
inline constexpr std::size_t frame_words = 24;

/// A body takes eight words: a velocity and a spin, each padded to four.
inline constexpr std::size_t body_words = 8;
inline constexpr std::size_t spin_word = 4;
/// These come first. Blocks that are solved at the same time have different ones.
inline constexpr std::size_t spare_bodies = 8;

constexpr std::int32_t offset_of_body(std::size_t position) {
  return static_cast<std::int32_t>((spare_bodies + position) * body_words);
}

/// Each array has a whole number of blocks' worth of words.
struct BodyArrays {
  std::int32_t* velocities = nullptr;
  /// The velocities before the current substep, and their sum over the substeps so far.
  std::int32_t* previous = nullptr;
  std::int32_t* travels = nullptr;
  std::size_t words = 0;

  [[nodiscard]] BodyArrays packs(std::size_t begin, std::size_t end) const {
    const std::size_t start = begin * block_lanes;
    return {velocities + start, previous + start, travels + start, (end - begin) * block_lanes};
  }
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

  /// Fills in a block whose points, bodies and shares are set, all but for its gaps and drifts.
  void (*make_rows)(Draft& draft, const std::int32_t* frames, Block& block);
  Solve warm_start;
  Solve push;
  Solve relax;
  /// A substep's change of velocity is gravity plus every contact's impulse, so repeating it is the next one's
  /// gravity and warm start together, with no pass over the contacts.
  void (*repeat_change)(const BodyArrays& bodies);
  void (*add_travel)(const BodyArrays& bodies);
};

}  // namespace pawl
