// How far a platform may move before it would squeeze bodies against something that does not give way.
//
// Contacts are springs, and nothing stops a kinematic body, so the solver alone would let a crusher sink into its
// victim and then shoot it out. This looks a step ahead instead. It follows the push from the platform through the
// bodies in its way. Where that chain ends on a static or kinematic body, the platform may close the gaps and squeeze
// a little more. Bodies that can slip or tip out of the way do so. If the squeeze is still there a step later, they
// are trapped.
#pragma once

#include <map>
#include <vector>

#include "collision/flat_tree.hpp"
#include "pawl/sim/platform.hpp"

namespace pawl {

/// Of and about a body's centre of mass, in one step.
struct PlatformMove {
  Vector3 travel{};
  Vector3 turn{};

  [[nodiscard]] bool is_none() const { return travel == Vector3{} && turn == Vector3{}; }
};

struct Squeeze {
  /// Of the move, which the platform may make.
  Fixed share = 1;
  /// By how much that squeezes a square chain, unless the chain gives way.
  Fixed depth{};
  /// In order of body. If there are any, the share is 0.
  std::vector<CrushEvent> trapped{};
  /// The bodies that the move presses towards something that does not give way, trapped or not. Each has the overlap
  /// of its deepest chain.
  std::map<BodyId, Fixed> pinched{};
};

/// What the last step's search found for a platform.
struct LastSqueeze {
  Fixed depth{};
  bool blocked = false;
};

/// Valid while no body moves.
class SqueezeFinder {
 public:
  explicit SqueezeFinder(const World& world);

  [[nodiscard]] Squeeze find(BodyId platform, const PlatformMove& move, const LastSqueeze& last) const;
  /// The indices of at least the bodies that meet a region, in order.
  [[nodiscard]] std::vector<std::uint32_t> near(const Bounds& region) const;

 private:
  const World& world_;
  std::vector<std::uint32_t> awake_;
  FlatTree awake_tree_;
};

/// The awake kinematic bodies that have sunk into a dynamic one, in order. No others can have trapped anything.
std::vector<BodyId> pressing_kinematic_bodies(const World& world);

}  // namespace pawl
