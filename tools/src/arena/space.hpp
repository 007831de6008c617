// Questions about where things are, and how long ticks take.
#pragma once

#include "pawl/sim/world.hpp"

namespace pawl::arena {

inline constexpr Vector3 up{0, 1, 0};

constexpr Vector3 level(const Vector3& vector) { return {vector.x, 0, vector.z}; }
Vector3 limited(const Vector3& vector, Fixed longest);
Bounds around(const Vector3& centre, Fixed radius);

/// Of a ball that holds the body however it turns.
Fixed radius_of(const World& world, BodyId body);
/// From the point to the body's own bounding box.
Fixed distance(const World& world, BodyId body, const Vector3& point);
/// Whether any static or kinematic body lies under the point.
bool has_level_below(const World& world, const Vector3& point);

/// Where a player's feet can be put: by the seat's spawn point or else the origin, and clear of other bodies.
Vector3 free_spot(const World& world, std::size_t seat);

Fixed tick_seconds(const World& world);
TickNumber ticks_in(const World& world, Fixed seconds);

}  // namespace pawl::arena
