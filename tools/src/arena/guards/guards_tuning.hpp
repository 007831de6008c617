// How guards behave, in metres, seconds and radians. A change raises the rules version.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arena/tuning.hpp"
#include "pawl/sim/senses.hpp"

namespace pawl::arena::guarding {

/// The library's own: 160 degrees, 20 m in the light and 5 m in the dark.
inline constexpr Sight guard_sight{.eye = {0, eye_height, 0}};
/// Guards take turns to look and to choose their way, so that few rays fall on any one tick.
inline constexpr Fixed thinking_pause = 0.1_fx;
/// One look casts rays at no more enemies than this, beside the one that is being watched.
inline constexpr std::size_t enemies_in_a_look = 3;
/// The enemy who is being watched counts as this much nearer.
inline constexpr Fixed loyalty = 0.6_fx;

inline constexpr Fixed patrol_speed = 2;
inline constexpr Fixed inspecting_speed = 3.5_fx;
/// A running player gets away.
inline constexpr Fixed chasing_speed = 5.5_fx;
/// In radians a second.
inline constexpr Fixed calm_turning_speed = 3;
inline constexpr Fixed alert_turning_speed = 6;

inline constexpr Fixed way_point_pause = 1;
/// A guard whose route is one point makes a quarter turn this often.
inline constexpr Fixed sentry_pause = 4;
/// One whole turn, at the place of a noise or where an enemy was last seen.
inline constexpr Fixed search_time = 3;
/// What is further above or below its chest is on another storey, and is only faced, for this long.
inline constexpr Fixed storey_height = 3;
inline constexpr Fixed hearkening_time = 1.5_fx;
inline constexpr Fixed heedless_time = 10;
/// After a search that found nothing, a machine's noise from that place is ignored for a while.
inline constexpr Fixed dull_radius = 3;
inline constexpr Fixed dull_time = 30;

/// How near counts as there. A noise may come from inside the thing that made it.
inline constexpr Fixed arrival_radius = 0.5_fx;
inline constexpr Fixed inspection_radius = 1.5_fx;
/// A walk is given up after twice its straight time, and this much more.
inline constexpr Fixed spare_time = 6;
/// A guard who misses this many places in a row is lost, and starts again at its post.
inline constexpr std::uint8_t most_misses = 4;

/// Off its route a guard drops crumbs to return by. When they run out, it turns back.
inline constexpr Fixed crumb_spacing = 1.5_fx;
inline constexpr std::size_t most_crumbs = 64;
/// Coming this near an older crumb cuts out the loop between. It is too near for a wall to stand there.
inline constexpr Fixed crumb_shortcut = 0.75_fx;

inline constexpr Fixed reaction_time = 0.7_fx;
/// It closes to this range, and fires from up to twice as far.
inline constexpr Fixed rifle_distance = 9;
inline constexpr Fixed shotgun_distance = 4;
/// It fires for the first of these in every span of the second.
inline constexpr Fixed burst_time = 0.5_fx;
inline constexpr Fixed burst_cycle = 1.4_fx;
/// The most that a shot is off in each direction, and how far off the gun may be when it fires.
inline constexpr Fixed aim_error = 0.06_fx;
inline constexpr Fixed firing_angle = 0.15_fx;

// Feeling the way, which bots do too.

/// More than a fighter covers between two thoughts and then needs to stop.
inline constexpr Fixed feeler_length = 1.3_fx;
/// Clears what can be stepped on or hopped over.
inline constexpr Fixed feeler_height = 0.9_fx;
/// Within a feeler's length: a steep ramp, and a drop that can be jumped back up.
inline constexpr Fixed highest_rise = 0.95_fx;
inline constexpr Fixed deepest_drop = 1.2_fx;
inline constexpr Fixed wading_depth = 1;
/// A moving thing this far overhead may come down.
inline constexpr Fixed crusher_height = 6;
inline constexpr Fixed thickest_door = 0.6_fx;
/// Lighter things are pushed aside.
inline constexpr Fixed trifling_mass = 30;
inline constexpr Fixed swerve_angle = pi * 0.1667_fx;
inline constexpr int most_swerves = 7;
/// Feet that make less than this share of their speed for this long are stalled.
inline constexpr Fixed stalled_share = 0.25_fx;
inline constexpr Fixed stalled_time = 0.5_fx;
/// Queries refuse what is beyond 1,000 km, so nobody looks about from this close to that.
inline constexpr Fixed edge_of_world = 990'000;

}  // namespace pawl::arena::guarding
