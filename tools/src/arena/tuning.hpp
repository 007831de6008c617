// The numbers of the arena's rules, in metres, kilograms, seconds and radians. A change raises the rules version.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/vector.hpp"

namespace pawl::arena {

inline constexpr std::uint32_t rules_version = 4;

// Bodies. Heights are above the feet.

inline constexpr Fixed fighter_height = 1.8_fx;
inline constexpr Fixed fighter_radius = 0.3_fx;
inline constexpr Vector3 fighter_size{2 * fighter_radius, fighter_height, 2 * fighter_radius};
inline constexpr Fixed fighter_mass = 80;
/// Shots start here. The viewer aims from the same point: 8/9 of the way up what it follows.
inline constexpr Fixed eye_height = 1.6_fx;
inline constexpr Fixed chest_height = 1.15_fx;
/// Water that is any deeper is a puddle.
inline constexpr Fixed sole_height = 0.01_fx;
/// Hit zones: the head is above the neck, and the legs are below the hips.
inline constexpr Fixed neck_height = 1.48_fx;
inline constexpr Fixed hip_height = 0.8_fx;
/// Layer 31 lets a scene's triggers tell fighters from things.
inline constexpr std::uint32_t fighter_layers = 1U | 1U << 31;
inline constexpr std::size_t max_guards = 64;

// Moving.

inline constexpr Fixed walk_speed = 4.2_fx;
inline constexpr Fixed run_speed = 7;
inline constexpr Fixed ground_acceleration = 35;
inline constexpr Fixed air_acceleration = 8;
/// Static ground with less friction is as slippery as ice.
inline constexpr Fixed icy_friction = 0.05_fx;
inline constexpr Fixed ice_acceleration = 4;
inline constexpr Fixed push_force = 1200;
/// Clears 1.3 m.
inline constexpr Fixed jump_speed = 5.1_fx;
inline constexpr Fixed swim_speed = 2.2_fx;
/// A swimmer who looks down more steeply than this dives.
inline constexpr Fixed diving_pitch = 0.7_fx;
inline constexpr Fixed steepest_aim = 1.5_fx;
inline constexpr Fixed step_length = 1.5_fx;
/// Slower feet do not step.
inline constexpr Fixed stepping_speed = 0.3_fx;

// Falling off the level.

/// What falls this fast with no level underneath has fallen off.
inline constexpr Fixed lost_speed = 15;
/// Fallen things are looked for this often and this far under the start, and come back from this height.
inline constexpr Fixed retrieval_pause = 0.25_fx;
inline constexpr Fixed lost_depth = 20;
inline constexpr Fixed return_height = 3;

// Hands and feet.

/// Hands work in a ball of this radius, centred this far in front of the hips.
inline constexpr Fixed reach = 1;
inline constexpr Fixed heaviest_load = 60;
inline constexpr Fixed largest_load_radius = 1.5_fx;
/// A load is held this high, and this far clear of its carrier.
inline constexpr Fixed carry_height = 1.2_fx;
inline constexpr Fixed carry_gap = 0.15_fx;
/// Per second: how fast a load closes on its place, and loses its spin.
inline constexpr Fixed carry_rate = 12;
inline constexpr Fixed carry_acceleration = 120;
/// A load that is held back this far from its place is dropped.
inline constexpr Fixed carry_slack = 2.5_fx;
inline constexpr Fixed throw_speed = 15;
/// Upward speed that is added to a throw, so that a level one carries 8 m before it sinks below the hand.
inline constexpr Fixed throw_lift = 2.6_fx;
inline constexpr Fixed throw_pause = 0.5_fx;
/// A kick gives this speed, unless that would take more than the impulse.
inline constexpr Fixed kick_speed = 9;
inline constexpr Fixed kick_impulse = 400;
/// Of kicks and of the sword's knockback.
inline constexpr Fixed knock_pitch = 0.3_fx;

// Vehicles.

inline constexpr Fixed boarding_range = 2;
/// A vehicle goes this many times as fast as its driver would on foot.
inline constexpr Fixed driving_pace = 1.5_fx;
inline constexpr Fixed steering_lock = 0.45_fx;
/// A vehicle backs towards a direction that is further than this from straight ahead.
inline constexpr Fixed reversing_angle = 2.3_fx;
/// Per second: how fast a driver steps back to the middle of the vehicle.
inline constexpr Fixed footing_rate = 4;

// Life and harm.

inline constexpr Fixed full_life = 100;
/// Weapon damage is divided by armour, so four body hits kill, or five through the best armour.
inline constexpr Fixed no_armour = 1;
inline constexpr Fixed best_armour = 1.25_fx;
/// Of a cut, a bullet or a pellet.
inline constexpr Fixed hit_damage = 25;
inline constexpr Fixed leg_share = 0.5_fx;
inline constexpr std::uint8_t fatal_head_hits = 2;
/// A drop of 3.3 m is safe. Each metre a second beyond that costs this much life.
inline constexpr Fixed safe_landing_speed = 8;
inline constexpr Fixed fall_damage = 12;
/// Above running speed, so that running into a thing is harmless.
inline constexpr Fixed safe_blow_speed = 8;
/// The library's damage is that to a crate: a point for 100 J of a blow, and 100 a second of crushing.
inline constexpr Fixed blow_factor = 4;
inline constexpr Fixed crush_factor = 2;
/// After this long under water, each gasp costs life.
inline constexpr Fixed breath_time = 6;
inline constexpr Fixed gasp_pause = 0.5_fx;
inline constexpr Fixed gasp_damage = 10;
/// For this long, whoever last moved a thing or hurt a fighter is credited with what comes of it.
inline constexpr Fixed credit_time = 6;
inline constexpr std::size_t max_claims = 64;
/// Ragdolls are the costliest things in a match.
inline constexpr std::size_t max_corpses = 4;
inline constexpr Fixed corpse_time = 6;

// Weapons. The guns' own numbers are in weapons.hpp.

/// From the middle of the swordsman to that of the victim, and to either side of straight ahead.
inline constexpr Fixed sword_reach = 2.2_fx;
inline constexpr Fixed sword_arc = pi * 0.33_fx;
inline constexpr Fixed sword_pause = 0.5_fx;
/// The speed given to a fighter or to anything lighter.
inline constexpr Fixed knockback_speed = 6;
/// A lock is taken within the first range and the sword's arc, and kept to the second.
inline constexpr Fixed lock_range = 10;
inline constexpr Fixed lock_keeping_range = 14;
inline constexpr Fixed bullet_speed = 250;
inline constexpr Fixed bullet_mass = 0.05_fx;
inline constexpr Fixed bullet_radius = 0.015_fx;
/// How fast a gun that has climbed comes down again, in radians a second, and how far it can climb.
inline constexpr Fixed climb_recovery = 0.09_fx;
inline constexpr Fixed highest_climb = 0.12_fx;
inline constexpr Fixed grenade_radius = 0.1_fx;
inline constexpr Fixed grenade_mass = 0.6_fx;
inline constexpr Fixed grenade_fuse = 2;
inline constexpr Fixed grenade_blast_radius = 6;
inline constexpr Fixed grenade_damage = 150;
inline constexpr Fixed grenade_push = 11;
inline constexpr std::uint8_t max_grenades = 4;

// Pickups and the weather.

/// From a pickup's place on the floor to a player's feet.
inline constexpr Fixed pickup_reach = 1.1_fx;
inline constexpr Fixed pickup_pause = 15;
inline constexpr Fixed life_in_a_pickup = 50;
inline constexpr std::uint8_t grenades_in_a_pickup = 2;
/// In degrees Celsius.
inline constexpr Fixed frost_temperature = -10;
inline constexpr Fixed thaw_temperature = 20;
/// Shared by all, so that nobody can undo a frost at once.
inline constexpr Fixed weather_pause = 3;

// Noises.

inline constexpr Fixed puddle_loudness = 1;
inline constexpr Fixed door_loudness = 1.2_fx;
inline constexpr Fixed can_loudness = 1.5_fx;
inline constexpr Fixed running_loudness = 1.5_fx;
inline constexpr Fixed sword_loudness = 2;
/// Blasts too.
inline constexpr Fixed gun_loudness = 5;
/// Feet that go faster are running.
inline constexpr Fixed quiet_speed = 5;
/// A door's noise is made by the nearest fighter within this range.
inline constexpr Fixed opening_range = 5;
/// A slower can makes no noise.
inline constexpr Fixed clatter_speed = 1;

// Rounds.

inline constexpr std::int32_t winning_score = 20;
inline constexpr std::int32_t boss_points = 3;
/// Scores stop here, which only a tie that never ends could reach.
inline constexpr std::int32_t highest_score = 1'000'000;
inline constexpr Fixed round_time = 300;
inline constexpr Fixed break_time = 6;
inline constexpr Fixed respawn_time = 3;
inline constexpr Fixed guard_respawn_time = 30;
/// A player comes back at the loneliest of this many spawn points, drawn at random.
inline constexpr int spawn_draws = 3;
/// In a scene with none, they are drawn this far from the origin.
inline constexpr Fixed scatter_radius = 12;
/// One who comes back, or joins a round under way, cannot be hurt for this long, or until they attack.
inline constexpr Fixed shield_time = 2;
inline constexpr std::size_t kills_shown = 4;
inline constexpr Fixed kill_shown_time = 5;

}  // namespace pawl::arena
