#include "particles/records.hpp"

#include "particles/particles_tuning.hpp"
#include "projectiles/checks.hpp"
#include "tuning.hpp"

namespace pawl::verlet {

void Pin::fields(Fields& field) {
  field("body", body);
  field("point", point);
}

void Particle::fields(Fields& field) {
  field("generation", generation);
  field("used", used);
  field("name", name);
  field("radius", stuff.radius);
  field("mass", stuff.mass);
  field("friction", stuff.friction);
  field("drag", stuff.drag);
  field("mask", stuff.mask);
  field("material", stuff.material);
  field("pin", pin);
  field("rest", rest);
  field("region_min", region.min);
  field("region_max", region.max);
  field("surroundings", surroundings);
}

void Mover::fields(Fields& field) {
  field("index", index);
  field("still_ticks", still_ticks);
  field("unsettled", unsettled);
  field("position", position);
  field("velocity", velocity);
}

void Link::fields(Fields& field) {
  field("number", number);
  field("a", a);
  field("b", b);
  field("length", length);
  field("min_length", min_length);
  field("brace", brace);
}

void check(const ParticleDef& particle) {
  const ParticleStuff& stuff = particle.stuff;
  flight::check_name(particle.name);
  flight::check_place("position", particle.position);
  flight::check_speed("velocity", particle.velocity);
  flight::check_sphere(stuff.radius, stuff.mass);
  flight::check_range("friction", stuff.friction, 0, limits::friction);
  flight::check_range("drag", stuff.drag, 0, limits::damping);
  if (stuff.material > Material::styrofoam) {
    throw DefinitionError("material", "is unknown");
  }
}

void check(const Link& link) {
  if (link.a == link.b) {
    throw DefinitionError("b", "is the same particle as a");
  }
  flight::check_range("length", link.length, limits::shortest_link, limits::longest_link);
  flight::check_range("min_length", link.min_length, 0, link.length);
}

}  // namespace pawl::verlet
