// What guards and bots share: spotting an enemy, turning, and feeling a way round things.
#pragma once

#include <cstdint>
#include <optional>

#include "arena/battle.hpp"
#include "pawl/sim/senses.hpp"

namespace pawl::arena {

/// A living fighter, and all that is around it.
struct Situation {
  const World& world;
  const Battle& battle;
  const Fighter& self;
  Vector3 feet{};
};

/// Whether there is room for queries around the point.
bool is_well_inside_world(const Vector3& point);

struct Sighting {
  FighterId enemy = FighterId::nobody;
  /// Its chest, or its head if that is all that shows.
  Vector3 point{};
};

/// Looks at the enemy who is `watched` and at a few others, who change with `turn`, and gives the nearest that it sees.
std::optional<Sighting> spot_enemy(const Situation& now, const Sight& sight, FighterId watched, std::uint64_t turn);

/// The larger of the differences in heading and in pitch.
Fixed angle_between(const Aim& one, const Aim& other);
Aim turned_towards(const Aim& from, const Aim& to, Fixed most);

bool is_swimming(const Situation& now);
/// A moving body that is named as one, or a thin, tall one that has a path.
bool is_door(const World& world, BodyId body);
/// Whether the first steps along a level vector are free of walls, heavy things, drops, deep water and crushers.
bool is_open(const Situation& now, const Vector3& way);
/// The open direction that is nearest to the way, as a unit vector, or 0. `side` is 0 until it has had to swerve, and
/// then keeps it swerving to the same hand, so that it follows a wall to its end.
Vector3 way_round(const Situation& now, const Vector3& way, std::int8_t& side);
/// Whether the fighter is making little of the velocity that it wants.
bool is_held_up(const Situation& now, const Vector3& wanted);

}  // namespace pawl::arena
