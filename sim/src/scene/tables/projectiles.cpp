#include "pawl/sim/projectile.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

constexpr auto integrators = std::to_array<Choice<Integrator>>({
    {"euler", Integrator::euler},
    {"midpoint", Integrator::midpoint},
    {"symplectic", Integrator::symplectic},
    {"verlet", Integrator::verlet},
    {"rk4", Integrator::rk4},
});

constexpr auto hit_responses = std::to_array<Choice<OnHit>>({
    {"bounce", OnHit::bounce},
    {"stop", OnHit::stop},
});

}  // namespace

void read_projectile(Table& table, Scene& scene) {
  ProjectileDef projectile;
  table.read("name", projectile.name);
  table.read("position", projectile.position);
  table.read("velocity", projectile.velocity);
  table.read("radius", projectile.radius);
  table.read("mass", projectile.mass);
  table.read("gravity_scale", projectile.gravity_scale);
  table.read("drag", projectile.drag);
  table.read("wind", projectile.wind);
  table.read("integrator", projectile.integrator, integrators);
  table.read("delay", projectile.delay);
  table.read("lifetime", projectile.lifetime);
  table.read("on_hit", projectile.on_hit, hit_responses);
  table.read("restitution", projectile.restitution);
  table.read("friction", projectile.friction);
  table.read("damage", projectile.damage);
  if (const std::optional<Entry> ignored = table.find("ignore")) {
    projectile.ignore = body_named(*ignored, scene);
  }
  if (const std::optional<Entry> mask = table.find("mask")) {
    projectile.mask = layers_of(*mask);
  }
  table.read("user_id", projectile.user_id);
  table.finish();
  launch(scene.world, projectile);
  if (!projectile.name.empty()) {
    // A trace lists bodies, projectiles and particles together.
    scene.bodies.check_unused(projectile.name, table.entry("name"));
    scene.particles.add(projectile.name, table.entry("name"), 0);
  }
}

}  // namespace pawl::scene
