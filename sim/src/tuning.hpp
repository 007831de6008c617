// Every limit and tolerance of the simulation, with its reason. Changing one raises the physics revision.
#pragma once

#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

inline constexpr Fixed position = 1'000'000;
/// For a body's centre, and for its furthest point about that centre.
inline constexpr Fixed speed = 500;
inline constexpr Fixed gravity = 1'000;
inline constexpr std::uint32_t tick_rate = 1'000;

/// A shape's thinnest and longest dimensions.
inline constexpr Fixed thinnest = 0.001_fx;
inline constexpr Fixed smallest_body = 0.01_fx;
inline constexpr Fixed largest_moving_body = 250;
inline constexpr Fixed largest_static_body = 4'000;
inline constexpr std::int64_t bodies_to_a_kilogram = 10'000;
inline constexpr std::int64_t heaviest = 100'000'000'000;
inline constexpr Fixed friction = 10;
inline constexpr Fixed gravity_scale = 100;
inline constexpr Fixed damping = 1'000;

/// In one shape.
inline constexpr std::uint32_t pieces = 65'536;
inline constexpr std::uint32_t triangles = 2'100'000;
inline constexpr std::uint32_t outline_points = 2'048;
inline constexpr std::uint32_t hull_points = 250'000;
/// Hulls are simplified to this many vertices, and faces to this many corners when they are clipped.
inline constexpr std::uint32_t hull_vertices = 1'024;
inline constexpr std::uint32_t face_corners = 32;
/// Between two bodies, each with its own normal.
inline constexpr std::uint32_t contacts_of_a_pair = 16;

inline constexpr std::uint32_t bodies = 1'000'000;
inline constexpr std::uint32_t actions = 1'000'000;
inline constexpr std::uint32_t spawns = 65'536;
inline constexpr std::uint32_t name_bytes = 255;

}  // namespace pawl::limits

namespace pawl::tuning {

/// A body's skin is this share of its thickness, within these bounds. The smaller skin of a pair sets all of the
/// pair's tolerances, so that a die and a crate behave alike.
inline constexpr Fixed skin_per_thickness = 0.01_fx;
inline constexpr Fixed thinnest_skin = 0.0002_fx;
inline constexpr Fixed thickest_skin = 0.01_fx;

/// Contacts exist this many skins before they touch, so that a body nudged during a step meets them.
inline constexpr Fixed margin_in_skins = 2;
/// A manifold is kept until its bodies have moved this far against each other. It must be well inside the margin.
inline constexpr Fixed recycling_in_skins = 0.5_fx;
/// Gaps that differ by less are equal: it keeps choices between features from flickering.
inline constexpr Fixed slop_in_skins = 0.05_fx;

/// Directions within about 6 degrees count as parallel, and give contacts of several points.
inline constexpr Fixed parallel_cosine = 0.995_fx;
/// Of two faces within a quarter of a degree of the normal, that of the ground or the larger piece gives it.
inline constexpr Fixed face_preference = 0.00001_fx;
/// Edges within half a degree have no usable common normal; a face separates them as well.
inline constexpr Fixed parallel_edges_squared_sine = 0.0001_fx;
/// Below this distance the direction between two points is mostly rounding.
inline constexpr Fixed coincident = 0.00001_fx;
/// A manifold whose normal turned further than this starts with no impulses.
inline constexpr Fixed same_contact_cosine = 0.9_fx;

/// A hull's vertices are in one plane if within this share of its size, and these bounds: files keep about six digits.
inline constexpr Fixed flatness_per_size = 0.000004_fx;
inline constexpr Fixed least_flatness = 0.000001_fx;
inline constexpr Fixed most_flatness = 0.0001_fx;
/// Searches on curved shapes stop within this share of the smaller one's size, or after this many rounds.
inline constexpr Fixed search_precision = 0.0000002_fx;
inline constexpr int most_search_rounds = 64;
/// For a contact they stop sooner, with a normal that is good to a fraction of a degree.
inline constexpr Fixed precision_in_slops = 0.02_fx;
/// A pair that overlaps by less than this along its last normal is parted along that, and searched as if apart.
inline constexpr Fixed most_lift_in_slops = 20;
/// A cap lies flat while its rim is level to within this. Sixteen points are then within half a slop of the circle.
inline constexpr Fixed flat_cap_in_slops = 25;
/// Rolling contacts act where they will be after this share of the step. With less than 7/16, rocking gains energy.
inline constexpr Fixed rolling_lead = 0.45_fx;
/// Manifolds of one pair become one contact if their normals are this close. A swept manifold's points lie far
/// apart, which magnifies any difference.
inline constexpr Fixed merging_cosine = 0.9995_fx;
inline constexpr Fixed swept_merging_cosine = 0.99999_fx;
/// An edge no higher than this above the face that a body moves on is a seam, and does not catch it.
inline constexpr Fixed seam_in_skins = 0.5_fx;
/// The same for the edge of a facet that is about level with that face.
inline constexpr Fixed facet_seam_in_skins = 4;
inline constexpr Fixed level_cosine = 0.9_fx;
/// The face beyond a seam must lean at least this much towards the one before it.
inline constexpr Fixed seam_face_cosine = 0.1_fx;
/// The planes by which the seams around one body are judged.
inline constexpr std::uint32_t most_floors = 256;
/// A one-way platform holds what it pushes within 45 degrees of its own up.
inline constexpr Fixed one_way_cosine = 0.7071_fx;

/// The solver takes a step's motion as straight, which holds for turns up to this many radians.
inline constexpr Fixed straight_turn = 0.3_fx;
/// To pass through each other, two bodies must move half of their thicknesses together. They are watched from this
/// share.
inline constexpr Fixed fast_share = 0.125_fx;
/// The same share, of the thickness that a skin stands for.
inline constexpr Fixed fast_in_skins = 12.5_fx;
/// A watched pair is held back if it would overlap by a quarter of the thinner body, or by this if it is more.
inline constexpr Fixed tolerated_overlap = 0.02_fx;
/// A search for the time of a meeting gives up after this many advances, and takes the time reached.
inline constexpr int most_advances = 128;
/// No load presses a body further into the ground than this share of its thickness.
inline constexpr Fixed deepest_crush = 0.2_fx;
/// Holding one body back may put it in another's way.
inline constexpr int sweep_rounds = 4;

/// Stiffness grows with the square of this, and cost only in proportion.
inline constexpr int substep_bits = 3;
inline constexpr int substeps = 1 << substep_bits;
/// A contact spring's frequency, in radians per substep: 60 Hz at 60 ticks a second. Tall stacks ring above about 1.2.
inline constexpr Fixed contact_frequency = 0.7854_fx;
inline constexpr Fixed contact_damping_ratio = 10;
/// Against a body that cannot give way, there is no chain of contacts to ring.
inline constexpr Fixed ground_frequency = 2 * contact_frequency;
inline constexpr Fixed ground_damping_ratio = 5;
/// Overlaps are undone no faster than this, in metres a second.
inline constexpr Fixed push_out_speed = 3;
/// A contact's points are swept again while one changes by more than the push-out speed over 2 to this power.
inline constexpr int settled_impulse_bits = 9;
inline constexpr int most_point_sweeps = 6;
/// Slower impacts do not bounce, so that bodies come to rest.
inline constexpr Fixed bounce_speed = 1;
/// Enough for four points to share a flat landing.
inline constexpr int bounce_iterations = 12;

/// The gyroscopic step is second order in this angle, and is split to stay under it.
inline constexpr Fixed largest_turn = 0.25_fx;
inline constexpr int most_turns = 32;

/// A body is still while no point of it moves faster than this many skins a second.
inline constexpr Fixed still_speed_in_skins = 2;
/// Gravity does not shrink with a body, and so neither does the tremor of a pile.
inline constexpr Fixed least_still_speed = 0.01_fx;
/// A tremor within a step goes nowhere, so the speed that a step ends with may be this many times more.
inline constexpr Fixed still_tremor = 5;
/// With nothing to hold it, only a body that has all but stopped is still.
inline constexpr Fixed still_speed_when_free = 0.00001_fx;
/// Long enough to pass the top of a swing.
inline constexpr Fixed seconds_to_sleep = 0.5_fx;

}  // namespace pawl::tuning
