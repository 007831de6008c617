// Questions about where things are, and how long ticks take.
#pragma once

#include "pawl/sim/world.hpp"

namespace pawl::arena {

inline constexpr Vector3 up{0, 1, 0};

constexpr Vector3 level(const Vector3& vector) { return {vector.x, 0, vector.z}; }
/// The nearest point that queries and new bodies accept.
Vector3 in_world(Vector3 point);
Vector3 limited(const Vector3& vector, Fixed longest);
Bounds around(const Vector3& centre, Fixed radius);

/// Of a ball about the centre of mass that holds the body however it turns.
Fixed radius_of(const World& world, BodyId body);
/// The dynamic bodies whose surfaces come that close to the point, the nearest first.
std::vector<BodyId> loose_bodies_near(const World& world, const Vector3& point, Fixed range, BodyId except);
/// What a ray between two points meets first, wherever they are.
std::optional<Hit> first_between(const World& world, const Vector3& from, const Vector3& to, BodyId except);
/// Whether nothing but the body itself lies between a point and the body's point `to`.
bool is_exposed(const World& world, const Vector3& from, BodyId except, BodyId body, const Vector3& to);
/// Whether a static or kinematic body is under the point.
bool has_level_below(const World& world, const Vector3& point);
/// Whether it is falling fast, with no level under it.
bool has_fallen_off(const World& world, BodyId body);
/// Puts one loose thing that has fallen off back in play, so that the level never empties.
void retrieve_one(World& world);

/// Any number gives one. It is the origin in a scene that has none.
Vector3 spawn_point(const World& world, std::size_t number);
/// Where a box of this size can stand clear of other bodies, near a point.
Vector3 free_spot(const World& world, const Vector3& point, const Vector3& size);

Fixed tick_seconds(const World& world);
TickNumber ticks_in(const World& world, Fixed seconds);

}  // namespace pawl::arena
