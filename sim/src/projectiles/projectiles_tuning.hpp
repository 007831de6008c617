// Limits and tolerances of projectiles, and of sweeping a small sphere through the world.
#pragma once

#include <cstdint>

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

inline constexpr std::uint32_t projectiles = 1'000'000;
/// The smallest is well above the skin, so that no lift carries a centre through a mesh.
inline constexpr Fixed smallest_sphere = 0.0005_fx;
inline constexpr Fixed largest_sphere = 10;
/// In kilograms; a microgram is below the default mass of the smallest sphere.
inline constexpr std::int64_t spheres_to_a_kilogram = 1'000'000'000;
inline constexpr std::int64_t heaviest_sphere = 1'000'000'000;
/// For a delay or a lifetime. Times the highest tick rate, it fits in a Fixed.
inline constexpr Fixed projectile_seconds = 1'000'000;
inline constexpr Fixed projectile_damage = 1'000'000'000;

}  // namespace pawl::limits

namespace pawl::tuning {

/// A sweep ends this close to a surface. It is far below the skin, or a sliding sphere would catch on seams.
inline constexpr Fixed sweep_touch = 0.0000001_fx;
/// Newton's method needs far fewer advances than this, except at a graze, which is then taken for a hit.
inline constexpr int most_sweep_advances = 32;
/// Seen from a turning body a path is curved. It is cut into chords that stray no further than this.
inline constexpr Fixed sweep_chord_error = 0.001_fx;
inline constexpr int most_sweep_chords = 32;
/// Past this length, testing a path against a tree costs less than trying all that its box holds.
inline constexpr Fixed long_sweep = 4;
/// A body that ends a step this far from where its velocity led was put there, and hits nothing on the way.
inline constexpr Fixed sweep_jump = 0.5_fx;

/// Times the tick rate. Past it, the integrators of first and second order are unstable.
inline constexpr Fixed stiffest_drag = 2;
/// A projectile is kept up to this far off what it has hit.
inline constexpr Fixed projectile_skin = 0.0001_fx;
/// It leaves a hit from this far off at once, to be clear of the next seam.
inline constexpr Fixed projectile_lift = 10 * sweep_touch;
/// Enough for a corner of three walls. After that, a projectile loses the rest of the tick.
inline constexpr int most_projectile_hits = 6;
/// Gates that lead into each other must not keep a projectile for ever.
inline constexpr int most_projectile_gates = 4;
/// It comes out this far inside, or a gate that leads back would take it again at once.
inline constexpr Fixed projectile_gate_depth = 0.001_fx;
/// Slower than this against a surface, in metres a second, a projectile is held by it.
inline constexpr Fixed projectile_held_speed = 0.00001_fx;
/// In a shallow hollow a projectile may rock for ever between the skins of its sides, though never this fast.
inline constexpr Fixed projectile_creep_speed = 0.05_fx;
/// At a low tick rate one slow tick says little: it may have ended beyond a crest.
inline constexpr std::int64_t least_creeping_ticks = 8;
/// One round stops a light projectile. A heavy one that sets a body spinning needs a few.
inline constexpr int most_stopping_rounds = 8;
/// Surfaces within 2.5 degrees of each other form no usable crease.
inline constexpr Fixed projectile_crease_cosine = 0.999_fx;
inline constexpr std::int64_t projectile_density = 1'000;
/// By default, as between two bodies, a hit does harm only with what it has above this speed.
inline constexpr Fixed projectile_safe_speed = 2;

/// A tick cannot follow the bobbing of a draft under this many times what gravity adds to its travel.
inline constexpr Fixed speck_draft_in_falls = 3;
/// Buoyancy is at most this many times the weight, so that foam does not leap out of the water.
inline constexpr Fixed speck_most_lift = 3;
/// Twice the side of the cube that has a sphere's inertia, which gives it the drag of a body.
inline constexpr Fixed speck_drag_length_in_radii = 3.1_fx;

}  // namespace pawl::tuning
