// Limits and tolerances of particles and their links.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

inline constexpr std::uint32_t particles = 100'000;
inline constexpr std::uint32_t particle_links = 400'000;
inline constexpr std::uint32_t rope_links = 1'000;
inline constexpr Fixed shortest_link = 0.001_fx;
inline constexpr Fixed longest_link = 1'000;
inline constexpr Fixed shortest_figure = 0.1_fx;
inline constexpr Fixed tallest_figure = 100;

}  // namespace pawl::limits

namespace pawl::tuning {

/// Substeps a second, at least. A link gives by gravity over the square of this, 0.01 mm, for each particle that
/// hangs on it, so small steps do more for the same work than further passes.
inline constexpr std::uint32_t particle_substep_rate = 960;
/// Passes that bring new links to their lengths before anything moves, so that the error does not become a speed.
inline constexpr int particle_settling_passes = 256;

/// Surfaces this near a particle's expected path are watched, in case its links pull it aside.
inline constexpr Fixed particle_margin = 0.02_fx;
/// An overlap of this share of the radius is left alone, so that nothing trembles.
inline constexpr Fixed particle_slop_in_radii = 0.05_fx;
/// Deeper ones are undone at this speed, which the particle keeps.
inline constexpr Fixed particle_push_out_speed = 0.5_fx;
/// For one particle or link: enough for a corner, with one to spare.
inline constexpr std::size_t most_particle_planes = 4;
/// Within this share of a link from its end, the particle there meets the surface instead.
inline constexpr Fixed link_end_share = 0.02_fx;
/// Beside a pinned or heavy end, a contact moves the other end by at most this many times its depth.
inline constexpr Fixed most_link_leverage = 4;

/// A rope that swings slower than this is within a few millimetres of where it would end.
inline constexpr Fixed particle_still_speed = 0.005_fx;
/// Halvings that find the curve of a slack rope to the last bit.
inline constexpr int rope_bisections = 35;
/// A cord is drawn in steps of this length, so that a viewer needs few shapes for it.
inline constexpr Fixed drawn_cord_step = 0.01_fx;

}  // namespace pawl::tuning
