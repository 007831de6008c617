#include <variant>

#include "pawl/sim/particle.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

void read_stuff(Table& table, ParticleStuff& stuff) {
  table.read("radius", stuff.radius);
  table.read("mass", stuff.mass);
  table.read("friction", stuff.friction);
  table.read("drag", stuff.drag);
  table.read("material", stuff.material, materials);
  if (const std::optional<Entry> mask = table.find("mask")) {
    stuff.mask = layers_of(*mask);
  }
}

/// From true for the world, or from the name of a body.
std::optional<BodyId> read_pin(Table& table, std::string_view key, const Scene& scene) {
  const std::optional<Entry> entry = table.find(key);
  if (!entry) {
    return std::nullopt;
  }
  if (const bool* pinned = std::get_if<bool>(&entry->value.content)) {
    return *pinned ? std::optional(BodyId{}) : std::nullopt;
  }
  if (!std::holds_alternative<std::string>(entry->value.content)) {
    entry->refuse_type("true or the name of a body");
  }
  return body_named(*entry, scene);
}

void apply_pin(Scene& scene, ParticleId particle, const std::optional<BodyId>& body) {
  if (body) {
    pin(scene.world, particle, *body);
  }
}

void name_particles(Table& table, Scene& scene, const std::vector<ParticleId>& particles) {
  for (const ParticleId particle : particles) {
    if (const std::string& name = particle_name(scene.world, particle); !name.empty()) {
      scene.bodies.check_unused(name, table.entry("name"));
      scene.particles.add(name, table.entry("name"), static_cast<std::uint64_t>(particle));
    }
  }
}

}  // namespace

void read_particle(Table& table, Scene& scene) {
  ParticleDef particle;
  table.read("name", particle.name);
  table.read("position", particle.position);
  table.read("velocity", particle.velocity);
  read_stuff(table, particle.stuff);
  const std::optional<BodyId> pinned_to = read_pin(table, "pin", scene);
  table.finish();
  const ParticleId id = add_particle(scene.world, particle);
  apply_pin(scene, id, pinned_to);
  name_particles(table, scene, {id});
}

void read_link(Table& table, Scene& scene) {
  LinkDef link;
  // Or it would be taken for a misspelt `a`, if that is missing.
  table.find("b");
  link.a = ParticleId{scene.particles.find(table.entry("a"))};
  link.b = ParticleId{scene.particles.find(table.entry("b"))};
  table.read("length", link.length);
  table.read("min_length", link.min_length);
  table.read("brace", link.brace);
  table.finish();
  add_link(scene.world, link);
}

void read_rope(Table& table, Scene& scene) {
  RopeDef rope;
  table.read("name", rope.name);
  rope.from = table.require<Vector3>("from");
  rope.to = table.require<Vector3>("to");
  table.read("length", rope.length);
  table.read("links", rope.links);
  read_stuff(table, rope.stuff);
  const std::optional<BodyId> first_pin = read_pin(table, "pin_from", scene);
  const std::optional<BodyId> last_pin = read_pin(table, "pin_to", scene);
  table.finish();
  const std::vector<ParticleId> particles = add_rope(scene.world, rope);
  apply_pin(scene, particles.front(), first_pin);
  apply_pin(scene, particles.back(), last_pin);
  name_particles(table, scene, particles);
}

void read_stick_figure(Table& table, Scene& scene) {
  StickFigureDef figure;
  table.read("name", figure.name);
  table.read("position", figure.position);
  table.read("rotation", figure.rotation);
  table.read("velocity", figure.velocity);
  table.read("height", figure.height);
  read_stuff(table, figure.stuff);
  table.finish();
  name_particles(table, scene, add_stick_figure(scene.world, figure));
}

}  // namespace pawl::scene
