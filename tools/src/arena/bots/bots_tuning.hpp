// How bots play, in metres, seconds and radians. Bots are no part of the rules, so any of this may change.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arena/tuning.hpp"
#include "pawl/sim/senses.hpp"

namespace pawl::arena::bots {

// The chart. Its cells are 1 m square.

/// Bounds the time that charting takes. Beyond the chart, bots feel their way.
inline constexpr std::size_t most_places = 20'000;
/// Of each: moving bodies, points of one path, teleporters and jump pads.
inline constexpr std::size_t most_fixtures = 64;
/// The chart reaches this far beyond everything in the scene but its plain floors, which are boxes this wide.
inline constexpr Fixed chart_margin = 6;
inline constexpr Fixed plain_floor_width = 30;
/// Two floors of one cell that are closer than this are one.
inline constexpr Fixed storey_gap = 0.9_fx;
/// The cosine of 44 degrees: a character slides from 45.
inline constexpr Fixed least_floor_cosine = 0.72_fx;
inline constexpr Fixed highest_step = 0.31_fx;
/// A swimmer climbs out onto this.
inline constexpr Fixed highest_bank = 0.55_fx;
inline constexpr Fixed highest_jump = 1.15_fx;
/// It does no harm.
inline constexpr Fixed highest_drop = 3.1_fx;
/// Floors are probed this finely for steps and gaps: on the steepest slope that is a step's height.
inline constexpr Fixed tread_length = 0.3_fx;
/// The probe is a fighter from the knees up, so that it clears steps and slopes.
inline constexpr Fixed knee_height = 0.45_fx;
/// A place is moved away from a wall to leave this gap, which finds the middle of a narrow doorway.
inline constexpr Fixed wall_gap = 0.15_fx;
/// Nothing can stand between neighbouring places that both have this gap all round. It is less than `knee_height`.
inline constexpr Fixed open_gap = 0.42_fx;
inline constexpr Fixed edge_margin = 0.45_fx;
/// Around what moves or teleports.
inline constexpr Fixed danger_margin = 0.55_fx;
/// A lift, gate or pad is approached from this far outside it, and from this many places.
inline constexpr Fixed approach_length = 2;
inline constexpr std::size_t most_approaches = 3;

// What a way costs beyond its length, in centimetres.

inline constexpr std::int32_t cramped_cost = 70;
inline constexpr std::int32_t jump_cost = 700;
inline constexpr std::int32_t drop_cost = 200;
inline constexpr std::int32_t gate_cost = 300;
inline constexpr std::int32_t ride_cost = 500;
inline constexpr std::int32_t swimming_cost = 300;
inline constexpr std::int32_t shunned_cost = 3'000;
/// A search gives up after this many places. It is drawn towards this many gates.
inline constexpr std::size_t search_budget = 8'000;
inline constexpr std::size_t most_shortcuts = 4;

// Following a course.

inline constexpr Fixed place_radius = 0.6_fx;
inline constexpr Fixed roomy_place_radius = 1.1_fx;
inline constexpr std::size_t places_ahead = 3;
inline constexpr Fixed goal_radius = 0.5_fx;
inline constexpr Fixed astray_distance = 4;
inline constexpr Fixed take_off_distance = 1.7_fx;
/// How long one step of a course may take before its place is shunned, and one that waits for a lift.
inline constexpr Fixed step_patience = 3;
inline constexpr Fixed ride_patience = 25;
inline constexpr std::size_t most_shunned = 12;
inline constexpr int most_setbacks = 3;
/// A lift this near its stop is there.
inline constexpr Fixed stop_tolerance = 0.25_fx;
inline constexpr Fixed farthest_switch = 7;
/// Per second: how fast it closes on a place where it means to stand. Slow enough for a laggy link.
inline constexpr Fixed closing_rate = 3;
inline constexpr Fixed sidestep_time = 0.6_fx;

// Reflexes.

/// Orders change no more often, which keeps inputs cheap to send and to record.
inline constexpr Fixed thought_pause = 0.1_fx;
/// Smaller changes of velocity, and of heading while it travels, are not worth a new input.
inline constexpr Fixed least_velocity_change = 0.6_fx;
inline constexpr Fixed least_turn = 0.3_fx;
/// Over a network a command takes a while to show, and a second grab would undo the first.
inline constexpr Fixed command_pause = 0.6_fx;
/// In radians a second.
inline constexpr Fixed turning_speed = 8;
inline constexpr Fixed steady_angle = 0.1_fx;

// Fighting.

inline constexpr Sight bot_sight{.eye = {0, eye_height, 0}, .range = 35, .dark_range = 10};
/// Each bot draws its own from between these.
inline constexpr Fixed quickest_reaction = 0.3_fx;
inline constexpr Fixed slowest_reaction = 0.5_fx;
inline constexpr Fixed least_aim_error = 0.03_fx;
inline constexpr Fixed most_aim_error = 0.05_fx;
/// The error starts at twice its size, and settles within this time.
inline constexpr Fixed settling_time = 1.5_fx;
/// The ranges that it tries to keep. It draws the shotgun within twice that gun's.
inline constexpr Fixed sword_range = 1.5_fx;
inline constexpr Fixed shotgun_range = 4;
inline constexpr Fixed rifle_range = 14;
inline constexpr Fixed throwing_range = 8;
/// With only a sword, it keeps to its errand until an enemy is this near.
inline constexpr Fixed duel_range = 7;
inline constexpr Fixed strafe_time = 0.9_fx;
/// A course to an enemy is planned again when the enemy is this far from its end.
inline constexpr Fixed pursuit_slack = 3;
/// A fight that lasts this long is going nowhere, and is left for a while.
inline constexpr Fixed longest_fight = 12;
inline constexpr Fixed truce_time = 4;
inline constexpr Fixed grenade_range = 18;
/// At each thought in which it could throw one.
inline constexpr Fixed grenade_chance = 0.06_fx;
inline constexpr Fixed wind_up_time = 0.3_fx;
/// A grenade rolls the rest of the way.
inline constexpr Fixed grenade_flight_share = 0.65_fx;
/// A tank is worth a shot if the enemy is within this share of its blast.
inline constexpr Fixed tank_share = 0.6_fx;
/// At each thought: when a frost or a thaw would help it, and on a whim.
inline constexpr Fixed useful_weather_chance = 0.025_fx;
inline constexpr Fixed idle_weather_chance = 0.0003_fx;

// Errands.

inline constexpr Fixed errand_time = 40;
inline constexpr Fixed mischief_time = 7;
inline constexpr Fixed mischief_radius = 14;
/// Of choosing mischief, in a scene with pickups and in one without.
inline constexpr Fixed mischief_chance = 0.15_fx;
inline constexpr Fixed idle_mischief_chance = 0.6_fx;
inline constexpr int mischief_draws = 8;
/// With no pickups to race for, it stops to watch things fall. That lets them sleep, and keeps recordings small.
inline constexpr Fixed shortest_rest = 2;
inline constexpr Fixed longest_rest = 6;
/// Of throwing a thing rather than kicking it, and of following a noise rather than fetching what it can merely use.
inline constexpr Fixed lifting_chance = 0.7_fx;
inline constexpr Fixed hunting_chance = 0.5_fx;
/// In this share of its lives it makes for the highest of a few places.
inline constexpr Fixed climbing_chance = 0.4_fx;
inline constexpr int summit_draws = 12;
/// How far it will go for a pickup that it needs, and for one that it can merely use.
inline constexpr Fixed need_distance = 120;
inline constexpr Fixed whim_distance = 35;
/// A metre of height is as far as this many on the level.
inline constexpr Fixed climb_weight = 2;
/// A noise is news for this long.
inline constexpr Fixed news_time = 3;

}  // namespace pawl::arena::bots
