#pragma once

#include <vector>

#include "collision/grid_box.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::walking {

/// World::bodies_in, for all the characters in one phase of a step. That looks up every awake body for each region;
/// this does so once, and then compares packed boxes. Bodies may wake meanwhile, but none may fall asleep or go.
class BodyFinder {
 public:
  explicit BodyFinder(const World& world) : world_(world) {}

  [[nodiscard]] std::vector<BodyId> bodies_in(const Bounds& region);
  void note_move(BodyId body);

 private:
  const World& world_;
  /// In the order of the awake bodies.
  std::vector<GridBox> boxes_;
};

}  // namespace pawl::walking
