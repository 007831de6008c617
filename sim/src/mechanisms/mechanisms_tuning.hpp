// Names that end in `_exponent` are powers of two.
#pragma once

#include <cstddef>
#include <cstdint>

#include "expressions/precise.hpp"

namespace pawl::tuning {

/// A constraint holds to this share of the size of its things, and never more loosely than the second, in the script's
/// units. That forgives 21.2132 for 30 / sqrt(2).
inline constexpr int mechanism_tolerance_exponent = -16;
inline constexpr Precise mechanism_widest_tolerance = Precise::power_of_two(-12);
/// In tolerances. Beside a dead point a posture can be within tolerance and far from a solution, so one that is not
/// exact is taken only when there is no better.
inline constexpr Precise mechanism_exact = Precise::power_of_two(-24);
/// A descent goes on to here, just above rounding. Its square root is the error at a dead point.
inline constexpr Precise mechanism_converged = Precise::power_of_two(-34);
/// At a dead point each round gains only one bit.
inline constexpr int mechanism_rounds = 64;
/// A round that gains less than this share of the squared misfit is at a minimum or a saddle.
inline constexpr int mechanism_stall_exponent = -10;
inline constexpr int mechanism_halvings = 10;
/// In radians. A longer step could leap past the nearest branch.
inline constexpr Precise mechanism_longest_turn = Precise::power_of_two(-1);
/// Rows are scaled up by no more than this, because their rounding is scaled too.
inline constexpr int mechanism_row_gain_exponent = 16;

/// The Jacobian is multiplied by this, so that its square fills Q64.64 and keeps 90 bits.
inline constexpr int mechanism_jacobian_exponent = 26;
/// Of that square: well above its rounding, and well below overflow.
inline constexpr int mechanism_least_pivot_exponent = -30;
inline constexpr int mechanism_most_pivot_exponent = 58;
/// Damping is this times the misfit, which keeps convergence quadratic (Fan and Yuan, 2005).
inline constexpr int mechanism_damping_exponent = -6;
/// With no misfit to go by: small enough to leave alone all but the nearest microradian to a dead point.
inline constexpr int mechanism_relaxing_exponent = -40;
inline constexpr int mechanism_relaxing_rounds = 12;
/// A pull under this share of the motion ends relaxing, and one under this share of the size is not even made.
inline constexpr int mechanism_small_pull_exponent = -20;
inline constexpr int mechanism_no_pull_exponent = -40;
/// A mechanism that allows less than this share of a move has no freedom.
inline constexpr int mechanism_freedom_exponent = -30;

/// What a move costs beside a turn through the same distance, so that nothing turns that could slide, and nothing
/// slides where an unknown could change.
inline constexpr int mechanism_sliding_exponent = -26;
inline constexpr int mechanism_unknown_exponent = -42;

/// Tries to get off a saddle, each by this share of a turn or a size.
inline constexpr int mechanism_nudges = 4;
inline constexpr int mechanism_nudge_exponent = -7;
/// Fresh starts for each group of things, and for all of them at last.
inline constexpr int mechanism_restarts = 24;
inline constexpr int mechanism_last_restarts = 96;

/// The postures from which the next is predicted. A cubic tells two branches apart until they all but meet.
inline constexpr std::size_t mechanism_history = 4;
/// In radians. A tick is cut into parts that turn no thing further than this, and twice this counts as a jump.
inline constexpr Precise mechanism_part_turn = Precise::power_of_two(-3);
inline constexpr int mechanism_parts = 16;
/// In seconds. Postures closer in time would predict mostly rounding.
inline constexpr Precise mechanism_instant = Precise::power_of_two(-20);
/// A branch that has just crossed the present one is within this many of the last moves.
inline constexpr int mechanism_crossing_moves = 8;
/// A move that strays from the line of the last by under this share of its length is on the same branch.
inline constexpr Precise mechanism_swerve = Precise::power_of_two(-2);

/// In metres and radians. A driven body this near to its place is there, and may sleep.
inline constexpr Fixed mechanism_drive_slack = 0.000001_fx;

/// A diagram holds the motion until this many seconds after the last step, sampled this many times.
inline constexpr int mechanism_survey_seconds = 31;
inline constexpr int mechanism_survey_samples = 307;

}  // namespace pawl::tuning

namespace pawl::limits {

inline constexpr std::size_t mechanisms = 64;
inline constexpr std::size_t mechanism_script_bytes = std::size_t{1} << 18;
inline constexpr std::size_t mechanism_name_bytes = 255;
inline constexpr std::size_t mechanism_file_bytes = 4096;
/// Things and unknowns together.
inline constexpr std::size_t mechanism_movers = 256;
inline constexpr std::size_t mechanism_anchors = 32;
inline constexpr std::size_t mechanism_constraints = 4096;
/// On scalars: a function of vectors takes up to a hundred.
inline constexpr std::size_t mechanism_operations = 100'000;
inline constexpr std::size_t mechanism_steps = 4096;
inline constexpr std::size_t mechanism_drives = 256;
/// In the script's units, and in seconds.
inline constexpr int mechanism_coordinate = 1'000'000'000;
inline constexpr int mechanism_seconds = 1'000'000;
/// In metres for each unit.
inline constexpr Fixed mechanism_least_scale = 0.000001_fx;
inline constexpr Fixed mechanism_most_scale = 1000;
inline constexpr std::uint32_t mechanism_picture_side = 2048;
inline constexpr std::size_t mechanism_pixels = std::size_t{1} << 21;

/// Roughly in multiplications: for one tick of one mechanism, and for the survey that frames a diagram.
inline constexpr std::int64_t mechanism_work = 40'000'000;
inline constexpr std::int64_t mechanism_survey_work = 10'000'000;

}  // namespace pawl::limits
