// The limits and tolerances of characters, with their reasons. Changing one raises the physics revision.
#pragma once

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

/// The tolerances below are fixed lengths, which suit nothing smaller or much larger.
inline constexpr Fixed character_least_radius = 0.1_fx;
inline constexpr Fixed character_radius = 2;
inline constexpr Fixed character_height = 10;
inline constexpr Fixed character_least_mass = 1;
inline constexpr Fixed character_mass = 100'000;
inline constexpr Fixed character_slope_degrees = 80;
inline constexpr Fixed character_force = 10'000'000;
inline constexpr Fixed character_acceleration = 1'000;
inline constexpr Fixed character_speed = 100;

}  // namespace pawl::limits

namespace pawl::tuning {

/// What is this near is touched. It spans the sag and tremor of soft contacts.
inline constexpr Fixed character_touch = 0.01_fx;
/// A character this near its ground is not set down any further.
inline constexpr Fixed character_snug = 0.0005_fx;
/// Overlaps and lips this small stop no probe, so that it can slide along a wall that the character leans on.
inline constexpr Fixed character_graze = 0.001_fx;
/// A normal within 1.8 degrees of a face's is that face's, and any other is an edge's.
inline constexpr Fixed character_face_cosine = 0.9995_fx;
/// A normal with less than this along an axis is square to it: a wall, or a floor or ceiling.
inline constexpr Fixed character_square_sine = 0.05_fx;
/// A slope of exactly the limit can be stood on, whichever way its normal rounds.
inline constexpr Fixed character_slope_slack = 0.001_fx;
/// The same for a step, which may also have sagged or be tilting.
inline constexpr Fixed character_step_slack = 0.01_fx;
/// The radius of the ball that tries a step, as a share of the character's. A narrower tread is part of a wall.
inline constexpr Fixed character_foot_share = 0.33_fx;
/// It passes this far over a step, so that the solver finds nothing in its way.
inline constexpr Fixed character_step_clearance = 0.005_fx;
/// It looks ahead for this many steps: the last substep already slows what would arrive in the next.
inline constexpr Fixed character_foresight = 1.25_fx;
/// Beyond this distance it leaves what is ahead to the solver.
inline constexpr Fixed character_furthest_sight = 1;

/// Moving off a surface faster than this, it has left it. It could rise no more than 2 mm otherwise.
inline constexpr Fixed character_parting_speed = 0.2_fx;
/// Slower than this it stands, and may fall asleep.
inline constexpr Fixed character_creep_speed = 0.02_fx;
/// Faster than this and than its own walk it was thrown, and flies off a crest instead of following it.
inline constexpr Fixed character_thrown_speed = 10;
/// It is wedged once its fall has stayed under this share of what gravity adds in a step.
inline constexpr Fixed character_wedged_share = 0.125_fx;
/// A fall of about a touch's height is no landing.
inline constexpr Fixed character_least_landing_speed = 0.5_fx;
/// Its speed up a slope falls by this times the sine: a quarter at 30 degrees.
inline constexpr Fixed character_uphill_loss = 0.5_fx;
/// In radians a second: it turns about in a quarter of a second.
inline constexpr Fixed character_turn_speed = 4 * pi;
/// A turn of less than this, in radians, is not worth the contacts that it would renew.
inline constexpr Fixed character_least_turn = 0.00001_fx;
/// Ground that turns more slowly, in radians a second, may be about to sleep, and does not turn it.
inline constexpr Fixed character_least_spin = 0.005_fx;
/// Enough to settle a walk between the walls of any corner that is not acute.
inline constexpr int character_glide_rounds = 3;

/// Standing, it takes back its slip at this rate a second, but in no fewer steps than keep that from overshooting.
inline constexpr Fixed character_grip_rate = 10;
inline constexpr Fixed character_grip_steps = 6;
/// Standing, it resists with this share of its push, so that one who walks can move one who stands.
inline constexpr Fixed character_standing_share = 0.5_fx;
/// It loses up to this share of its push on another who gives way, at the bump speed below. Two who are equally strong
/// would otherwise coast for ever.
inline constexpr Fixed character_shoving_loss = 0.25_fx;
/// It meets a loose body with no more impulse than its push gives in this time.
inline constexpr Fixed character_bump_seconds = 0.0167_fx;
/// It meets a load, and speeds it up, no faster than these, so that the default friction keeps a stack together.
inline constexpr Fixed character_bump_speed = 0.25_fx;
inline constexpr Fixed character_push_acceleration = 4.5_fx;
/// A body under this share of its mass is kicked aside, and neither braked for nor stepped on.
inline constexpr Fixed character_light_share = 0.125_fx;
/// Ground is pushed back as if it had at least this share of its mass. Lighter ground would be shot away in one step.
inline constexpr Fixed character_least_ground_share = 0.25_fx;

/// Its density in water, in kilograms a cubic metre, at which it floats with its head out.
inline constexpr Fixed character_density = 850;
/// As shares of its height: how deep it then floats, where it stops wading, and where a fall becomes a swim.
inline constexpr Fixed character_draft = 0.81_fx;
inline constexpr Fixed character_wading_depth = 0.72_fx;
inline constexpr Fixed character_plunge_depth = 0.5_fx;
/// Enough to beat its buoyancy and the water's drag together.
inline constexpr Fixed character_swim_acceleration = 8;
/// Coming up, it closes on its draft at this rate a second, and so does not shoot out of the water.
inline constexpr Fixed character_surfacing_rate = 3;
/// It climbs a bank up to this share of its height above the water: 0.6 m for a person.
inline constexpr Fixed character_bank_share = 0.34_fx;
/// Any faster, and rounding the bank's edge would count as parting from it.
inline constexpr Fixed character_climb_speed = 1.5_fx;
/// Its hold on a bank lasts over this gap, and for a walk within 60 degrees of straight at it.
inline constexpr Fixed character_climb_reach = 0.08_fx;
inline constexpr Fixed character_climb_cosine = 0.5_fx;

}  // namespace pawl::tuning
