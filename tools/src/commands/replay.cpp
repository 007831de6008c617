#include <fmt/core.h>

#include <algorithm>

#include "app/interrupt.hpp"
#include "app/trace.hpp"
#include "app/velocities.hpp"
#include "commands/commands.hpp"
#include "commands/view_options.hpp"
#include "pawl/replay/playback.hpp"
#include "replay/src/reading/describe.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

struct ReplayOptions {
  std::string file{};
  bool headless = false;
  std::optional<TickNumber> from{};
  std::optional<TickNumber> to{};
  TraceOptions trace{};
  ReviewDef review{};
};

Status finish(const Context& context, const Simulation& last) {
  context.report.say(finished_event(last.tick(), last.hash()).flag("simulated", true),
                     "Finished at " + describe_state(last.tick(), last.hash()));
  return Status::success;
}

/// The hash is the one that the recording holds.
Status finish_unsimulated(const Context& context, const Recording& recording, TickNumber tick) {
  const Hash hash = recording.stored_hash(tick);
  context.report.say(finished_event(tick, hash).flag("simulated", false),
                     "Finished at " + describe_state(tick, hash) + ", as recorded");
  return Status::success;
}

Status stop_early(const Context& context, TickNumber tick) {
  context.report.warn(fmt::format("interrupted at tick {}", tick));
  return Status::interrupted;
}

/// Playback reads only the chunks that it needs, and reaching the end must not pass a damaged file off as sound.
void check_unread_chunks(const ReplayOptions& options, const Recording& recording) {
  if (!options.from && !options.to) {
    describe(recording);
  }
}

Status simulate(const Context& context, const ReplayOptions& options, const Recording& recording, TickNumber from) {
  Playback playback(recording, context.game, context.execution);
  const auto tick = [&] { return playback.simulation().tick(); };
  playback.seek(from);
  Trace trace(options.trace);
  const Interrupt interrupt;
  do {
    trace.write(playback.simulation());
  } while (!(options.to && tick() >= *options.to) && !interrupt.requested() && playback.step());
  trace.finish(context.report);
  check_unread_chunks(options, recording);
  return interrupt.requested() ? stop_early(context, tick()) : finish(context, playback.simulation());
}

/// A row's velocities need the frames on both sides of it, so the playback runs one tick ahead.
Status follow_motion(const Context& context, const ReplayOptions& options, const Recording& recording,
                     FramePlayback& frames, TickNumber from) {
  const RecordingInfo& info = recording.info();
  frames.seek(std::max(from, info.first_tick + 1) - 1);
  Trace trace(options.trace);
  const Interrupt interrupt;
  const auto markers = [&] { return options.trace.path.empty() ? std::vector<Marker>() : frames.markers(); };
  std::vector<Marker> before;
  std::vector<Marker> now = markers();
  TickNumber tick = 0;
  for (bool more = true; more && !interrupt.requested();) {
    tick = frames.frame().tick;
    const bool wanted_last = options.to && tick >= *options.to;
    more = !(wanted_last && tick == info.last_tick) && frames.step() && !wanted_last;
    std::vector<Marker> after = markers();
    const bool follows = frames.frame().tick == tick + 1;
    if (tick >= from && trace.is_due(tick)) {
      trace.write(tick, with_velocities(before, now, follows ? after : std::span<const Marker>(), info.tick_rate));
    }
    before = follows ? std::move(now) : std::vector<Marker>();
    now = std::move(after);
  }
  trace.finish(context.report);
  check_unread_chunks(options, recording);
  return interrupt.requested() ? stop_early(context, tick) : finish_unsimulated(context, recording, tick);
}

Status execute(const Context& context, const ReplayOptions& options) {
  const Recording recording = open_recording(context, options.file);
  const auto [from, to] = choose_ticks(recording, options.from, options.to);
  const bool headless = options.headless || !options.trace.path.empty();
  check_review(options.review, {from, to});
  if (headless && !options.review.screenshot.empty()) {
    throw InputError("--screenshot needs a window, and --trace opens none");
  }
  if (recording.incompatibility(context.game.identity())) {
    FramePlayback frames = open_frames(context, recording);
    return headless ? follow_motion(context, options, recording, frames, from)
                    : finish_unsimulated(context, recording, watch(context, recording, {from, to}, options.review));
  }
  if (headless) {
    return simulate(context, options, recording, from);
  }
  return finish(context, take_over(recording, watch(context, recording, {from, to}, options.review), context.game,
                                   context.execution));
}

}  // namespace

void add_replay_command(CommandLine& line) {
  Command command = line.add("replay", "Watch a recording",
                             {"match.replay", "match.replay --from 60 --to 120 --trace part.csv",
                              "match.replay --tick 600 --follow 0 --screenshot moment.png"});
  auto& options = command.executes<ReplayOptions>(execute);
  command.path("FILE", "", options.file, "A recording").required();
  const Option headless =
      command.flag("--headless", options.headless, "Play it through with no window, as --trace also does");
  command.number("--from", options.from, "Start at tick N");
  command.number("--to", options.to, "Stop at tick N");
  for (Option option : add_review(command, options.review)) {
    option.excludes(headless);
  }
  add_trace(command, options.trace);
  command.sounds();
  command.simulates();
}

}  // namespace pawl::app
