// Times scenes on several engines in turns, so that a busy machine slows them all alike.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <limits>

#include "bench/case.hpp"
#include "bench/versus/engine.hpp"

namespace pawl::bench {
namespace {

constexpr std::string_view usage = "usage: pawl_versus [SCENE...] [--steps N] [--runs N] [--skip ENGINE]...";

struct Plan {
  std::vector<Engine> engines{};
  std::vector<NamedScene> scenes{};
  std::uint32_t steps = default_steps;
  std::uint32_t runs = 3;
};

std::uint32_t read_count(std::string_view option, std::string_view text) {
  std::uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size() || count == 0) {
    throw InputError(fmt::format("{} takes a whole number above 0", option));
  }
  return count;
}

void skip_engine(std::vector<Engine>& engines, std::string_view name) {
  const auto found = std::ranges::find(engines.begin() + 1, engines.end(), name, &Engine::name);
  if (found == engines.end()) {
    throw InputError("--skip takes the name of one of the other engines, such as Bullet");
  }
  engines.erase(found);
}

Plan read_plan(std::vector<Engine> engines, std::span<char*> arguments) {
  Plan plan{std::move(engines)};
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    const std::string_view word = arguments[place];
    const auto value = [&] { return ++place < arguments.size() ? arguments[place] : ""; };
    if (word == "--steps") {
      plan.steps = read_count(word, value());
    } else if (word == "--runs") {
      plan.runs = read_count(word, value());
    } else if (word == "--skip") {
      skip_engine(plan.engines, value());
    } else if (word.starts_with('-')) {
      throw InputError(std::string(usage));
    } else {
      plan.scenes.push_back(find_scene(word));
    }
  }
  if (plan.scenes.empty()) {
    plan.scenes.assign(named_scenes().begin(), named_scenes().end());
  }
  return plan;
}

std::vector<float> masses_of(const Scene& scene) {
  const World world = build(scene);
  std::vector<float> masses;
  for (const BodyId body : world.bodies()) {
    masses.push_back(real(world.mass(body).to_fixed()));
  }
  return masses;
}

/// One engine's part in the comparison of one scene.
struct Entry {
  std::unique_ptr<Replica> replica{};
  double ms_per_step = std::numeric_limits<double>::infinity();

  void start(const Engine& engine, const Scene& scene, std::span<const float> masses) {
    replica = engine.replicate(scene, masses);
    for (std::uint32_t step = 0; replica && step < scene.settling_steps; ++step) {
      replica->step();
    }
  }

  void run(std::uint32_t steps) {
    Samples times(Clock::processor);
    while (replica && times.size() < steps) {
      times.time([&] { replica->step(); });
    }
    ms_per_step = replica ? std::min(ms_per_step, times.mean()) : ms_per_step;
  }
};

/// The times, and what shows that the engine simulated the same thing as the others.
std::string describe(const Scene& scene, const Entry& entry, const Entry& first) {
  double heights = 0;
  std::size_t awake = 0;
  for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
    if (scene.bodies[body].type == BodyType::dynamic) {
      heights += entry.replica->height(body);
      awake += entry.replica->is_awake(body) ? 1U : 0U;
    }
  }
  return fmt::format("{:11.3f} {:12.2f} {:12.3f} {:6}", entry.ms_per_step, first.ms_per_step / entry.ms_per_step,
                     heights / static_cast<double>(dynamic_bodies(scene)), awake);
}

void compare(const Plan& plan, const NamedScene& named) {
  const Scene scene = named.make();
  const std::vector<float> masses = masses_of(scene);
  std::vector<Entry> entries(plan.engines.size());
  for (std::uint32_t run = 0; run < plan.runs; ++run) {
    for (std::size_t engine = 0; engine < entries.size(); ++engine) {
      if (run == 0 || scene.settling_steps == 0) {
        entries[engine].start(plan.engines[engine], scene, masses);
      }
      entries[engine].run(plan.steps);
    }
  }
  for (std::size_t engine = 0; engine < entries.size(); ++engine) {
    fmt::print("{:<10} {:<7} {:>11}\n", engine == 0 ? named.name : "", plan.engines[engine].name,
               entries[engine].replica ? describe(scene, entries[engine], entries.front()) : "none");
  }
  std::fflush(stdout);
}

}  // namespace

int compare_engines(std::vector<Engine> engines, std::span<char*> arguments) {
  try {
    const Plan plan = read_plan(std::move(engines), arguments);
    for (const Engine& engine : plan.engines) {
      fmt::print("{} {}. ", engine.name, engine.version);
    }
    fmt::print("Processor time on one thread, best of {} runs of {} steps.\n", plan.runs, plan.steps);
    fmt::print("scene      engine  ms per step  Pawl / this  mean height  awake\n");
    for (const NamedScene& scene : plan.scenes) {
      compare(plan, scene);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pawl_versus: %s\n", error.what());
    return 2;
  }
}

}  // namespace pawl::bench
