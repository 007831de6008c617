// The bodies as projectiles and particles meet them: where the last step left them, and how they came there.
// Times are shares of that step.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collision/piece_pairs.hpp"
#include "projectiles/sphere_sweep.hpp"
#include "world/state.hpp"

namespace pawl::flight {

struct Obstacle {
  BodyId id{};
  const Properties* properties = nullptr;
  /// Of the shape and of the centre of mass, at the end of the step.
  Placement frame{};
  Vector3 centre{};
  /// Over the step. The turn is about the centre, in radians.
  Vector3 travel{};
  Vector3 turn{};
  bool awake = false;

  /// Where a point ends the step if it is fixed to the body from this time on.
  [[nodiscard]] Vector3 carried(const Vector3& point, Fixed time) const;

  /// False for a one-way body that lets this sphere through.
  [[nodiscard]] bool holds(const Nearness& nearness) const;

  /// Visits at least the placed pieces that a sphere meets as it moves.
  template <class Visit>
  void for_each_piece(const Vector3& from, const Vector3& path, Fixed radius, const Visit& visit) const {
    const Geometry& geometry = *properties->geometry;
    for_each_piece_near({geometry, frame}, {.placement = {.origin = from}}, path, radius,
                        [&](std::uint32_t piece) { visit(geometry.piece(piece, frame)); });
  }
};

/// A sphere that moves in a straight line from some time to the end of the step.
struct Path {
  Vector3 from{};
  Vector3 travel{};
  Fixed radius{};
  Fixed time{};
  Filter filter{};
  /// The body that it has just left, and where it left it as of the end of the step. That is known exactly, and
  /// working it out again could put the sphere on the wrong side of a plate.
  BodyId left{};
  Vector3 left_from{};
  /// Pieces that it starts inside do not stop it.
  bool escapes = false;
};

/// The normal and the centre are as of the end of the step, as if the sphere had stuck to the body.
struct Meeting : Nearness {
  Vector3 centre{};
  Obstacle obstacle{};
};

/// Pushing and waking bodies does not change what this sees.
class Obstacles {
 public:
  explicit Obstacles(const World& world);

  /// The first meeting, or null. It is valid until the next sweep.
  Meeting* sweep(const Path& path);

  /// The solid bodies that may come into a region during the step, in order of id.
  void find(const Bounds& region, const Filter& filter, std::vector<Obstacle>& found);

  [[nodiscard]] bool any_awake_in(const Bounds& region, const Filter& filter) const;

  /// Changes when a body comes to rest in the region, or one that rested there is woken, moved, changed or removed.
  std::uint64_t stamp(const Bounds& region);
  /// The same for the whole world.
  [[nodiscard]] std::uint64_t stamp() const { return slots_.hash(); }

 private:
  template <class Region, class Visit>
  void for_each_near(const Region& region, const Filter& filter, const Visit& visit);

  RestingTree resting_;
  SharedTable<Slot> slots_;
  std::vector<Obstacle> awake_;
  FlatTree awake_tree_;
  std::vector<std::uint32_t> nearby_;
  Meeting first_;
};

constexpr Bounds bounds_around(const Vector3& centre, Fixed radius) { return grown({centre, centre}, radius); }

}  // namespace pawl::flight
