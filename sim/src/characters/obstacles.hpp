// How what stands in a character's way bends its walk and bounds its effort.
#pragma once

#include <span>

#include "characters/walker.hpp"

namespace pawl::walking {

class Obstacles {
 public:
  /// `base` is the velocity of what the character moves on or in. Steps are in its way unless it has ground.
  Obstacles(Walker& walker, std::span<const Surface> surfaces, const Vector3& base);

  /// What is left of a level walk once it glides along the walls and steep slopes that nothing moves.
  [[nodiscard]] Vector3 glide(Vector3 walk) const;
  /// Slows the character's own approach, where the meeting would carry it up a steep slope or hit a loose body harder
  /// than it can push. Returns the change.
  Vector3 brake();
  /// Bounds a change of velocity in a plane, or in space if the normal is zero, by the acceleration and by its push.
  [[nodiscard]] Vector3 bound(Vector3 change, const Vector3& plane, Fixed acceleration) const;
  [[nodiscard]] bool is_pushing() const;

 private:
  [[nodiscard]] bool blocks(const Surface& surface) const;
  [[nodiscard]] bool is_at_hand(const Surface& surface) const;
  [[nodiscard]] Fixed free_speed(const Surface& surface, Fixed gap) const;
  [[nodiscard]] Fixed hardest_push(const Surface& surface) const;

  Walker& walker_;
  std::span<const Surface> surfaces_;
  Vector3 base_;
};

/// The level unit vector into a surface.
Vector3 towards(const Surface& surface);

}  // namespace pawl::walking
