// The cases that time plain steps.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "bench/cases.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace pawl::bench {
namespace {

struct Run {
  double ms_per_step = std::numeric_limits<double>::infinity();
  std::vector<Phase> phases{};

  void keep_if_quicker(const StepTimer& timer) {
    if (timer.steps().mean() < ms_per_step) {
      *this = {timer.steps().mean(), timer.phases()};
    }
  }
};

void run_steps(World& world, StepTimer&& timer, const Setup& setup, Run& best) {
  for (std::uint32_t step = 0; step < setup.steps.value_or(default_steps); ++step) {
    timer.step(world);
  }
  best.keep_if_quicker(timer);
}

/// Bytes that the whole program has allocated and not freed; 0 where the allocator does not tell.
std::size_t heap_in_use() {
#ifdef __GLIBC__
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

/// Looks at the heap as each phase begins, to see the buffers that last only for a step too.
class HeapWatch final : public Profiler {
 public:
  void enter(std::string_view /*phase*/) override { most = std::max(most, heap_in_use()); }

  std::size_t most = heap_in_use();
};

std::size_t most_heap_in_step(World& world, Execution execution) {
  HeapWatch watch;
  execution.profiler = &watch;
  world.step(execution);
  return std::max(watch.most, heap_in_use());
}

}  // namespace

Result time_scene(const Setup& setup, const Scene& scene) {
  World start = build(scene);
  for (std::uint32_t step = 0; step < scene.settling_steps; ++step) {
    start.step(setup.execution);
  }
  Run best;
  for (std::uint32_t run = 0; run < setup.runs; ++run) {
    World world = start;
    run_steps(world, StepTimer(setup.execution), setup, best);
  }
  return {{{{"bodies", dynamic_bodies(scene)}, {"ms_per_step", best.ms_per_step}}}, best.phases};
}

Result time_threads(const Setup& setup, const PileDef& large, const PileDef& small) {
  const std::uint32_t threads = std::max(setup.threads, 2U);
  ThreadPool pool(threads);
  Result result;
  for (const Scene& scene : {pile(large), pile(small)}) {
    Run alone;
    Run shared;
    for (std::uint32_t run = 0; run < setup.runs; ++run) {
      World first = build(scene);
      run_steps(first, StepTimer({.kernel = setup.execution.kernel}, Clock::wall), setup, alone);
      World second = build(scene);
      run_steps(second, StepTimer({.kernel = setup.execution.kernel, .threads = &pool}), setup, shared);
      if (first.hash() != second.hash()) {
        throw CheckError("the benchmark's world ends differently with threads");
      }
    }
    if (result.rows.empty()) {
      result.phases = shared.phases;
    }
    result.rows.push_back({{"bodies", dynamic_bodies(scene)},
                           {"shared_by", std::uint64_t{threads}},
                           {"alone_ms", alone.ms_per_step},
                           {"shared_ms", shared.ms_per_step},
                           {"speed_up", alone.ms_per_step / shared.ms_per_step}});
  }
  return result;
}

Result time_growth(const Setup& setup, const PileDef& single) {
  struct Size {
    Scene scene;
    Run best{};
    std::size_t heap = 0;
  };
  PileDef tenfold = single;
  tenfold.grids_along_x *= 2;
  tenfold.grids_along_z *= 5;
  std::array<Size, 2> sizes{{{pile(single)}, {pile(tenfold)}}};
  const std::size_t heap_before = heap_in_use();
  for (std::uint32_t run = 0; run < setup.runs; ++run) {
    for (Size& size : sizes) {
      World world = build(size.scene);
      run_steps(world, StepTimer(setup.execution), setup, size.best);
      // In the first run, so that nothing is left over from a larger world.
      if (run == 0) {
        size.heap = most_heap_in_step(world, setup.execution);
      }
    }
  }
  Result result{.phases = sizes.back().best.phases};
  for (const Size& size : sizes) {
    const std::uint64_t bodies = dynamic_bodies(size.scene);
    Figure memory{"bytes_per_body"};
    if (size.heap > heap_before) {
      memory.value = std::uint64_t{size.heap - heap_before} / bodies;
    }
    result.rows.push_back({{"bodies", bodies},
                           {"ms_per_step", size.best.ms_per_step},
                           {"ratio", size.best.ms_per_step / sizes.front().best.ms_per_step},
                           memory});
  }
  return result;
}

}  // namespace pawl::bench
