#include "projectiles/impact.hpp"

#include "dynamics/restraint.hpp"
#include "projectiles/projectiles_tuning.hpp"
#include "world/access.hpp"

namespace pawl::flight {

Impact::Impact(World& world, const Projectile& projectile, const Meeting& meeting)
    : world_(world),
      projectile_(projectile),
      obstacle_(meeting.obstacle),
      normal_(meeting.normal),
      point_(meeting.centre - normal_ * (projectile.radius + meeting.gap)) {
  if (const Vector3& belt = obstacle_.properties->traits.surface_velocity; !obstacle_.properties->is_dynamic()) {
    belt_velocity_ = belt - normal_ * dot(belt, normal_);
  }
  read_body();
}

Vector3 Impact::bounce(Vector3 velocity, Fixed restitution) {
  const Fixed closing = -dot(velocity - surface_velocity(), normal_);
  if (closing <= 0) {
    return velocity;
  }
  const Fixed push = own_share(closing * (1 + restitution), normal_);
  velocity += normal_ * push;
  recoil(normal_ * push);

  const Vector3 relative = velocity - surface_velocity();
  const Vector3 slip = relative - normal_ * dot(relative, normal_);
  if (slip == Vector3{}) {
    return velocity;
  }
  const Vector3 direction = normalized(slip);

  const Vector3 rub = direction * -std::min(own_share(dot(slip, direction), direction), friction() * push);
  recoil(rub);
  return velocity + rub;
}

// Steepest descent on the energy of the relative motion, so no round can add any.
Vector3 Impact::stick(Vector3 velocity) {
  for (int round = 0; round < tuning::most_stopping_rounds; ++round) {
    const Vector3 relative = velocity - body_velocity_;
    if (!gives_way() || length_bound(relative) <= tuning::projectile_held_speed) {
      return gives_way() ? velocity : body_velocity_;
    }
    const Vector3 direction = normalized(relative);
    const Vector3 change = direction * -own_share(dot(relative, direction), direction);
    velocity += change;
    recoil(change);
  }
  return velocity;
}

bool Impact::gives_way() const {
  return obstacle_.properties->is_dynamic() && (!leaning_ || world_.is_awake(obstacle_.id));
}

Scaled Impact::compliance(const Vector3& direction) const {
  const Properties& properties = *obstacle_.properties;
  const Axes axes = properties.skewed
                        ? axes_of(properties.to_principal(state_of(world_).motion_of(obstacle_.id.index).rotation))
                        : obstacle_.frame.axes;
  Vector3 moved = direction;
  Vector3 spun = each_times(axes.to_local(cross(point_ - obstacle_.centre, direction)), properties.inverse_gyration);
  if (properties.restrained) {
    const Restraint restraint(properties, axes);
    moved = restraint.velocity(moved);
    spun = restraint.scaled_spin(spun);
  }
  return 1 + projectile_.mass / properties.mass * (dot(moved, moved) + dot(spun, spun));
}

Fixed Impact::own_share(Fixed speed, const Vector3& direction) const {
  return gives_way() ? (speed / compliance(direction)).to_fixed() : speed;
}

void Impact::recoil(const Vector3& change) {
  if (!gives_way() || change == Vector3{}) {
    return;
  }
  WorldState& state = state_of(world_);
  const auto still_ticks = [&]() -> std::uint32_t& {
    return state.awake[state.awake_position(obstacle_.id.index)].still_ticks;
  };
  const std::uint32_t kept = leaning_ ? still_ticks() : 0;
  world_.apply_impulse(obstacle_.id, projectile_.mass * -change, point_);
  still_ticks() = kept;
  read_body();
}

void Impact::read_body() {
  if (obstacle_.properties->traits.type != BodyType::immovable) {
    const Motion motion = state_of(world_).motion_of(obstacle_.id.index);
    body_velocity_ = motion.velocity_at(point_);
  }
}

}  // namespace pawl::flight
