// The limits and tolerances of joints. Changing one raises the physics revision.
#pragma once

#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

inline constexpr std::uint32_t joints = 1'000'000;
/// From a moving body to its anchor, and for a joint's length or travel.
inline constexpr Fixed joint_reach = 4'000;
inline constexpr Fixed motor_speed = 10'000;
inline constexpr std::int64_t joint_force = 1'000'000'000'000'000'000;

}  // namespace pawl::limits

namespace pawl::tuning {

/// An anchor this near an axis of symmetry lies on it, and is only off by rounding.
inline constexpr Fixed on_axis = 0.00000001_fx;

/// In radians per substep: 90 Hz at 60 ticks a second. From about 1.3, a light body that carries a heavy one flutters.
inline constexpr Fixed joint_frequency = 1.178_fx;
inline constexpr Fixed joint_damping_ratio = 3;
/// A jointed body's spin is held to this many radians per substep, within which the lanes turn it truly.
inline constexpr Fixed fastest_jointed_turn = 0.75_fx;
/// The share of a row's bend that is allowed for. It is a substep old, and all of it would feed a fast whirl.
inline constexpr Fixed bend_foresight = 0.8_fx;
/// An island with joints holds at least 2 to this power, in metres a second. A quarter of that bounds an error over a
/// substep's length, so a joint that was torn open closes at about 2.5 m/s.
inline constexpr int least_joint_range_bits = 6;
/// A motor may ask for a speed that it will never reach, and must not cost its island's precision for that.
inline constexpr Fixed foreseen_motor_speed = 64;
/// The least room that a joint's ends have to move against each other within a step.
inline constexpr Fixed least_joint_span = 0.25_fx;
/// A body is symmetric about an axis if its other two moments differ by less than this share of that axis's own.
inline constexpr Fixed symmetry = 0.02_fx;
/// Twist has no meaning once a ball's two axes are opposed.
inline constexpr Fixed least_twist_gearing = 0.05_fx;
/// A spring keeps its energy up to this square of its radians per substep. A stiffer one is damped, to be stable.
inline constexpr Fixed lossless_spring = 0.25_fx;

/// By default, a chassis that stood on one wheel would sag by this.
inline constexpr Fixed wheel_sag = 0.09_fx;
/// The default damping ratio of a chassis on four wheels.
inline constexpr Fixed wheel_damping_ratio = 0.5_fx;
inline constexpr Fixed wheel_travel = 0.25_fx;
/// In radians a second.
inline constexpr Fixed steering_speed = 3;

}  // namespace pawl::tuning
