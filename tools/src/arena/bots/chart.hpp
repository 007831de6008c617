// A level as a graph of the places where a fighter can stand. It is made once, from the geometry, and never changes.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "arena/battle.hpp"
#include "arena/bots/fixtures.hpp"
#include "arena/bots/terrain.hpp"

namespace pawl::arena::bots {

/// A position in Chart::places.
using PlaceNumber = std::uint32_t;

/// In whole metres.
struct Cell {
  std::int32_t x = 0;
  std::int32_t z = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
};

inline Cell cell_of(const Vector3& point) {
  return {static_cast<std::int32_t>(round(point.x)), static_cast<std::int32_t>(round(point.z))};
}

/// The way through a gate, or from one stop of a lift to another.
struct Passage {
  /// Of the feet.
  Vector3 entry{};
  Vector3 exit{};
  BodyId lift{};
  /// From the lift's origin to the feet of its rider.
  Vector3 deck{};
};

struct Link {
  PlaceNumber to = 0;
  /// In centimetres of walking.
  std::int32_t cost = 0;
  Gait gait = Gait::walk;
  /// For a gate or a ride: a position in Chart::passages.
  std::uint32_t passage = 0;
};

struct Place : Foothold {
  Cell cell{};
  /// It is open, and has floor on all four sides.
  bool roomy = false;
  /// No way leads from it to where players start.
  bool trap = true;
  std::vector<Link> links{};
};

struct Chart {
  std::vector<Place> places{};
  std::map<Cell, std::vector<PlaceNumber>> cells{};
  std::vector<Passage> passages{};
  Fixtures fixtures{};
  /// Roomy, dry and no traps: fit to wander to.
  std::vector<PlaceNumber> haunts{};
};

Chart chart_of(const World& world, const Battle& battle);

}  // namespace pawl::arena::bots
