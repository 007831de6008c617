// What a swarm of projectiles costs in a world with things to hit.
#include <algorithm>

#include "bench/cases.hpp"
#include "pawl/sim/projectile.hpp"

namespace pawl::bench {
namespace {

constexpr std::size_t swarm_size = 10'000;
constexpr int targets_across = 20;
constexpr int target_spacing = 5;
constexpr int half_width = targets_across * target_spacing / 2;
/// Long enough for the first volley to be gone, and for launches and hits to spread over the ticks.
constexpr int launching_ticks = 240;

/// A field of pillars, crates and spinning paddles.
void add_bodies(World& world) {
  world.add({.type = BodyType::immovable, .shape = Box{{400, 2, 400}}, .position = {0, -1, 0}});
  for (int place = 0; place < targets_across * targets_across; ++place) {
    const Vector3 foot{place % targets_across * target_spacing - half_width, 0,
                       place / targets_across * target_spacing - half_width};
    if (place % 19 == 0) {
      world.add({.type = BodyType::kinematic,
                 .shape = Box{{3, 2, 0.05_fx}},
                 .position = foot + Vector3{0, 1.5_fx, 0},
                 .angular_velocity = {0, 2, 0}});
    } else if (place % 3 == 0) {
      world.add({.position = foot + Vector3{0, 0.5_fx, 0}, .material = Material::wood});
    } else {
      world.add({.type = BodyType::immovable,
                 .shape = place % 3 == 1 ? Shape{Box{{1, 4, 1}}} : Shape{Cylinder{0.5_fx, 4}},
                 .position = foot + Vector3{0, 2, 0}});
    }
  }
}

/// Lobs of all five integrators from anywhere in the field. One in five bounces, and the rest stop.
void top_up(World& world) {
  const std::vector<ProjectileState> all = projectiles(world);
  if (std::ranges::count(all, true, &ProjectileState::at_rest) * 100 > std::ssize(all)) {
    throw CheckError("the benchmark's projectiles are not in flight");
  }
  Random& random = world.random();
  for (std::size_t count = all.size(); count < swarm_size; ++count) {
    const auto spread = [&](int most) { return random.between(-most, most); };
    launch(world, {.position = {spread(half_width), 5, spread(half_width)},
                   .velocity = {spread(20), 10 + spread(5), spread(20)},
                   .drag = 0.1_fx,
                   .wind = {2, 0, 1},
                   .integrator = static_cast<Integrator>(random.below(5)),
                   .lifetime = 3.5_fx,
                   .on_hit = random.below(5) == 0 ? OnHit::bounce : OnHit::stop,
                   .restitution = 0.6_fx});
  }
}

}  // namespace

Result time_projectiles(const Setup& setup) {
  World world;
  add_bodies(world);
  for (int tick = 0; tick < launching_ticks; ++tick) {
    top_up(world);
    world.step(setup.execution);
  }
  World copy = world;
  Hash hash{};
  StepTimer timer(setup.execution);
  Samples copying(clock_for(setup.execution));
  Samples hashing = copying;
  std::size_t hits = 0;
  const std::uint32_t steps = setup.steps.value_or(default_steps);
  for (std::uint32_t step = 0; step < steps; ++step) {
    top_up(world);
    timer.step(world);
    copying.time([&] { copy = world; });
    hashing.time([&] { hash = world.hash(); });
    hits += projectile_events(world).size();
  }
  if (copy.hash() != hash) {
    throw CheckError("the benchmark's copy differs from its world");
  }
  return {{{{"projectiles", std::uint64_t{swarm_size}},
            {"bodies", std::uint64_t{world.bodies().size()}},
            {"ms_per_step", timer.steps().mean()},
            {"hits_per_step", static_cast<double>(hits) / steps},
            {"copy_ms", copying.mean()},
            {"hash_ms", hashing.mean()}}},
          timer.phases()};
}

}  // namespace pawl::bench
