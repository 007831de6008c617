// The limits and tolerances of paths, lights, triggers, teleporters and jump pads.
#pragma once

#include "tuning.hpp"

namespace pawl::limits {

/// Any delay, and the time of one leg of a path. Times the highest tick rate, it fits in a Fixed.
inline constexpr Fixed timed_seconds = 1'000'000;
inline constexpr std::uint32_t path_points = 65'536;
/// In radians a step. A body is steered by the shortest turn, so it must stay under pi.
inline constexpr Fixed path_turn_a_step = 2;
/// Of each: lights, triggers, teleporters and jump pads.
inline constexpr std::uint32_t fixtures = 65'536;
inline constexpr std::uint32_t trigger_actions = 1'024;
inline constexpr Fixed light_brightness = 1'000;
/// A light's range, a switch's reach, and the radius of a gate or pad. Their squares fit in a Fixed.
inline constexpr Fixed fixture_size = 4'000;

}  // namespace pawl::limits

namespace pawl::tuning {

/// A time this close to a whole number of ticks is that number: decimals such as 0.1 are not exact in binary.
inline constexpr Fixed path_tick_rounding = 0.00001_fx;
/// A smaller error in a platform's rotation is rounding, and correcting it would keep the body awake.
inline constexpr Fixed path_turn_rounding = 0.0000001_fx;
/// A platform that was held back or displaced regains its path at up to this many times its top speed.
inline constexpr Fixed path_catch_up = 1.5_fx;

// A chain is a row of bodies from a platform to something that does not give way. Skins are its thinnest body's.
/// A chain is square while its normals are within 25 degrees. Ordinary friction then keeps it from slipping out.
inline constexpr Fixed chain_square_cosine = 0.9_fx;
/// Beyond 80 degrees a contact only guides a body, as a shaft's walls do.
inline constexpr Fixed chain_least_cosine = 0.17_fx;
/// A square chain that is squeezed this far bears hundreds of times its weight, and is trapped.
inline constexpr Fixed chain_jam_in_skins = 1;
/// A slanted one may be a heavy load on its way up a slope, whose sag must not count.
inline constexpr Fixed slanted_chain_jam_in_skins = 10;
/// One that ends on a jointed or locked body may only have struck it, and must overlap by more than a blow leaves.
inline constexpr Fixed held_chain_jam_in_skins = 3;
/// The first squeeze that a square chain is given. It doubles while the chain gives way, as a lever does.
inline constexpr Fixed chain_probe_in_skins = 2;
/// No step squeezes a chain by more. It is as deep as the ground lets a body sink.
inline constexpr Fixed chain_most_squeeze_in_skins = 20;
/// A chain with less play than this is tight. Recycled contacts let bodies stand half a skin apart.
inline constexpr Fixed chain_tight_in_skins = 0.5_fx;
/// Contacts act on a gap that would close in the next substep. Closing only this share of it in a step avoids them.
inline constexpr Fixed chain_gap_share = 0.875_fx;
static_assert(chain_gap_share * (substeps + 1) < substeps);
/// Faces from 1 to 45 degrees apart make a wedge, which multiplies speed. Nearer to parallel, any friction holds.
inline constexpr Fixed wedge_least_sine = 0.017_fx;
inline constexpr Fixed wedge_most_sine = 0.7_fx;
/// A platform slows so that a body slips out of a wedge no faster than overlaps are undone.
inline constexpr Fixed wedge_exit_speed = push_out_speed;
/// A body is searched from in at most this many ways, which bounds the work in a heap.
inline constexpr std::uint32_t chain_visits = 4;

/// Both ends of a line of sight are spared this, so that a lamp or a switch may lie on a wall.
inline constexpr Fixed sight_clearance = 0.02_fx;

/// A plate's load must be over or under its weight for this long, so that a knock or a bounce does not switch it.
inline constexpr Fixed plate_steady_seconds = 0.1_fx;
/// Shares of its weight at which a plate goes down and comes up. A load of exactly that weight must work it.
inline constexpr Fixed plate_down_share = 0.98_fx;
inline constexpr Fixed plate_up_share = 0.9_fx;

/// A body has left the gates where it arrived once it is this far outside them, so that a tremor does not send it back.
inline constexpr Fixed gate_clearance = 0.1_fx;

/// A body is on a jump pad while its lowest point is no higher above it.
inline constexpr Fixed pad_height = 0.05_fx;
/// A body whose velocity is within this share of the launch has been launched already.
inline constexpr Fixed pad_launched_share = 0.25_fx;

}  // namespace pawl::tuning
