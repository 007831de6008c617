// The writer's choices. None is part of the format.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pawl/sim/basics.hpp"

namespace pawl::replay::tuning {

/// A very large world is written more often than once a second.
inline constexpr std::size_t max_pending_bytes = std::size_t{8} << 20;

/// Keyframes that are stored in less than this all stand alone, so that damage to one spares the others.
inline constexpr std::uint64_t least_base_bytes = 8 << 10;
/// A new base is written once the differences from the old one add up to this many times its size. That adds at most
/// a quarter to their cost, and follows a level that changes.
inline constexpr std::uint64_t differences_per_base = 4;

/// A seek re-simulates at most this many ticks.
inline constexpr TickNumber longest_keyframe_interval = 600;
/// The work of a step is estimated this often, so no keyframes are closer together.
inline constexpr TickNumber ticks_per_estimate = 60;

// Work is in microseconds of a desktop processor, fitted to the shipped scenes.

/// Between keyframes. Estimates can be out by half, and a seek must also load its keyframe within 250 ms.
inline constexpr std::uint64_t work_per_keyframe = 80'000;
/// A large state is slow to save and load, so its keyframes are allowed a microsecond for this many bytes of it.
inline constexpr std::size_t snapshot_bytes_per_work = 50;
inline constexpr std::uint64_t work_per_awake_body = 1;
inline constexpr std::uint64_t work_per_touch = 1;
/// Meshes and height fields are collided triangle by triangle.
inline constexpr std::uint64_t work_per_touch_of_triangles = 20;
/// Particles, links and projectiles.
inline constexpr std::size_t other_items_per_work = 4;

}  // namespace pawl::replay::tuning
