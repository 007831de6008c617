// A hit lasts until its energy is spent or a body gives way. What is left of the energy then carries on.
#include <algorithm>

#include "breaking/breaking_tuning.hpp"
#include "breaking/harm.hpp"
#include "breaking/impacts.hpp"

namespace pawl::wrecking {
namespace {

Scaled energy_of(Scaled mass, Fixed speed) { return mass * speed * speed / 2; }

/// The energy that takes all of a body's health.
Scaled strength_of(const HealthDef& body, const Impact& impact) {
  return energy_of(impact.mass, body.safe_speed) + Scaled(body.health) * tuning::joules_per_health;
}

/// An explosive stands firm until it goes off.
Scaled energy_spent(const Impact& impact, const HealthTable& table) {
  Scaled spent = energy_of(impact.mass, impact.speed);
  for (const BodyId id : {impact.touch.first, impact.touch.second}) {
    if (const HealthDef* body = table.find(id); body != nullptr && !body->explosion) {
      spent = std::min(spent, strength_of(*body, impact));
    }
  }
  return spent;
}

Fixed damage_to(const HealthDef& body, const Impact& impact, Scaled spent) {
  return spent >= strength_of(body, impact)
             ? body.health
             : ((spent - energy_of(impact.mass, body.safe_speed)) / tuning::joules_per_health).to_fixed();
}

}  // namespace

void take_hits(World& world, Breaking& breaking) {
  std::vector<DamageEvent> damages;
  std::vector<Impact> broken_through;
  for (Impact impact : impacts_of(world, breaking.table)) {
    const Touch& touch = impact.touch;
    const Scaled spent = energy_spent(impact, breaking.table);
    for (const auto& [id, other] : {std::pair(touch.first, touch.second), std::pair(touch.second, touch.first)}) {
      if (const HealthDef* body = breaking.table.find(id)) {
        damages.push_back({DamageEvent::Cause::hit, id, other, touch.point, damage_to(*body, impact, spent)});
      }
    }
    if (const Scaled energy = energy_of(impact.mass, impact.speed); spent < energy) {
      impact.speed *= sqrt((1 - spent / energy).to_fixed());
      broken_through.push_back(impact);
    }
  }
  // The solver stopped these dead, not knowing that one would give way.
  if (!broken_through.empty()) {
    undo_impacts(world, broken_through);
  }
  for (const Impact& impact : broken_through) {
    const Scaled impulse = impact.mass * (impact.start_speed - impact.speed);
    const Touch& touch = impact.touch;
    world.apply_impulse(touch.first, -impulse * touch.normal, world.centre_of_mass(touch.first) + impact.first_arm);
    world.apply_impulse(touch.second, impulse * touch.normal, world.centre_of_mass(touch.second) + impact.second_arm);
  }
  for (const DamageEvent& event : damages) {
    hurt(world, breaking, event);
  }
}

}  // namespace pawl::wrecking
