// The limits and tolerances of water, with their reasons. Changing one raises the physics revision.
#pragma once

#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

/// Every awake body is compared with every pool.
inline constexpr std::uint32_t pools = 256;
inline constexpr Fixed smallest_pool = 0.01_fx;
/// Ten of the largest static bodies, so that ice needs at most a hundred.
inline constexpr Fixed largest_pool = 40'000;
inline constexpr Fixed least_water_density = 0.01_fx;
inline constexpr Fixed most_water_density = 100'000;
inline constexpr Fixed water_drag = 100;
inline constexpr Fixed water_current = 100;

inline constexpr std::uint32_t waves_of_a_pool = 8;
inline constexpr Fixed shortest_wave = 0.1_fx;
inline constexpr Fixed longest_wave = 10'000;
/// Real waves break at about 14.
inline constexpr Fixed wave_length_in_amplitudes = 10;
/// In a world. One more replaces the weakest.
inline constexpr std::uint32_t rings = 32;
inline constexpr Fixed ring_height = 10;

}  // namespace pawl::limits

namespace pawl::tuning {

/// A pool's side or floor that a piece crosses by less is ignored, so that resting against a wall costs nothing.
inline constexpr Fixed water_edge_slop = 0.00005_fx;
/// Buoyancy is at most this many times a body's weight, which keeps its products within range.
inline constexpr Fixed most_buoyancy = 1'000'000;

/// Per second, for each unit of mass displaced. A floating body displaces its own mass, so at any density its
/// bobbing shrinks at least as e^(-t/2): from 100 m to under 1 mm in 25 s.
inline constexpr Fixed water_linear_drag = 1;
/// That of a cube, face on.
inline constexpr Fixed water_drag_coefficient = 1;
/// The waves that a floating body would make carry its energy off. This is the damping ratio for one that rides high.
inline constexpr Fixed wave_making_ratio = 0.25_fx;

/// A convex piece's waterplane is at most this many times its wet volume over its draft. A cone reaches that.
inline constexpr Fixed waterplane_bound = 3;
/// In steps. Damping an oscillation that is too fast to follow by this times its stiffness just stops its overshoot.
inline constexpr Fixed stiff_water_lag = 4;
/// A draft is known no better than this.
inline constexpr Fixed least_draft = 0.000001_fx;

/// Water carries a body that it lifts by this share of its weight. Any floating island has such a body.
inline constexpr Fixed afloat_share = 0.9_fx;
/// A body that is 2 mm from its place reaches this speed within the wait for sleep, if it bobs once in 12 s or faster.
inline constexpr Fixed still_speed_afloat = 0.0001_fx;
/// One that trembles, at up to this speed, is as still if no point of it has moved this far in this time.
inline constexpr Fixed lull_speed = 0.01_fx;
inline constexpr Fixed lull_shift = 0.001_fx;
inline constexpr Fixed lull_seconds = 4;
/// A body that reaches further than this bobs more slowly, and must be stiller in proportion.
inline constexpr Fixed slow_bobbing_reach = 20;
/// Waves may move a sunken body once their drag is this share of its friction.
inline constexpr Fixed wave_grip_share = 0.5_fx;

/// A ring is this wide, and wider by this many of its heights, so that it is never steeper than about 45 degrees.
inline constexpr Fixed least_ring_width = 1;
inline constexpr Fixed ring_width_in_heights = 4;
inline constexpr Fixed ring_reach_in_widths = 12;
/// Makes the crest as high as was asked for, when the ring has grown to one width.
inline constexpr Fixed ring_amplitude_in_heights = 1.367_fx;
/// Rings must end, even with no gravity.
inline constexpr Fixed least_ring_speed = 0.1_fx;

inline constexpr Fixed splash_speed = 0.5_fx;
/// A wet body must clear the water by this much to have left it, so that a cork does not chatter.
inline constexpr Fixed water_leaving_gap = 0.01_fx;

inline constexpr Fixed ice_thickness = 0.25_fx;
/// With a body's default of 0.6, a pair has 0.077.
inline constexpr Fixed ice_friction = 0.01_fx;
/// New ice holds what is further in than this. A contact undoes a shallower overlap unnoticed.
inline constexpr Fixed ice_grip_depth = 0.001_fx;

}  // namespace pawl::tuning
