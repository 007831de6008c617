// What one tick does to a group of particles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "particles/planes.hpp"
#include "projectiles/wading.hpp"

namespace pawl::verlet {

/// Where a pin is now. Its body must exist.
Vector3 place_of(const World& world, const Pin& pin);

class Stepper {
 public:
  Stepper(const World& world, flight::Obstacles& obstacles);

  /// There is one mover for each node.
  void advance(const Group& group, std::span<Mover> movers);

 private:
  struct Point {
    Vector3 position{};
    Vector3 previous{};
    /// What drag leaves of its motion in a substep.
    Fixed kept{};
    /// What its weight adds to that motion, less its buoyancy.
    Vector3 fall{};
  };

  /// Returns whether any pin has jumped.
  bool follow_jumps(const Group& group, std::span<Mover> movers) const;
  void begin(const Group& group, std::span<const Mover> movers, bool unsettled);
  void drift(const Group& group, std::uint32_t substep);
  void keep_lengths(const Group& group);
  void press(Plane& plane);
  void hold_back(const Node& node, const Vector3& from, Mover& mover);
  void finish(const Group& group, std::span<Mover> movers);

  const World& world_;
  flight::Obstacles& obstacles_;
  flight::Waters waters_;
  PlaneFinder finder_;
  std::uint32_t tick_rate_;
  std::uint32_t substeps_;
  /// Substeps a second, and the way that gravity adds and that the top speed allows in one.
  std::uint32_t rate_;
  Vector3 fall_;
  Fixed longest_stride_;
  std::vector<Course> courses_;
  std::vector<Point> points_;
  std::vector<Plane> planes_;
};

}  // namespace pawl::verlet
