// The surfaces that a group may meet in a tick. They are found once, as planes, and the substeps only press on them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "particles/layout.hpp"
#include "projectiles/obstacles.hpp"

namespace pawl::verlet {

/// Holds one point of a link in front of it. For a particle, both ends are the same node.
struct Plane {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  /// How far the point is from a towards b, and how far each end moves when the point moves by 1.
  Fixed share{};
  Fixed lever_a = 1;
  Fixed lever_b{};
  Vector3 normal{};
  /// Somewhere that the point would touch at the start of the tick.
  Vector3 origin{};
  /// Over the tick: how far the plane moves along its normal, and how its surface moves.
  Fixed rise{};
  Vector3 rub{};
  Fixed friction{};
  bool immovable = false;
};

/// Where a node starts the tick, and how far it would go if it were free.
struct Course {
  Vector3 from{};
  Vector3 travel{};
};

class PlaneFinder {
 public:
  PlaneFinder(flight::Obstacles& obstacles, std::uint32_t tick_rate) : obstacles_(obstacles), tick_rate_(tick_rate) {}

  /// Those of static bodies come last, so that they win against a body that presses a particle into them.
  void find(const Group& group, std::span<const Course> courses, std::vector<Plane>& planes);

 private:
  /// As of the end of the step. The fraction orders them: it is 1 for a surface that the course does not meet.
  struct Sighting : flight::Nearness {
    /// Of the sphere, or of the point of the link.
    Vector3 centre{};
    Fixed share{};
    const flight::Obstacle* obstacle = nullptr;
    /// It has no meaning but to break ties.
    std::size_t number = 0;
  };

  /// A plane that was kept, through the point of the body itself.
  struct Surface {
    Vector3 point{};
    Vector3 normal{};

    [[nodiscard]] Fixed height_of(const Vector3& place) const { return dot(place - point, normal); }
  };

  void sight_particle(const Node& node, const Course& course);
  void sight_link(const Course& a, const Course& b, Fixed radius, std::uint32_t mask);
  void note(const Sighting& sighting);
  [[nodiscard]] std::span<const Surface> surfaces_of(std::uint32_t node) const;
  /// Whether a plane of one end keeps the whole link from that point of a body.
  [[nodiscard]] bool shields(std::uint32_t end, std::uint32_t other, const Course& of_other, const Vector3& point,
                             Fixed radius) const;
  void keep_planes(const Group& group, std::span<const Course> courses, const Rod& rod, std::vector<Plane>& planes);
  [[nodiscard]] Plane plane_of(const Sighting& sighting, const Vector3& from, Fixed radius) const;

  flight::Obstacles& obstacles_;
  std::uint32_t tick_rate_;
  std::vector<flight::Obstacle> near_;
  std::vector<Sighting> sightings_;
  std::vector<Surface> surfaces_;
  /// Where each node's surfaces begin.
  std::vector<std::size_t> first_surface_;
};

}  // namespace pawl::verlet
