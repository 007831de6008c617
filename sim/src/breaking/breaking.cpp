// The public functions, and the phase of a step.
#include "pawl/sim/breaking.hpp"

#include <algorithm>
#include <utility>

#include "breaking/breaking_tuning.hpp"
#include "breaking/definitions.hpp"
#include "breaking/harm.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/projectile.hpp"
#include "systems/phases.hpp"

namespace pawl {
namespace {

using wrecking::Breaking;
using wrecking::BreakingEvents;
using wrecking::Fuse;

/// Throws InputError for the id of no body.
void require_body(const World& world, BodyId body) { static_cast<void>(world.type(body)); }

const BreakingEvents& events_of(const World& world) {
  static const BreakingEvents none;
  const auto* breaking = systems_of(world).find<Breaking>();
  return breaking != nullptr ? breaking->now.events : none;
}

void take_shots(World& world, Breaking& breaking) {
  for (const ProjectileEvent& shot : projectile_events(world)) {
    hurt(world, breaking,
         {.cause = DamageEvent::Cause::projectile, .body = shot.body, .point = shot.point, .amount = shot.damage});
  }
}

/// A platform that stops or reverses raises one event, so only a second in a row does harm.
void take_crushing(World& world, Breaking& breaking) {
  std::vector<BodyId> before = std::exchange(breaking.now.crushed, {});
  std::ranges::sort(before);
  const Fixed amount = tuning::crush_damage_rate / world.definition().tick_rate;
  for (const CrushEvent& crush : crush_events(world)) {
    if (breaking.table.find(crush.body) != nullptr) {
      breaking.now.crushed.push_back(crush.body);
      if (std::ranges::binary_search(before, crush.body)) {
        hurt(world, breaking, {DamageEvent::Cause::crush, crush.body, crush.platform, crush.point, amount});
      }
    }
  }
}

/// Only those that were due beforehand go off, so a chain advances by one link a step at most.
void burn_fuses(World& world, Breaking& breaking) {
  std::vector<Fuse>& fuses = breaking.now.fuses;
  std::vector<BodyId> due;
  auto next = fuses.begin();
  for (; next != fuses.end() && next->due <= world.tick() && due.size() < limits::blasts_in_a_step; ++next) {
    due.push_back(next->body);
  }
  fuses.erase(fuses.begin(), next);
  for (const BodyId body : due) {
    if (const HealthDef* found = breaking.table.find(body);
        found != nullptr && found->explosion && world.contains(body)) {
      const ExplosiveDef& charge = *found->explosion;
      const ExplosionDef explosion{world.centre_of_mass(body), charge.radius, charge.damage, charge.push, body};
      destroy(world, breaking, body);
      blast(world, breaking, explosion);
    }
  }
}

}  // namespace

std::unique_ptr<System> make_breaking() { return std::make_unique<Breaking>(); }

void break_bodies(World& world) {
  auto* breaking = systems_of(world).find<Breaking>();
  if (breaking == nullptr) {
    return;
  }
  const std::vector<DamageEvent> cuts = move_fragments(world, breaking->now.fragments);
  if (!breaking->table.empty()) {
    take_hits(world, *breaking);
  }
  bear_loads(world, *breaking);
  take_crushing(world, *breaking);
  take_shots(world, *breaking);
  for (const DamageEvent& cut : cuts) {
    hurt(world, *breaking, cut);
  }
  burn_fuses(world, *breaking);
  breaking->now.events = std::exchange(breaking->now.coming, {});
  breaking->now.new_fragments = 0;
}

void set_health(World& world, BodyId body, const HealthDef& definition) {
  require_body(world, body);
  check_definition(definition);
  auto& breaking = systems_of(world).use<Breaking>();
  breaking.table.set(body, definition);
  std::erase_if(breaking.now.fuses, [body](const Fuse& fuse) { return fuse.body == body; });
  // It may be under a sleeping load already. Before the first step, nothing sleeps.
  if (definition.max_load && world.tick() != 0) {
    breaking.now.overloads.push_back({.body = body});
  }
}

std::optional<Fixed> health(const World& world, BodyId body) {
  const std::optional<HealthDef> definition = health_definition(world, body);
  return definition ? std::optional(definition->health) : std::nullopt;
}

std::optional<HealthDef> health_definition(const World& world, BodyId body) {
  require_body(world, body);
  const auto* breaking = systems_of(world).find<Breaking>();
  const HealthDef* found = breaking != nullptr ? breaking->table.find(body) : nullptr;
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

void damage(World& world, BodyId body, Fixed amount) {
  const Vector3 point = world.centre_of_mass(body);
  check_damage(amount);
  if (auto* breaking = systems_of(world).find<Breaking>()) {
    hurt(world, *breaking, {.body = body, .point = point, .amount = amount});
  }
}

void explode(World& world, const ExplosionDef& definition) {
  check_definition(definition);
  blast(world, systems_of(world).use<Breaking>(), definition);
}

std::span<const DamageEvent> damage_events(const World& world) { return events_of(world).damages; }
std::span<const BreakEvent> break_events(const World& world) { return events_of(world).breaks; }
std::span<const BlastEvent> blast_events(const World& world) { return events_of(world).blasts; }

}  // namespace pawl
