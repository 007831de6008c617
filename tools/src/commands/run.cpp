#include <fmt/core.h>

#include "app/interrupt.hpp"
#include "app/local_match.hpp"
#include "app/trace.hpp"
#include "commands/commands.hpp"

namespace pawl::app {
namespace {

struct RunOptions {
  LocalOptions local{};
  TickNumber ticks = 600;
  TraceOptions trace{};
};

Status execute(const Context& context, const RunOptions& options) {
  const auto place = [](const std::string& path) { return std::filesystem::absolute(path).lexically_normal(); };
  if (!options.trace.path.empty() && !options.local.record.empty() &&
      place(options.trace.path) == place(options.local.record)) {
    throw InputError("--trace and --record name the same file");
  }
  LocalMatch match(context, options.local, false);
  const Simulation& simulation = match.simulation();
  Trace trace(options.trace);
  const Interrupt interrupt;
  match.start();
  trace.write(simulation);
  while (simulation.tick() < options.ticks && !interrupt.requested()) {
    match.step();
    trace.write(simulation);
  }
  match.finish();
  trace.finish(context.report);

  const std::string state = describe_state(simulation.tick(), simulation.hash());
  if (simulation.tick() < options.ticks) {
    context.report.warn("interrupted at " + state);
    return Status::interrupted;
  }
  const std::string_view kernel = to_string(context.execution.kernel);
  context.report.say(finished_event(simulation.tick(), simulation.hash()).text("kernel", kernel),
                     fmt::format("Finished at {}, on the {} kernels", state, kernel));
  return Status::success;
}

}  // namespace

void add_run_command(CommandLine& line) {
  Command command =
      line.add("run", "Simulate as fast as possible, with no window",
               {"--ticks 600 --bots 4 --record bots.replay", "yard.toml --trace yard.csv --only crate --every 10"});
  auto& options = command.executes<RunOptions>(execute);
  add_scene(command, options.local.scene);
  command.number("--ticks", options.ticks, "How many ticks to simulate (default 600)");
  add_bots(command, options.local, max_seats);
  add_record(command, options.local.record);
  add_trace(command, options.trace);
  command.simulates();
}

}  // namespace pawl::app
