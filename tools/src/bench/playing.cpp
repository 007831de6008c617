// The cases in which bots play the program's game.
#include <algorithm>

#include "bench/bots.hpp"
#include "bench/cases.hpp"

namespace pawl::bench {
namespace {

/// 300 bodies that never sleep, with places above them for players to drop in.
World crowded_bin() {
  World world = build(pile({.side = 10, .layers = 3}));
  for (const int x : {-4, 4}) {
    for (const int z : {-4, 4}) {
      world.add_spawn({x, 6, z});
    }
  }
  return world;
}

std::uint64_t awake_bodies(const World& world) {
  return static_cast<std::uint64_t>(std::ranges::count_if(
      world.bodies(), [&](BodyId body) { return world.type(body) == BodyType::dynamic && world.is_awake(body); }));
}

}  // namespace

Result time_rollback(const Setup& setup) {
  constexpr std::uint8_t players = 4;
  constexpr std::size_t depth = 8;
  constexpr int landing_ticks = 90;
  constexpr double frame_ms = 1000.0 / 60;

  Simulation present(crowded_bin(), setup.game);
  Bots bots(setup.game, players);
  for (int tick = 0; tick < landing_ticks; ++tick) {
    present.step(bots.play(present), setup.execution);
  }
  Simulation confirmed = present;
  Simulation predicted = present;
  std::vector<Tick> unconfirmed;
  StepTimer timer(setup.execution);
  Samples rollbacks(clock_for(setup.execution));
  while (rollbacks.size() < setup.steps.value_or(default_steps)) {
    while (unconfirmed.size() < depth) {
      present.step(unconfirmed.emplace_back(bots.play(present)), setup.execution);
    }
    rollbacks.time([&] {
      predicted = confirmed;
      for (const Tick& tick : unconfirmed) {
        timer.step(predicted, tick);
      }
    });
    confirmed.step(unconfirmed.front(), setup.execution);
    unconfirmed.erase(unconfirmed.begin());
  }
  if (predicted.hash() != present.hash()) {
    throw CheckError("the benchmark's rollback ends differently from its match");
  }
  return {{{{"awake_bodies", awake_bodies(present.world())},
            {"players", std::uint64_t{present.occupants().size()}},
            {"mean_ms", rollbacks.mean()},
            {"worst_ms", rollbacks.worst()},
            {"frame_percent", 100 * rollbacks.mean() / frame_ms}}},
          timer.phases()};
}

Result time_match(const Setup& setup) {
  constexpr std::uint8_t players = 8;
  constexpr std::uint32_t seconds = 600;

  Simulation simulation(setup.default_scene(), setup.game);
  Bots bots(setup.game, players);
  StepTimer timer(setup.execution);
  Samples thinking(clock_for(setup.execution));
  Tick tick;
  while (simulation.tick() < setup.steps.value_or(seconds * simulation.world().definition().tick_rate)) {
    thinking.time([&] { tick = bots.play(simulation); });
    timer.step(simulation, tick);
  }
  return {{{{"ticks", simulation.tick()},
            {"players", std::uint64_t{simulation.occupants().size()}},
            {"ms_per_step", timer.steps().mean()},
            {"worst_ms", timer.steps().worst()},
            {"bots_ms_per_step", thinking.mean()}}},
          timer.phases()};
}

}  // namespace pawl::bench
