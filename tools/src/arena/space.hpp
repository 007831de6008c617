// Questions about where things are, and how long ticks take.
#pragma once

#include "pawl/sim/world.hpp"

namespace pawl::arena {

inline constexpr Vector3 up{0, 1, 0};

constexpr Vector3 level(const Vector3& vector) { return {vector.x, 0, vector.z}; }
Vector3 limited(const Vector3& vector, Fixed longest);
Bounds around(const Vector3& centre, Fixed radius);

/// Of a ball about the centre of mass that holds the body however it turns.
Fixed radius_of(const World& world, BodyId body);
/// The dynamic bodies whose surfaces come that close to the point, the nearest first.
std::vector<BodyId> loose_bodies_near(const World& world, const Vector3& point, Fixed range, BodyId except);
/// Whether it is falling fast, with no static or kinematic body under it.
bool has_fallen_off(const World& world, BodyId body);
/// Puts one thing that has fallen off back in play, so that the yard never empties.
void retrieve_one(World& world);

/// Where a box of this size can stand clear of other bodies: by that spawn point, or by the origin if there are none.
Vector3 free_spot(const World& world, std::size_t spawn, const Vector3& size);

Fixed tick_seconds(const World& world);
TickNumber ticks_in(const World& world, Fixed seconds);

}  // namespace pawl::arena
