#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/files.hpp"
#include "bench/cases.hpp"
#include "commands/commands.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

struct BenchOptions {
  std::vector<std::string> cases{};
  std::optional<std::uint32_t> steps{};
  std::uint32_t runs = 1;
};

struct BenchCase {
  std::string_view name;
  std::string_view summary;
  std::function<bench::Result(const bench::Setup&)> measure;
  /// It runs only when named, or with "all".
  bool slow = false;
};

std::vector<BenchCase> bench_cases() {
  using bench::Setup;
  std::vector<BenchCase> cases{
      {"threads", "the pile and a small world, on one thread and on more",
       [](const Setup& setup) { return time_threads(setup, {}, {.side = 5, .layers = 4}); }},
      {"copy", "copying, hashing and saving the pyramid",
       [](const Setup& setup) { return time_copying(setup, bench::pyramid()); }},
      {"rollback", "a copy and eight ticks of the game, against a frame at 60 Hz", bench::time_rollback},
      {"projectiles", "a swarm in flight among bodies", bench::time_projectiles},
      {"network", "bytes of UDP payload a second, at 60 Hz", bench::measure_network},
      {"sleeping", "100 cubes on a turntable, alone and beside 100,000 asleep",
       [](const Setup& setup) { return time_sleeping(setup, 100'000); }, true},
      {"large", "the pile, and ten of them in one bin", [](const Setup& setup) { return time_growth(setup, {}); },
       true},
      {"match", "eight bots in the default scene", bench::time_match, true},
      {"seek", "seeking both ways in an hour's recording of 100 balls", bench::time_seeking, true},
      {"frames", "1280x720 pictures of that match from behind a player, at each quality", time_frames, true},
  };
  auto place = cases.begin();
  for (const bench::NamedScene& scene : bench::named_scenes()) {
    const auto measure = [&scene](const Setup& setup) { return time_scene(setup, scene.make()); };
    place = cases.insert(place, {scene.name, scene.summary, measure}) + 1;
  }
  return cases;
}

std::string case_names(bool slow) {
  std::string names;
  for (const BenchCase& known : bench_cases()) {
    if (known.slow == slow) {
      names += fmt::format("{}{}", names.empty() ? "" : ", ", known.name);
    }
  }
  return names;
}

std::vector<BenchCase> chosen_cases(const std::vector<std::string>& names) {
  std::vector<BenchCase> cases = bench_cases();
  for (const std::string& name : names) {
    if (name != "all" && std::ranges::count(cases, name, &BenchCase::name) == 0) {
      throw InputError(fmt::format("there is no case '{}'. The cases are {}, {} and all", name, case_names(false),
                                   case_names(true)));
    }
  }
  const auto named = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  std::erase_if(
      cases, [&](const BenchCase& known) { return names.empty() ? known.slow : !named(known.name) && !named("all"); });
  return cases;
}

/// Adds a figure to its row's event, and returns it as people read it.
struct FigureWriter {
  std::string operator()(std::monostate /*unknown*/) const {
    event.count(key, std::nullopt);
    return "unknown";
  }
  std::string operator()(std::uint64_t count) const {
    event.count(key, count);
    return std::to_string(count);
  }
  std::string operator()(double measure) const {
    event.number(key, measure);
    return fmt::format("{:.{}f}", measure, std::abs(measure) < 100 ? 3 : 0);
  }
  std::string operator()(std::string_view text) const {
    event.text(key, text);
    return std::string(text);
  }

  JsonEvent& event;
  std::string_view key;
};

void report_rows(const Context& context, std::string_view name, const std::vector<bench::Row>& rows) {
  constexpr std::size_t least_width = 8;
  for (const bench::Row& row : rows) {
    JsonEvent event("bench");
    event.text("case", name).text("kernel", to_string(context.execution.kernel)).count("threads", context.threads);
    std::string headings;
    std::string values;
    for (const auto& [key, value] : row) {
      const std::size_t width = std::max(key.size(), least_width);
      headings += fmt::format("  {:>{}}", key, width);
      values += fmt::format("  {:>{}}", std::visit(FigureWriter{event, key}, value), width);
    }
    if (&row == &rows.front()) {
      std::ranges::replace(headings, '_', ' ');
      context.report.say(headings);
    }
    context.report.say(event, values);
  }
}

void report_phases(const Context& context, std::string_view name, const std::vector<bench::Phase>& phases) {
  double whole = 0;
  for (const bench::Phase& phase : phases) {
    whole += phase.ms_per_step;
  }
  for (const auto& [phase, time] : phases) {
    const double percent = 100 * time / whole;
    context.report.say(JsonEvent("phase")
                           .text("case", name)
                           .text("phase", phase)
                           .number("ms_per_step", time)
                           .number("percent", percent),
                       fmt::format("    {:<24} {:8.3f} ms {:5.1f}%", phase, time, percent));
  }
}

Status execute(const Context& context, const BenchOptions& options) {
  const std::vector<BenchCase> cases = chosen_cases(options.cases);
  const bench::Setup setup{.game = context.game,
                           .default_scene = [&] { return open_scene(context, ""); },
                           .execution = context.execution,
                           .threads = context.threads,
                           .steps = options.steps,
                           .runs = options.runs};
  context.report.say(fmt::format("On the {} kernels and {}", to_string(context.execution.kernel),
                                 context.threads == 1 ? "one thread" : fmt::format("{} threads", context.threads)));
  for (const BenchCase& chosen : cases) {
    context.report.say("");
    context.report.say(fmt::format("{}: {}", chosen.name, chosen.summary));
    const bench::Result result = chosen.measure(setup);
    report_rows(context, chosen.name, result.rows);
    report_phases(context, chosen.name, result.phases);
  }
  return Status::success;
}

}  // namespace

void add_bench_command(CommandLine& line) {
  Command command = line.add("bench", "Time the simulation, phase by phase",
                             {"", "pyramid pile --runs 3", "pile --threads 2", "all"});
  auto& options = command.executes<BenchOptions>(execute);
  command.list("CASE", "", options.cases,
               fmt::format("By default: {}. Slower: {}. Or all", case_names(false), case_names(true)));
  command.number("--steps", options.steps, "Steps in each run (default 300; for match, ten minutes)", {1, 1'000'000});
  command.number("--runs", options.runs, "Take the best of N runs of a scene (default 1)", {1, 1000});
  command.simulates();
}

}  // namespace pawl::app
