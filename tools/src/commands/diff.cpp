#include <fmt/core.h>

#include <variant>

#include "app/files.hpp"
#include "commands/commands.hpp"
#include "commands/view_options.hpp"
#include "pawl/replay/playback.hpp"
#include "pawl/replay/snapshot.hpp"
#include "regression/findings.hpp"
#include "sim/src/match/body_differences.hpp"

namespace pawl::app {
namespace {

struct DiffOptions {
  std::string first{};
  std::string second{};
  bool view = false;
  ReviewDef review{};
};

struct DiffSide {
  std::string path;
  std::variant<Recording, Snapshot> content;

  [[nodiscard]] const Recording* recording() const { return std::get_if<Recording>(&content); }

  [[nodiscard]] std::string origin() const {
    const auto text = [](const auto& made) {
      return fmt::format("physics revision {} and the game '{}' with rules version {}", made.physics_revision,
                         made.game.name, made.game.rules_version);
    };
    return recording() != nullptr ? text(recording()->info()) : text(std::get<Snapshot>(content));
  }
};

DiffSide open_side(const Context& context, const std::string& path) {
  if (names_snapshot(path)) {
    return {path, read_snapshot(path)};
  }
  if (const std::string extension = extension_of(path); extension == ".toml" || extension == ".mech") {
    throw InputError(
        fmt::format("{}: this is a scene; record it first, with `{} run SCENE --record FILE`", path, context.app.name));
  }
  return {path, open_recording(context, path)};
}

Status report_same(const Context& context, TickNumber first, TickNumber last) {
  context.report.say(JsonEvent("same").count("first_tick", first).count("last_tick", last),
                     first == last ? fmt::format("No difference at tick {}.", first)
                                   : fmt::format("No difference from tick {} to tick {}.", first, last));
  return Status::success;
}

void report_divergence(const Context& context, const Divergence& divergence, const std::string& heading,
                       const std::vector<std::string>& details) {
  JsonEvent event("differs");
  context.report.say(add_keys(event, divergence), fmt::format("{} at {}", heading, place_of(divergence)));
  for (const std::string& line : details) {
    context.report.say("  " + line);
  }
}

void warn_of_uncompared(const Context& context, const DiffSide& side, const Comparison& comparison) {
  const RecordingInfo& info = side.recording()->info();
  if (info.first_tick < comparison.first_tick || info.last_tick > comparison.last_tick) {
    context.report.warn(fmt::format("{} has ticks {} to {}, and only {} to {} are in both", side.path, info.first_tick,
                                    info.last_tick, comparison.first_tick, comparison.last_tick));
  }
  for (const auto& [after, tick] : info.restarts) {
    const std::string gap = after + 1 < tick ? fmt::format(", and lacks ticks {} to {}", after + 1, tick - 1) : "";
    context.report.warn(fmt::format("{} restarts from a snapshot at tick {}{}", side.path, tick, gap));
  }
}

void view_recordings(const Context& context, const DiffOptions& options, const DiffSide& first, const DiffSide& second,
                     const Comparison& comparison) {
  const Divergence& divergence = *comparison.divergence;
  const TickSpan ticks{comparison.first_tick, comparison.last_tick};
  check_review(options.review, ticks);
  ReviewDef review = options.review;
  review.tick = review.tick.value_or(divergence.tick);
  const Findings findings{
      first.path, second.path, {"First difference at " + place_of(divergence) + "."}, divergence.difference.body};
  watch_difference(context, *first.recording(), *second.recording(), ticks, findings, review);
}

Status diff_recordings(const Context& context, const DiffOptions& options, const DiffSide& first,
                       const DiffSide& second) {
  const Comparison comparison = compare(*first.recording(), *second.recording(), context.game, context.execution);
  warn_of_uncompared(context, first, comparison);
  warn_of_uncompared(context, second, comparison);
  if (const std::optional<InputDifference>& inputs = comparison.inputs) {
    const auto slot = inputs->seat ? std::optional(static_cast<std::uint64_t>(*inputs->seat)) : std::nullopt;
    context.report.say(
        JsonEvent("inputs_differ").count("tick", inputs->tick).count("slot", slot).text("part", inputs->part),
        sentence_of(*inputs));
  }
  if (!comparison.divergence) {
    return report_same(context, comparison.first_tick, comparison.last_tick);
  }
  report_divergence(context, *comparison.divergence, "First difference", details_of(*comparison.divergence));
  if (options.view) {
    view_recordings(context, options, first, second, comparison);
  }
  return Status::check_failed;
}

struct ComparedState {
  TickNumber tick = 0;
  Bytes bytes{};
  bool is_simulated = false;
};

/// Of a recording, the state at the tick of the other side's snapshot.
ComparedState state_to_compare(const Context& context, const DiffSide& side, const DiffSide& other) {
  if (const auto* snapshot = std::get_if<Snapshot>(&side.content)) {
    return {snapshot->tick, snapshot->bytes};
  }
  const Recording& recording = *side.recording();
  const TickNumber tick = std::get<Snapshot>(other.content).tick;
  check_tick(recording, "the tick of " + other.path, tick);
  for (const auto& [after, restart] : recording.info().restarts) {
    if (after < tick && tick < restart) {
      throw InputError(fmt::format("{} is of tick {}, and {} lacks the ticks between {} and {}", other.path, tick,
                                   side.path, after, restart));
    }
  }
  Snapshot keyframe = recording.keyframe_before(tick);
  if (keyframe.tick == tick) {
    return {tick, std::move(keyframe.bytes)};
  }
  if (const std::optional<std::string> reason = recording.incompatibility(context.game.identity())) {
    throw InputError(fmt::format("{}; and it has no keyframe at tick {}, the last before that being at {}", *reason,
                                 tick, keyframe.tick));
  }
  Playback playback(recording, context.game, context.execution);
  playback.seek(tick);
  return {tick, playback.simulation().save(), true};
}

/// Of another game than this one, only the world can be shown.
ShownState state_to_show(const Context& context, const DiffSide& side, const ComparedState& state) {
  const GameIdentity& game =
      side.recording() != nullptr ? side.recording()->info().game : std::get<Snapshot>(side.content).game;
  ShownState shown{{}, World::load(state.bytes)};
  game.name == context.game.identity().name ? Simulation::load(state.bytes, context.game).present(shown.frame)
                                            : shown.world.present(shown.frame);
  shown.frame.tick = state.tick;
  return shown;
}

Status diff_states(const Context& context, const DiffOptions& options, const DiffSide& first, const DiffSide& second) {
  const ComparedState a = state_to_compare(context, first, second);
  const ComparedState b = state_to_compare(context, second, first);
  if (a.tick != b.tick) {
    context.report.warn(fmt::format("{} is of tick {}, and {} of tick {}", first.path, a.tick, second.path, b.tick));
  }
  const std::optional<Difference> difference = first_difference(a.bytes, b.bytes);
  if (!difference) {
    return report_same(context, a.tick, a.tick);
  }
  const bool is_simulated = a.is_simulated || b.is_simulated;
  Divergence divergence{a.tick, a.tick, *difference,
                        is_simulated ? Divergence::Source::simulation : Divergence::Source::keyframe, a.tick};
  std::vector<std::string> details{to_string(*difference),
                                   is_simulated ? "That is from the snapshot, and from re-simulation of the recording."
                                                : "That is from the two stored states."};
  if (difference->body.empty()) {
    details.emplace_back("No body differs.");
  } else if (const std::size_t bodies = body_differences(World::load(a.bytes), World::load(b.bytes)).size();
             bodies > 1) {
    divergence.other_bodies = bodies - 1;
    details.push_back(fmt::format("Other bodies that differ: {}.", bodies - 1));
  }
  report_divergence(context, divergence, "They differ", details);
  if (options.view) {
    check_review(options.review, {a.tick, a.tick});
    const std::vector<std::string> lines{fmt::format("At {}: {}", place_of(divergence), difference->field),
                                         "A: " + difference->first_value, "B: " + difference->second_value};
    const Findings findings{first.path, second.path, lines, difference->body};
    show_difference(context, state_to_show(context, first, a), state_to_show(context, second, b), findings,
                    options.review);
  }
  return Status::check_failed;
}

Status execute(const Context& context, const DiffOptions& options) {
  const DiffSide first = open_side(context, options.first);
  const DiffSide second = open_side(context, options.second);
  if (first.origin() != second.origin()) {
    context.report.warn(
        fmt::format("{} is from {}; {} is from {}", first.path, first.origin(), second.path, second.origin()));
  }
  const bool are_recordings = first.recording() != nullptr && second.recording() != nullptr;
  return are_recordings ? diff_recordings(context, options, first, second)
                        : diff_states(context, options, first, second);
}

}  // namespace

void add_diff_command(CommandLine& line) {
  Command command = line.add(
      "diff", "Find the first tick, body and field at which two recordings or snapshots differ",
      {"host.replay client.replay", "odd.snapshot agreed.snapshot --json", "host.replay client.replay --view"});
  auto& options = command.executes<DiffOptions>(execute);
  command.path("A", "", options.first, "A recording or a snapshot file").required();
  command.path("B", "", options.second, "Another").required();
  const Option view = command.flag("--view", options.view, "If they differ, show B as ghosts over A in a window");
  for (Option option : add_review(command, options.review)) {
    option.needs(view);
  }
  command.sounds();
  command.simulates();
}

}  // namespace pawl::app
