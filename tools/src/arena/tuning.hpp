// Every number of the arena's rules, in metres, kilograms, seconds and radians. A change raises the rules version.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/vector.hpp"

namespace pawl::arena {

inline constexpr std::uint32_t rules_version = 3;

/// A player's body has this name, and then its seat.
inline constexpr const char* player_name = "player";

inline constexpr Fixed player_height = 1.8_fx;
inline constexpr Fixed player_radius = 0.35_fx;
inline constexpr Vector3 player_size{2 * player_radius, player_height, 2 * player_radius};
inline constexpr Fixed player_mass = 80;

inline constexpr Fixed walk_speed = 4.5_fx;
inline constexpr Fixed run_speed = 7.5_fx;
/// Times the player's mass, this is also the hardest steady push.
inline constexpr Fixed ground_acceleration = 30;
inline constexpr Fixed air_acceleration = 8;
/// Clears 1.3 m.
inline constexpr Fixed jump_speed = 5.1_fx;
/// The cosine of the steepest slope that counts as ground.
inline constexpr Fixed ground_cosine = 0.6_fx;
/// What falls this fast with no level underneath has fallen off.
inline constexpr Fixed lost_speed = 15;
/// Fallen things are looked for this often and this far under the start, and come back from this height.
inline constexpr Fixed retrieval_pause = 0.25_fx;
inline constexpr Fixed lost_depth = 20;
inline constexpr Fixed return_height = 3;

/// Hands work in a ball of this radius, centred this far in front of the player.
inline constexpr Fixed reach = 1;
inline constexpr Fixed heaviest_load = 60;
/// A load is held this far above the player's centre, and this far clear of the player.
inline constexpr Fixed carry_height = 0.5_fx;
inline constexpr Fixed carry_gap = 0.15_fx;
/// Per second: how fast a load closes on its place, and loses its spin.
inline constexpr Fixed carry_rate = 12;
inline constexpr Fixed carry_acceleration = 120;
/// A load that is held back this far from its place is dropped.
inline constexpr Fixed carry_slack = 2.5_fx;
inline constexpr Fixed throw_speed = 15;
inline constexpr Fixed steepest_throw = 1.2_fx;

/// A shove gives this speed, unless that would take more than the impulse.
inline constexpr Fixed shove_speed = 6;
inline constexpr Fixed shove_impulse = 400;
inline constexpr Fixed shove_pitch = 0.3_fx;
inline constexpr Fixed shove_pause = 0.4_fx;

inline constexpr Fixed boarding_range = 2;
/// A vehicle goes this many times as fast as its driver would on foot.
inline constexpr Fixed driving_pace = 1.5_fx;
inline constexpr Fixed steering_lock = 0.45_fx;
/// A vehicle backs towards a direction that is further than this from straight ahead.
inline constexpr Fixed reversing_angle = 2.3_fx;

/// A thing that ends up this much lower has been knocked down.
inline constexpr Fixed scoring_drop = 0.5_fx;
/// A thing this fast passes its claim on to what it touches.
inline constexpr Fixed claim_speed = 0.4_fx;
/// How long a claim outlasts the last movement.
inline constexpr Fixed claim_time = 2;
inline constexpr std::size_t max_claims = 256;

}  // namespace pawl::arena
