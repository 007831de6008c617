#include <fmt/core.h>

#include "app/interrupt.hpp"
#include "app/trace.hpp"
#include "commands/commands.hpp"
#include "pawl/replay/playback.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

struct ReplayOptions {
  std::string file{};
  bool headless = false;
  std::optional<TickNumber> from{};
  std::optional<TickNumber> to{};
  TraceOptions trace{};
};

Status finish(const Context& context, const Simulation& last) {
  context.report.say(finished_event(last.tick(), last.hash()),
                     "Finished at " + describe_state(last.tick(), last.hash()));
  return Status::success;
}

Status simulate(const Context& context, const ReplayOptions& options, const Recording& recording, TickNumber from) {
  Playback playback(recording, context.game, context.execution);
  playback.seek(from);
  Trace trace(options.trace);
  const Interrupt interrupt;
  do {
    trace.write(playback.simulation());
  } while (playback.simulation().tick() != options.to && !interrupt.requested() && playback.step());
  trace.finish(context.report);
  if (interrupt.requested()) {
    context.report.warn(fmt::format("interrupted at tick {}", playback.simulation().tick()));
    return Status::interrupted;
  }
  return finish(context, playback.simulation());
}

Status show(const Context& context, const Recording& recording, TickNumber from, TickNumber to) {
  const TickNumber last_shown = watch(context.app, recording, from, to);
  // Watching needs only the frames. The hash needs this build's physics and game.
  if (const auto reason = recording.incompatibility(context.game.identity())) {
    context.report.warn(*reason);
    return Status::success;
  }
  Playback playback(recording, context.game, context.execution);
  playback.seek(last_shown);
  return finish(context, playback.simulation());
}

Status execute(const Context& context, const ReplayOptions& options) {
  const Recording recording = open_recording(context, options.file);
  const TickNumber from = options.from.value_or(recording.info().first_tick);
  const TickNumber to = options.to.value_or(recording.info().last_tick);
  check_tick(recording, "--from", from);
  check_tick(recording, "--to", to);
  if (to < from) {
    throw InputError(fmt::format("--to {} is before --from {}", to, from));
  }
  const bool headless = options.headless || !options.trace.path.empty();
  return headless ? simulate(context, options, recording, from) : show(context, recording, from, to);
}

}  // namespace

void add_replay_command(CommandLine& line) {
  Command command =
      line.add("replay", "Watch a recording", {"match.replay", "match.replay --from 60 --to 120 --trace part.csv"});
  auto& options = command.executes<ReplayOptions>(execute);
  command.path("FILE", "", options.file, "A recording").required();
  command.flag("--headless", options.headless, "Simulate it again with no window, as --trace also does");
  command.number("--from", options.from, "Start at tick N");
  command.number("--to", options.to, "Stop at tick N");
  add_trace(command, options.trace);
  command.simulates();
}

}  // namespace pawl::app
