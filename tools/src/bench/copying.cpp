// The cases that time copies and hashes. These can take under a microsecond, so they go by the wall clock, and by
// medians, which leave out the turns of other programs.
#include <algorithm>

#include "bench/cases.hpp"

namespace pawl::bench {
namespace {

double microseconds(const Samples& samples) { return samples.median() * 1000; }

/// A world that is copied and hashed after every step.
struct KeptWorld {
  KeptWorld(const Scene& scene, const Execution& execution) : world(build(scene)), timer(execution, Clock::wall) {
    for (std::uint32_t step = 0; step < scene.settling_steps; ++step) {
      world.step(execution);
    }
    copy = world;
  }

  /// In the order of a predicting peer's tick, so that no hash is found ready-made.
  void tick() {
    timer.step(world);
    copying.time([&] { copy = world; });
    hashing.time([&] { hash = world.hash(); });
  }

  void check_copy() const {
    if (copy.hash() != hash) {
      throw CheckError("the benchmark's copy differs from its world");
    }
  }

  World world;
  World copy;
  Hash hash{};
  StepTimer timer;
  Samples copying{Clock::wall};
  Samples hashing{Clock::wall};
};

void check_turntable(const World& world) {
  int cubes = 0;
  for (const BodyId body : world.bodies()) {
    if (world.type(body) == BodyType::dynamic &&
        (world.is_awake(body) != (cubes++ < turntable_cubes) || world.touches(body).empty())) {
      throw CheckError("the benchmark's bodies are not awake and asleep as they should be");
    }
  }
}

}  // namespace

Result time_copying(const Setup& setup, const Scene& scene) {
  KeptWorld kept(scene, setup.execution);
  // A copy that shares memory leaves work to the next step. A twin that is never copied shows how much.
  World twin = build(scene);
  StepTimer twin_timer(setup.execution, Clock::wall);
  Samples deferred(Clock::wall);
  for (std::uint32_t step = 0; step < setup.steps.value_or(default_steps); ++step) {
    twin_timer.step(twin);
    kept.tick();
    deferred.add(kept.timer.steps().last() - twin_timer.steps().last());
  }
  kept.check_copy();
  const double step = microseconds(twin_timer.steps());
  const double left_to_step = std::max(0.0, microseconds(deferred));
  return {{{{"step_us", step},
            {"copy_us", microseconds(kept.copying)},
            {"deferred_us", left_to_step},
            {"hash_us", microseconds(kept.hashing)},
            {"copy_percent", 100 * (microseconds(kept.copying) + left_to_step) / step},
            {"hash_percent", 100 * microseconds(kept.hashing) / step},
            {"snapshot_bytes", std::uint64_t{kept.world.save().size()}}}},
          kept.timer.phases()};
}

Result time_sleeping(const Setup& setup, int sleepers) {
  KeptWorld alone(turntable(0), setup.execution);
  KeptWorld beside(turntable(sleepers), setup.execution);
  check_turntable(beside.world);
  // In turns, so that a busy machine slows both alike.
  for (std::uint32_t step = 0; step < setup.steps.value_or(default_steps); ++step) {
    alone.tick();
    beside.tick();
  }
  for (const KeptWorld* kept : {&alone, &beside}) {
    check_turntable(kept->world);
    kept->check_copy();
  }
  const auto row = [](std::string_view work, const Samples& without, const Samples& with) {
    return Row{{"work", work},
               {"alone_us", microseconds(without)},
               {"beside_us", microseconds(with)},
               {"ratio", with.median() / without.median()}};
  };
  return {{row("step", alone.timer.steps(), beside.timer.steps()), row("copy", alone.copying, beside.copying),
           row("hash", alone.hashing, beside.hashing)},
          beside.timer.phases()};
}

}  // namespace pawl::bench
