// The commands that make a new file from a recording: clip, strip, rebuild and snapshot.
#include "pawl/replay/edit.hpp"

#include <fmt/core.h>

#include "app/files.hpp"
#include "app/interrupt.hpp"
#include "app/progress.hpp"
#include "commands/commands.hpp"
#include "pawl/replay/playback.hpp"
#include "replay/src/reading/describe.hpp"

namespace pawl::app {
namespace {

struct EditOptions {
  std::string file{};
  std::string out{};
  std::optional<TickNumber> from{};
  std::optional<TickNumber> to{};
};

class EditInterrupted : public std::exception {};

/// An edit reads only the chunks that it needs, so it may succeed in spite of damage.
void warn_of_unread_damage(const Context& context, const Recording& source) {
  try {
    describe(source);
  } catch (const CheckError& error) {
    context.report.warn(fmt::format("{}; the new file does not need that part", error.what()));
  }
}

/// Runs an edit with its progress shown, and describes the result.
Status write_edit(const Context& context, const Recording& source, const std::string& out, TickSpan ticks,
                  const std::function<void(const TickListener&)>& edit) {
  check_new_file(out);
  Progress progress(context.report, out, ticks.from, ticks.to);
  const Interrupt interrupt;
  try {
    edit([&](TickNumber tick) {
      progress.reach(tick);
      if (interrupt.requested()) {
        throw EditInterrupted();
      }
    });
  } catch (const EditInterrupted&) {
    context.report.warn(fmt::format("interrupted, so {} was not written", out));
    return Status::interrupted;
  }
  warn_of_unread_damage(context, source);
  const RecordingInfo info = Recording(out).info();
  const std::uintmax_t bytes = std::filesystem::file_size(out);
  context.report.say(
      JsonEvent("written")
          .text("file", out)
          .count("first_tick", info.first_tick)
          .count("last_tick", info.last_tick)
          .count("file_bytes", bytes),
      fmt::format("Wrote ticks {} to {} to {}, in {} bytes", info.first_tick, info.last_tick, out, bytes));
  return Status::success;
}

Status execute_clip(const Context& context, const EditOptions& options) {
  const Recording source = open_recording(context, options.file);
  const TickSpan ticks = choose_ticks(source, options.from, options.to);
  if (const auto reason = source.incompatibility(context.game.identity())) {
    context.report.warn(fmt::format("{}; the clip starts at the keyframe of tick {}", *reason,
                                    source.keyframe_before(ticks.from).tick));
  }
  return write_edit(context, source, options.out, ticks, [&](const TickListener& progress) {
    clip(source, options.out, ticks.from, ticks.to, context.game, context.execution, progress);
  });
}

Status execute_strip(const Context& context, const EditOptions& options) {
  const Recording source = open_recording(context, options.file);
  const RecordingInfo& info = source.info();
  const Status status = write_edit(context, source, options.out, choose_ticks(source),
                                   [&](const TickListener& progress) { strip_motion(source, options.out, progress); });
  if (status == Status::success) {
    context.report.warn(fmt::format(
        "{} has no motion track: only a build with physics revision {} and rules version {} of '{}' can show it or "
        "rebuild that, {}. Keep {} if the match should outlive such builds",
        options.out, info.physics_revision, info.game.rules_version, info.game.name,
        source.incompatibility(context.game.identity()) ? "and this build is none" : "as this one can", options.file));
  }
  return status;
}

Status execute_rebuild(const Context& context, const EditOptions& options) {
  const Recording source = open_recording(context, options.file);
  return write_edit(context, source, options.out, choose_ticks(source), [&](const TickListener& progress) {
    rebuild_motion(source, options.out, context.game, context.execution, progress);
  });
}

Status execute_snapshot(const Context& context, const EditOptions& options) {
  const Recording source = open_recording(context, options.file);
  const TickNumber tick = options.to.value_or(source.info().last_tick);
  check_tick(source, "--tick", tick);
  if (const auto reason = source.incompatibility(context.game.identity())) {
    context.report.warn(*reason + "; saving the nearest keyframe instead");
    write_snapshot(context, options.out, source.keyframe_before(tick));
  } else {
    write_snapshot(context, options.out, snapshot_of(take_over(source, tick, context.game, context.execution)));
  }
  return Status::success;
}

EditOptions& declare_edit(Command& command, Status (*execute)(const Context&, const EditOptions&)) {
  auto& options = command.executes<EditOptions>(execute);
  command.path("FILE", "", options.file, "A recording").required();
  command.state_output("--out", options.out, "The new file, which must not exist").required();
  return options;
}

}  // namespace

void add_edit_commands(CommandLine& line) {
  Command clipping = line.add("clip", "Copy part of a recording into a new one",
                              {"match.replay --from 600 --to 900 --out goal.replay"});
  EditOptions& range = declare_edit(clipping, execute_clip);
  clipping.number("--from", range.from, "Start at tick N");
  clipping.number("--to", range.to, "Stop at tick N");
  clipping.simulates();

  Command stripping =
      line.add("strip", "Copy a recording without its motion track, for size", {"match.replay --out small.replay"});
  declare_edit(stripping, execute_strip);

  Command rebuilding =
      line.add("rebuild", "Copy a recording with its motion track made anew", {"small.replay --out whole.replay"});
  declare_edit(rebuilding, execute_rebuild);
  rebuilding.simulates();

  Command saving = line.add("snapshot", "Save one state of a recording, to use as a scene",
                            {"match.replay --tick 600 --out moment.snapshot"});
  saving.number("--tick", declare_edit(saving, execute_snapshot).to, "The state to save (default: the last)");
  saving.simulates();
}

}  // namespace pawl::app
