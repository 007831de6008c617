#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "bench/network.hpp"
#include "bench/projectiles.hpp"
#include "bench/sleeping.hpp"
#include "bench/stacks.hpp"
#include "commands/commands.hpp"

namespace pawl::app {
namespace {

struct BenchOptions {
  std::vector<std::string> cases{};
  std::optional<std::uint32_t> steps{};
  std::optional<std::uint32_t> runs{};
};

constexpr std::string_view sleeping_case = "sleeping";
constexpr std::string_view projectiles_case = "projectiles";
constexpr std::string_view network_case = "network";

JsonEvent bench_event(const Context& context, std::string_view name) {
  return JsonEvent("bench").text("case", name).text("kernel", to_string(context.execution.kernel));
}

void time_stack(const Context& context, const bench::StackScene& scene, std::uint32_t steps, std::uint32_t runs) {
  const std::vector<BodyDef> bodies = scene.bodies();
  double best = std::numeric_limits<double>::max();
  for (std::uint32_t run = 0; run < runs; ++run) {
    best = std::min(best, bench::time_steps(bodies, steps, context.execution));
  }
  const auto moving = static_cast<std::uint64_t>(std::ranges::count(bodies, BodyType::dynamic, &BodyDef::type));
  context.report.say(
      bench_event(context, scene.name).count("bodies", moving).number("ms_per_step", best),
      fmt::format("{:<9} {:7.3f} ms of CPU time per step, {} bodies, best of {} runs", scene.name, best, moving, runs));
}

void time_sleeping(const Context& context, std::uint32_t steps) {
  const auto [alone, beside] = bench::time_sleeping(steps, context.execution);
  context.report.say(fmt::format("{:<9} median microseconds for {} awake bodies: alone, beside {} sleeping, ratio",
                                 sleeping_case, bench::awake_bodies, bench::sleeping_bodies));
  using Costs = bench::TickCosts;
  for (const auto& [work, cost] : {std::pair{"step", &Costs::step}, {"copy", &Costs::copy}, {"hash", &Costs::hash}}) {
    const double ratio = beside.*cost / alone.*cost;
    context.report.say(bench_event(context, sleeping_case)
                           .text("work", work)
                           .number("alone_us", alone.*cost)
                           .number("beside_us", beside.*cost)
                           .number("ratio", ratio),
                       fmt::format("  {} {:10.2f} {:10.2f} {:7.2f}", work, alone.*cost, beside.*cost, ratio));
  }
}

void time_projectiles(const Context& context, std::uint32_t steps) {
  const bench::SwarmCosts costs = bench::time_swarm(steps, context.execution);
  context.report.say(bench_event(context, projectiles_case)
                         .count("projectiles", bench::swarm_size)
                         .count("bodies", costs.bodies)
                         .number("ms_per_step", costs.step)
                         .number("hits_per_step", costs.hits)
                         .number("copy_ms", costs.copy)
                         .number("hash_ms", costs.hash));
  context.report.say(fmt::format("{} {:.3f} ms of CPU time per step, {} in flight among {} bodies, {:.0f} hits a step",
                                 projectiles_case, costs.step, bench::swarm_size, costs.bodies, costs.hits));
  context.report.say(fmt::format("  copy {:.3f} ms, hash {:.3f} ms", costs.copy, costs.hash));
}

void measure_network(const Context& context, std::uint32_t ticks) {
  context.report.say(fmt::format("{:<9} bytes per second of UDP payload, at 60 Hz", network_case));
  context.report.say("  players  bodies  player down  player up    host up");
  for (const std::uint32_t players : bench::player_counts) {
    for (const std::uint32_t bodies : bench::body_counts) {
      const auto [player_down, player_up, host_up] = bench::measure_bandwidth(players, bodies, ticks);
      context.report.say(
          bench_event(context, network_case)
              .count("players", players)
              .count("bodies", bodies)
              .number("player_down", player_down)
              .number("player_up", player_up)
              .number("host_up", host_up),
          fmt::format("  {:7} {:7} {:12.0f} {:10.0f} {:10.0f}", players, bodies, player_down, player_up, host_up));
    }
  }
}

Status execute(const Context& context, const BenchOptions& options) {
  const auto scenes = bench::stack_scenes();
  for (const std::string& name : options.cases) {
    if (name != sleeping_case && name != projectiles_case && name != network_case &&
        std::ranges::count(scenes, name, &bench::StackScene::name) == 0) {
      throw InputError(fmt::format("there is no case '{}'. The cases are: pyramid pile {} {} {}", name, sleeping_case,
                                   projectiles_case, network_case));
    }
  }
  const auto chosen = [&](std::string_view name) {
    return options.cases.empty() || std::ranges::count(options.cases, name) > 0;
  };
  const std::uint32_t steps = options.steps.value_or(bench::default_steps);
  context.report.say(fmt::format("{} steps on {}, on the {} kernels", steps,
                                 context.threads == 1 ? "one thread" : fmt::format("{} threads", context.threads),
                                 to_string(context.execution.kernel)));
  for (const bench::StackScene& scene : scenes) {
    if (chosen(scene.name)) {
      time_stack(context, scene, steps, options.runs.value_or(bench::default_runs));
    }
  }
  if (chosen(sleeping_case)) {
    time_sleeping(context, steps);
  }
  if (chosen(projectiles_case)) {
    time_projectiles(context, steps);
  }
  if (chosen(network_case)) {
    measure_network(context, steps);
  }
  return Status::success;
}

}  // namespace

void add_bench_command(CommandLine& line) {
  Command command = line.add("bench", "Time the simulation", {"", "pyramid --runs 5"});
  auto& options = command.executes<BenchOptions>(execute);
  command.list("CASE", "", options.cases, "pyramid, pile, sleeping or projectiles (default: all)");
  command.number("--steps", options.steps, "Steps in each run (default 300)", {1, 1'000'000});
  command.number("--runs", options.runs, "Take the best of N runs of a stack (default 3)", {1, 1000});
  command.simulates();
}

}  // namespace pawl::app
