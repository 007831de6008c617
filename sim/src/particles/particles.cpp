// The public functions on particles, and their part in a world.
#include <algorithm>

#include "numbers/algebra.hpp"
#include "particles/assembly.hpp"
#include "particles/store.hpp"
#include "projectiles/checks.hpp"
#include "systems/phases.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

using verlet::Store;

Store& store_of(World& world) { return systems_of(world).use<Store>(); }

std::optional<std::uint32_t> find_particle(const World& world, ParticleId particle) {
  const auto* store = systems_of(world).find<Store>();
  return store != nullptr ? store->find(particle) : std::nullopt;
}

std::uint32_t index_of(const World& world, ParticleId particle) {
  const std::optional<std::uint32_t> index = find_particle(world, particle);
  if (!index) {
    throw InputError("no particle has id " + std::to_string(static_cast<std::uint64_t>(particle)));
  }
  return *index;
}

std::uint32_t linked_index(const World& world, const char* key, ParticleId particle) {
  if (!contains(world, particle)) {
    throw DefinitionError(key, "is no particle");
  }
  return index_of(world, particle);
}

}  // namespace

std::vector<ParticleId> verlet::add_assembly(World& world, const std::vector<ParticleDef>& particles,
                                             std::vector<Link> links) {
  for (const ParticleDef& particle : particles) {
    check(particle);
  }
  for (const Link& link : links) {
    check(link);
  }
  Store& store = store_of(world);
  store.check_room(particles.size(), links.size());
  std::vector<ParticleId> ids;
  ids.reserve(particles.size());
  for (const ParticleDef& particle : particles) {
    ids.push_back(store.add(particle));
  }
  for (Link& link : links) {
    link.a = index_of(world, ids[link.a]);
    link.b = index_of(world, ids[link.b]);
    store.add(link);
  }
  return ids;
}

ParticleId add_particle(World& world, const ParticleDef& definition) {
  return verlet::add_assembly(world, {definition}, {}).front();
}

void add_link(World& world, const LinkDef& definition) {
  verlet::Link link{.a = linked_index(world, "a", definition.a),
                    .b = linked_index(world, "b", definition.b),
                    .brace = definition.brace};
  Store& store = store_of(world);
  link.length = definition.length.value_or(length(store.state_of(link.b).position - store.state_of(link.a).position));
  link.min_length = definition.min_length.value_or(link.length);
  check(link);
  store.check_room(0, 1);
  store.add(link);
}

bool contains(const World& world, ParticleId particle) { return find_particle(world, particle).has_value(); }

ParticleState particle_state(const World& world, ParticleId particle) {
  const std::uint32_t index = index_of(world, particle);
  return systems_of(world).find<Store>()->state_of(index);
}

std::string particle_name(const World& world, ParticleId particle) {
  const std::uint32_t index = index_of(world, particle);
  return systems_of(world).find<Store>()->name_of(index);
}

void set_velocity(World& world, ParticleId particle, const Vector3& velocity) {
  const std::uint32_t index = index_of(world, particle);
  store_of(world).wake(index).velocity = limited(velocity, limits::speed);
}

void pin(World& world, ParticleId particle, BodyId body) {
  Vector3 point = particle_state(world, particle).position;
  if (body != BodyId{}) {
    const Pose pose = world.pose(body);
    point = rotate(inverse(pose.rotation), point - pose.position);
    flight::check_place("pin", point);
  }
  store_of(world).set_pin(index_of(world, particle), verlet::Pin{body, point});
}

void unpin(World& world, ParticleId particle) {
  const std::uint32_t index = index_of(world, particle);
  store_of(world).set_pin(index, std::nullopt);
}

void remove_links(World& world, ParticleId a, ParticleId b) {
  const std::uint32_t first = index_of(world, a);
  const std::uint32_t second = index_of(world, b);
  store_of(world).remove_links(first, second);
}

void remove_particles(World& world, std::span<const ParticleId> particles) {
  std::vector<std::uint32_t> indices;
  indices.reserve(particles.size());
  for (const ParticleId particle : particles) {
    indices.push_back(index_of(world, particle));
  }
  std::ranges::sort(indices);
  indices.erase(std::ranges::unique(indices).begin(), indices.end());
  if (!indices.empty()) {
    store_of(world).remove(indices);
  }
}

void kick_particles(World& world, const Kick& kick) {
  if (auto* store = systems_of(world).find<Store>()) {
    store->kick(kick);
  }
}

void move_particles(World& world) {
  if (auto* store = systems_of(world).find<Store>()) {
    store->step(world);
  }
}

std::unique_ptr<System> make_particles() { return std::make_unique<Store>(); }

}  // namespace pawl
