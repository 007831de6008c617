// Bodies that break under a steady load. A load only changes while something that touches the body is awake.
#include <algorithm>
#include <map>
#include <set>

#include "breaking/breaking_tuning.hpp"
#include "breaking/harm.hpp"
#include "world/access.hpp"
#include "world/contact_force.hpp"

namespace pawl::wrecking {
namespace {

/// The contact forces on one body.
struct Burden {
  std::uint32_t ticks = 0;
  /// Of the pressures.
  Scaled total{};
  ScaledVector3 net{};
  /// Of the forces that bear down on it.
  Scaled weight{};
};

using Burdens = std::map<BodyId, Burden>;

void add(Burden& burden, const World& world, const Contact& contact, std::uint32_t index) {
  const auto [pressure, lift] = force_of(world, contact);
  const ScaledVector3 part = (index == contact.second ? pressure : -pressure) * expanded(contact.normal);
  burden.total = burden.total + pressure;
  burden.net = {burden.net.x + part.x, burden.net.y + part.y, burden.net.z + part.z};
  burden.weight = burden.weight + std::max(index == contact.first ? lift : -lift, Scaled());
}

void add_awake_contacts(Burdens& burdens, const World& world, const HealthTable& table) {
  const WorldState& state = state_of(world);
  for (const Contact& contact : state.contacts) {
    for (const std::uint32_t index : {contact.first, contact.second}) {
      const BodyId body = state.id_of(index);
      if (const HealthDef* definition = table.find(body); definition != nullptr && definition->max_load) {
        add(burdens[body], world, contact, index);
      }
    }
  }
}

void add_sleeping_contacts(Burden& burden, const World& world, std::uint32_t index) {
  const WorldState& state = state_of(world);
  const Motion motion = state.motion_of(index);
  const Bounds bounds = bounds_at(state.properties_of(index), {motion.position, motion.rotation});
  std::vector<std::uint32_t> nearby;
  state.resting.query(grid_box_of(grown(bounds, tuning::load_margin)), nearby);
  // An island is named by its first body. Sums round, so their order matters.
  std::set<std::uint32_t> islands;
  for (const std::uint32_t other : nearby) {
    if (const auto& island = state.slots[other].island) {
      islands.insert(island->bodies.front());
    }
  }
  for (const std::uint32_t first : islands) {
    for (const Contact& contact : state.slots[first].island->contacts) {
      if (contact.first == index || contact.second == index) {
        add(burden, world, contact, index);
      }
    }
  }
}

/// A dynamic body passes its load on, which must not count twice. Nor does its own weight count. One that
/// water or joints hold up is squeezed by no contacts, but bears what is on it all the same.
Scaled load_of(const Burden& burden, bool dynamic) {
  if (!dynamic) {
    return burden.total;
  }
  const auto share = [&](Scaled part) { return (part / burden.total).to_fixed(); };
  const Fixed balanced = 1 - length({share(burden.net.x), share(burden.net.y), share(burden.net.z)});
  return std::max(burden.total * half(balanced), burden.weight);
}

}  // namespace

void bear_loads(World& world, Breaking& breaking) {
  const WorldState& state = state_of(world);
  Burdens burdens;
  for (const Overload& overload : breaking.now.overloads) {
    const HealthDef* definition = breaking.table.find(overload.body);
    if (world.contains(overload.body) && definition != nullptr && definition->max_load) {
      burdens[overload.body].ticks = overload.ticks;
    }
  }
  breaking.now.overloads.clear();
  if (breaking.table.has_load_limits()) {
    add_awake_contacts(burdens, world, breaking.table);
  }
  const std::int64_t patience = round(tuning::overload_seconds * state.definition.tick_rate);
  std::vector<BodyId> failed;
  for (auto& [body, burden] : burdens) {
    add_sleeping_contacts(burden, world, body.index);
    if (load_of(burden, world.type(body) == BodyType::dynamic) <= *breaking.table.find(body)->max_load) {
      continue;
    }
    if (burden.ticks < patience) {
      breaking.now.overloads.push_back({body, burden.ticks + 1});
    } else {
      failed.push_back(body);
    }
  }
  for (const BodyId body : failed) {
    hurt(
        world, breaking,
        {.cause = DamageEvent::Cause::load, .body = body, .point = world.centre_of_mass(body), .amount = Fixed::max()});
  }
}

}  // namespace pawl::wrecking
