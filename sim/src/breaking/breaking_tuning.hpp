// The limits and constants of breaking, with their reasons. Changing one raises the physics revision.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

inline constexpr Fixed health = 1'000'000'000;
inline constexpr Fixed blast_radius = 1'000;
/// In seconds.
inline constexpr Fixed fuse = 3'600;
inline constexpr Fixed fragment_lifetime = 60;
/// Further explosives that are due wait their turn.
inline constexpr std::size_t blasts_in_a_step = 8;

inline constexpr std::uint32_t fragments_of_a_body = 64;
/// Cutting takes about 25 microseconds a piece. Bodies that break later in a step get fewer fragments, or none.
inline constexpr std::uint32_t new_fragments_in_a_step = 128;
/// The oldest make room.
inline constexpr std::size_t fragments = 512;
inline constexpr std::size_t fragment_corners = 32;
/// In radians a second. Contacts take a step's turn as straight.
inline constexpr Fixed fragment_spin = 30;

}  // namespace pawl::limits

namespace pawl::tuning {

/// A rifle bullet's energy is then worth 20 points, and so is a person's fall of 3 m.
inline constexpr std::int64_t joules_per_health = 100;
/// Hits on one body in one step share its mass if their normals are within 60 degrees.
inline constexpr Fixed shared_hit_cosine = 0.5_fx;
/// Longer than the peak of a landing, and shorter than the time that a load takes to fall asleep.
inline constexpr Fixed overload_seconds = 0.25_fx;
/// A second. A body with the default health lasts that long.
inline constexpr Fixed crush_damage_rate = 100;
/// Sleeping bodies within this distance may lean on a body.
inline constexpr Fixed load_margin = 0.05_fx;

/// A blast's speed grows with the root of its radius, so that it throws things a distance in proportion.
inline constexpr Fixed blast_speed_per_root_radius = 8;
/// A blast pushes as a sheet of this many kilograms a square metre would: cans fly, and full crates slide.
inline constexpr std::int64_t blast_sheet_density = 400;
/// The push acts this share of the way from the centre of mass to the nearest point. More makes things whirl.
inline constexpr Fixed blast_lever_share = 0.25_fx;
/// A dynamic body shelters what it outweighs this many times. Its equals fly with it.
inline constexpr std::int64_t shelter_mass_ratio = 5;
/// Lines of sight start at least this far from any wall, so that they do not graze it.
inline constexpr Fixed blast_clearance = 0.01_fx;
/// A blast breaks out of a wall by the shortest way if that is under 2 to this power clearances: 32 cm.
inline constexpr int blast_escape_bits = 5;
/// Lines of sight end this far inside their target, or a quarter of its thickness: it may have sagged through a mesh.
inline constexpr Fixed blast_sight_depth = 0.005_fx;
/// A covered body is searched at points that span this share of it, which keeps them off the ground.
inline constexpr Fixed blast_sight_span = 0.9_fx;
/// The height of the wave from a blast at the surface, as a share of its radius.
inline constexpr Fixed blast_wave_share = 0.08_fx;

/// A cut passes this share of a piece's size to either side of its middle, at most.
inline constexpr Fixed cut_offset_share = 0.15_fx;
/// A cut faces at least this much along a piece's longest side, so that pieces stay stout.
inline constexpr Fixed cut_lengthwise_share = 0.4_fx;
/// No cut leaves a narrower piece, which might be too thin to be a shape.
inline constexpr Fixed least_cut_width = 0.002_fx;
/// A mesh has no thickness, so its fragments are given this share of their size, and at least this.
inline constexpr Fixed facet_thickness_share = 0.02_fx;
inline constexpr Fixed least_facet_thickness = 0.004_fx;

/// Fragments part at up to this speed, and tumble with their tips at up to the same.
inline constexpr Fixed fragment_scatter_speed = 1.5_fx;
/// They go one by one, from this share of their lifetime on.
inline constexpr Fixed fragment_shortest_life_share = 0.6_fx;
/// Above the speed of a walk, so that treading on a fragment is safe.
inline constexpr Fixed fragment_cutting_speed = 3;
inline constexpr Fixed fragment_friction = 0.6_fx;
/// Enough for a corner of a room and one thing in it.
inline constexpr std::size_t fragment_planes = 4;
inline constexpr int fragment_passes = 4;
/// A plane whose point is no further than this in front of a nearer plane is only a seam in that one.
inline constexpr Fixed fragment_seam = 0.002_fx;
/// Overlaps fade at this rate a second, and no faster than this speed, so that nothing is thrown out of one.
inline constexpr Fixed fragment_push_out_rate = 10;
inline constexpr Fixed fragment_push_out_speed = 0.2_fx;
/// Water brings a fragment to its own velocity at this rate a second.
inline constexpr Fixed fragment_water_drag = 5;
/// Buoyancy is at most this many times the weight, so that foam does not leap out of the water.
inline constexpr Fixed fragment_most_buoyancy = 1.5_fx;

}  // namespace pawl::tuning
