#include "projectiles/record.hpp"

#include "geometry/describe.hpp"
#include "pawl/sim/fields.hpp"
#include "projectiles/checks.hpp"
#include "projectiles/projectiles_tuning.hpp"
#include "tuning.hpp"

namespace pawl {

void ProjectileEvent::fields(Fields& field) {
  field("projectile", projectile);
  field("body", body);
  field("point", point);
  field("normal", normal);
  field("speed", speed);
  field("damage", damage);
  field("user_id", user_id);
  field("direction", direction);
}

}  // namespace pawl

namespace pawl::flight {
namespace {

TickNumber ticks_of(const char* key, Fixed seconds, std::uint32_t tick_rate) {
  check_range(key, seconds, 0, limits::projectile_seconds);
  return static_cast<TickNumber>(round(seconds * tick_rate));
}

Scaled default_mass(Scaled radius) { return radius * radius * radius * (pi * 4 / 3) * tuning::projectile_density; }

}  // namespace

void Projectile::fields(Fields& field) {
  field("id", id);
  field("first_tick", first_tick);
  field("last_tick", last_tick);
  field("position", position);
  field("velocity", velocity);
  field("wind", wind);
  field("drag", drag);
  field("gravity_scale", gravity_scale);
  field("radius", radius);
  field("ignore", ignore);
  field("mask", mask);
  field("phase", phase);
  field("creeping_ticks", creeping_ticks);
  field("integrator", integrator);
  field("on_hit", on_hit);
  field("mass", mass);
  field("restitution", restitution);
  field("friction", friction);
  field("damage", damage);
  field("user_id", user_id);
  field("surroundings", surroundings);
}

void Jump::fields(Fields& field) {
  field("projectile", projectile);
  field("position", position);
  field("gate_radius", gate_radius);
}

Projectile projectile_of(const ProjectileDef& definition, TickNumber now, std::uint32_t tick_rate) {
  const TickNumber first_tick = now + ticks_of("delay", definition.delay, tick_rate);
  // However short its life, it flies for a tick.
  const TickNumber last_tick =
      definition.lifetime ? first_tick + std::max<TickNumber>(ticks_of("lifetime", *definition.lifetime, tick_rate), 1)
                          : never;
  const Projectile made{.first_tick = first_tick,
                        .last_tick = last_tick,
                        .position = definition.position,
                        .velocity = definition.velocity,
                        .wind = definition.wind,
                        .drag = definition.drag,
                        .gravity_scale = definition.gravity_scale,
                        .radius = definition.radius,
                        .ignore = definition.ignore,
                        .mask = definition.mask,
                        .integrator = definition.integrator,
                        .on_hit = definition.on_hit,
                        .mass = definition.mass ? *definition.mass : default_mass(definition.radius),
                        .restitution = definition.restitution,
                        .friction = definition.friction,
                        .damage = definition.damage.value_or(by_energy),
                        .user_id = definition.user_id};
  check_name(definition.name);
  check_range("damage", definition.damage.value_or(0), 0, limits::projectile_damage);
  check(made);
  if (made.drag > tuning::stiffest_drag * tick_rate) {
    throw DefinitionError("drag", "must be at most " + brief(tuning::stiffest_drag * tick_rate) +
                                      " at this tick rate, or one step a tick would speed the projectile up");
  }
  return made;
}

void check(const Projectile& projectile) {
  check_place("position", projectile.position);
  check_speed("velocity", projectile.velocity);
  check_speed("wind", projectile.wind);
  check_sphere(projectile.radius, projectile.mass);
  check_range("drag", projectile.drag, 0, limits::damping);
  check_range("gravity_scale", projectile.gravity_scale, -limits::gravity_scale, limits::gravity_scale);
  check_range("restitution", projectile.restitution, 0, 1);
  check_range("friction", projectile.friction, 0, limits::friction);
  check_range("damage", projectile.damage == by_energy ? 0 : projectile.damage, 0, limits::projectile_damage);
  if (projectile.integrator > Integrator::rk4) {
    throw DefinitionError("integrator", "is unknown");
  }
  if (projectile.on_hit > OnHit::stop) {
    throw DefinitionError("on_hit", "is unknown");
  }
}

}  // namespace pawl::flight
