#include <fmt/core.h>

#include "app/first_state.hpp"
#include "app/interrupt.hpp"
#include "app/local_match.hpp"
#include "app/trace.hpp"
#include "commands/commands.hpp"
#include "regression/findings.hpp"

namespace pawl::app {
namespace {

constexpr TickNumber default_run_ticks = 600;

struct RunOptions {
  LocalOptions local{};
  std::optional<TickNumber> ticks{};
  TraceOptions trace{};
  bool sync_test = false;
};

Status execute(const Context& context, const RunOptions& options) {
  check_distinct("--trace", options.trace.path, "SCENE", options.local.scene);
  check_distinct("--trace", options.trace.path, "--record", options.local.record);
  check_distinct("--trace", options.trace.path, "--save", options.local.save);
  LocalMatch match(context, options.local, false);
  const Simulation& simulation = match.simulation();
  check_not_past(simulation, "--ticks", options.ticks);
  const TickNumber last = options.ticks.value_or(simulation.tick() + default_run_ticks);
  Trace trace(options.trace);
  auto sync = options.sync_test ? std::make_optional<SyncTest>(simulation, context.sized_game, context.execution)
                                : std::nullopt;
  std::optional<SyncFault> fault;
  const Interrupt interrupt;
  match.start();
  trace.write(simulation);
  while (simulation.tick() < last && !fault && !interrupt.requested()) {
    match.step();
    trace.write(simulation);
    fault = sync ? sync->check(match.last_tick(), simulation) : std::nullopt;
  }
  match.finish();
  trace.finish(context.report);
  if (fault) {
    print_fault(context.report, *fault);
    return Status::check_failed;
  }

  const std::string state = describe_state(simulation.tick(), simulation.hash());
  if (simulation.tick() < last) {
    context.report.warn("interrupted at " + state);
    return Status::interrupted;
  }
  if (sync) {
    context.report.say("The sync test passed");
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
  command.number("--ticks", options.ticks, "End at tick N (default: 600 ticks after the start)");
  add_take_over(command, options.local.from);
  add_bots(command, options.local, max_seats);
  add_record(command, options.local.record);
  add_save(command, options.local.save);
  add_trace(command, options.trace);
  add_sync_test(command, options.sync_test);
  command.simulates();
}

}  // namespace pawl::app
