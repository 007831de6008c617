// A projectile and a body exchange momentum at one point.
#pragma once

#include "projectiles/obstacles.hpp"
#include "projectiles/record.hpp"

namespace pawl::flight {

/// Each function takes the projectile's velocity and returns its new one. What it loses, the body gains at once.
class Impact {
 public:
  Impact(World& world, const Projectile& projectile, const Meeting& meeting);

  [[nodiscard]] const Vector3& point() const { return point_; }
  /// Of the body at the point, and of its surface there, which differs on a conveyor.
  [[nodiscard]] const Vector3& body_velocity() const { return body_velocity_; }
  [[nodiscard]] Vector3 surface_velocity() const { return body_velocity_ + belt_velocity_; }

  [[nodiscard]] Fixed friction() const { return sqrt(projectile_.friction) * obstacle_.properties->friction_root; }

  /// From now on the projectile's weight neither wakes the body nor keeps it awake.
  void lean() { leaning_ = true; }

  /// With Coulomb friction.
  Vector3 bounce(Vector3 velocity, Fixed restitution);
  Vector3 stick(Vector3 velocity);

 private:
  [[nodiscard]] bool gives_way() const;
  /// How much the two part along a direction, for each unit that the projectile's velocity changes along it.
  [[nodiscard]] Scaled compliance(const Vector3& direction) const;
  /// The change of the projectile's speed that parts the two at this speed.
  [[nodiscard]] Fixed own_share(Fixed speed, const Vector3& direction) const;
  void recoil(const Vector3& change);
  void read_body();

  World& world_;
  const Projectile& projectile_;
  const Obstacle& obstacle_;
  Vector3 normal_;
  Vector3 point_;
  Vector3 body_velocity_;
  Vector3 belt_velocity_;
  bool leaning_ = false;
};

}  // namespace pawl::flight
