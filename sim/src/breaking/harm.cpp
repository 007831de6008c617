#include "breaking/harm.hpp"

#include <algorithm>

#include "breaking/breaking_tuning.hpp"
#include "world/access.hpp"

namespace pawl::wrecking {
namespace {

void light_fuse(const World& world, std::vector<Fuse>& fuses, BodyId body, Fixed seconds) {
  const TickNumber due = world.tick() + static_cast<TickNumber>(round(seconds * world.definition().tick_rate));
  fuses.insert(std::ranges::upper_bound(fuses, due, {}, &Fuse::due), {body, due});
}

void shatter(World& world, BreakingActivity& now, BodyId body, ShatterDef definition) {
  definition.count = std::min(definition.count, limits::new_fragments_in_a_step - now.new_fragments);
  if (definition.count == 0) {
    return;
  }
  now.new_fragments += definition.count;
  for (Fragment& fragment : fragments_of(world, body, definition)) {
    fragment.number = now.next_fragment++;
    now.fragments.push_back(std::move(fragment));
  }
  if (now.fragments.size() > limits::fragments) {
    now.fragments.erase(now.fragments.begin(), now.fragments.end() - static_cast<std::ptrdiff_t>(limits::fragments));
  }
}

}  // namespace

void hurt(World& world, Breaking& breaking, DamageEvent event) {
  const HealthDef* found = world.contains(event.body) ? breaking.table.find(event.body) : nullptr;
  if (found == nullptr || found->health == 0 || event.amount <= 0) {
    return;
  }
  HealthDef definition = *found;
  event.amount = std::min(event.amount, definition.health);
  event.health = definition.health -= event.amount;
  breaking.table.set(event.body, definition);
  breaking.now.coming.damages.push_back(event);
  if (definition.health == 0 && definition.explosion) {
    light_fuse(world, breaking.now.fuses, event.body, definition.explosion->fuse);
  } else if (definition.health == 0) {
    destroy(world, breaking, event.body);
  }
}

void destroy(World& world, Breaking& breaking, BodyId body) {
  breaking.now.coming.breaks.push_back({.body = body,
                                        .user_id = world.user_id(body),
                                        .position = world.centre_of_mass(body),
                                        .reach = state_of(world).properties_of(body.index).reach});
  if (const std::optional<ShatterDef>& definition = breaking.table.find(body)->shatter) {
    shatter(world, breaking.now, body, *definition);
  }
  breaking.table.erase(body);
  world.remove(body);
}

}  // namespace pawl::wrecking
