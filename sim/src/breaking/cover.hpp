// What a blast can see.
#pragma once

#include "breaking/surroundings.hpp"

namespace pawl::wrecking {

/// It keeps the world as it was when it was made, so a wall that the blast destroys still shelters.
class Cover {
 public:
  Cover(const World& world, const Vector3& centre, Fixed radius);

  /// Those in range, and perhaps a few more.
  [[nodiscard]] const std::vector<Neighbour>& bodies() const { return around_.all(); }

  /// Whether any part of the body that is in range can be seen.
  [[nodiscard]] bool exposes(const Neighbour& target, const Neighbour::Spot& nearest) const;
  /// For a loose piece of the body `except`. With no mass, no dynamic body shelters the point.
  [[nodiscard]] bool exposes(const Vector3& point, std::optional<Scaled> mass = {}, BodyId except = {}) const;

 private:
  /// The mass is none for a body that cannot be moved.
  struct Target {
    BodyId body{};
    std::optional<Scaled> mass{};
  };

  void find_eye();
  [[nodiscard]] std::vector<Vector3> ways_out_from(const Vector3& point) const;
  [[nodiscard]] bool shelters(const Neighbour& wall, const Target& target) const;
  /// Null if nothing is in the way.
  [[nodiscard]] const Neighbour* wall_before(const Vector3& point, const Target& target) const;

  Surroundings around_;
  Fixed radius_;
  /// Where lines of sight start: the centre, moved clear of any wall that it touches.
  Vector3 eye_;
  /// The bodies that the eye is still at or in, in order. They shelter nothing.
  std::vector<BodyId> pierced_;
};

}  // namespace pawl::wrecking
