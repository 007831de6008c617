#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "app/files.hpp"
#include "app/first_state.hpp"
#include "app/local_match.hpp"
#include "commands/commands.hpp"
#include "commands/view_options.hpp"
#include "pawl/replay/playback.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

/// An hour at the highest tick rate.
constexpr TickNumber longest_picture_gap = 3'600'000;

struct RenderOptions {
  /// Its scene may be a recording.
  LocalOptions local{};
  std::optional<TickNumber> tick{};
  std::optional<TickNumber> from{};
  std::optional<TickNumber> to{};
  std::optional<TickNumber> every{};
  PictureDef picture{};
  std::string out{};
  bool mute = false;
};

/// Effects fade slowly, so a picture needs those of the ticks before it.
TickNumber first_remembered(TickNumber tick, std::uint32_t tick_rate) {
  return tick - std::min<TickNumber>(tick, TickNumber{remembered_seconds} * tick_rate);
}

void add_quality(Command& command, PictureDef& picture) {
  command.reader("--quality", "LEVEL", "low, medium or high (default)", [&picture](const std::string& text) {
    picture.quality = static_cast<std::size_t>(std::ranges::find(quality_names, text) - quality_names.begin());
    if (picture.quality == quality_names.size()) {
      throw InputError(fmt::format("--quality takes low, medium or high, not '{}'", text));
    }
  });
}

Frame effects_of(const Frame& frame) { return {.tick = frame.tick, .effects = frame.effects}; }

Frame recorded_frame(const Context& context, const RenderOptions& options, std::vector<Frame>& earlier) {
  const Recording recording = open_recording(context, options.local.scene);
  const TickNumber tick = options.tick.value_or(recording.info().first_tick);
  check_tick(recording, "--tick", tick);
  FramePlayback playback = open_frames(context, recording);
  playback.seek(std::max(first_remembered(tick, recording.info().tick_rate), recording.info().first_tick));
  for (; playback.frame().tick < tick; playback.step()) {
    earlier.push_back(effects_of(playback.frame()));
  }
  return playback.frame();
}

Frame simulated_frame(const Context& context, const RenderOptions& options, std::vector<Frame>& earlier) {
  if (names_snapshot(options.local.scene) && !options.tick) {
    return open_snapshot_frame(context, options.local.scene);
  }
  LocalMatch match(context, options.local, false);
  check_not_past(match.simulation(), "--tick", options.tick);
  const TickNumber tick = options.tick.value_or(0);
  const TickNumber first_seen = first_remembered(tick, match.simulation().world().definition().tick_rate);
  Frame frame;
  for (; match.simulation().tick() < tick; match.step()) {
    if (match.simulation().tick() >= first_seen) {
      match.simulation().present(frame);
      earlier.push_back(effects_of(frame));
    }
  }
  match.simulation().present(frame);
  return frame;
}

Status film_recording(const Context& context, const RenderOptions& options, FilmDef film) {
  const Recording recording = open_recording(context, options.local.scene);
  film.ticks = choose_ticks(recording, options.from, options.to);
  FramePlayback playback = open_frames(context, recording);
  playback.seek(std::max(first_remembered(film.ticks.from, recording.info().tick_rate), recording.info().first_tick));
  bool begun = false;
  const auto feed = [&] {
    const bool more = !std::exchange(begun, true) || (playback.frame().tick < film.ticks.to && playback.step());
    return more ? &playback.frame() : nullptr;
  };
  return make_film(context, feed, film);
}

Status film_scene(const Context& context, const RenderOptions& options, FilmDef film) {
  LocalMatch match(context, options.local, false);
  const Simulation& simulation = match.simulation();
  if (!options.to) {
    throw InputError("a scene never ends, so a video or numbered pictures of it need --to TICK");
  }
  check_not_past(simulation, "--from", options.from);
  check_not_past(simulation, "--to", options.to);
  film.ticks = {options.from.value_or(simulation.tick()), *options.to};
  if (film.ticks.to < film.ticks.from) {
    throw InputError(fmt::format("--to {} is before --from {}", film.ticks.to, film.ticks.from));
  }
  while (simulation.tick() < first_remembered(film.ticks.from, simulation.world().definition().tick_rate)) {
    match.step();
  }
  Frame frame;
  bool begun = false;
  const auto feed = [&]() -> const Frame* {
    if (begun && simulation.tick() == film.ticks.to) {
      return nullptr;
    }
    if (std::exchange(begun, true)) {
      match.step();
    }
    simulation.present(frame);
    return &frame;
  };
  return make_film(context, feed, film);
}

/// The user has not named it, so it replaces nothing: `pump.png` may well be a picture that `pump.mech` uses.
std::string default_picture_name(const std::string& file, bool is_numbered) {
  const std::string stem = std::filesystem::path(file).stem().string();
  std::string name = stem + ".png";
  std::error_code ignored;
  for (int number = 2; !is_numbered && std::filesystem::exists(name, ignored); ++number) {
    name = fmt::format("{}-{}.png", stem, number);
  }
  return name;
}

Status execute(const Context& context, const RenderOptions& options) {
  const std::string& file = options.local.scene;
  const bool is_series = options.from || options.to || options.every;
  const std::string out = options.out.empty() ? default_picture_name(file, is_series) : options.out;
  if (!names_picture(out) && !names_video(out)) {
    throw InputError(fmt::format(
        "--out {}: its name must end in .png or .jpg, or for a video in .mp4, .mkv, .mov, .webm or .gif", out));
  }
  if (options.local.bots > 0 && names_recording(file)) {
    throw InputError("--bots needs a scene: a recording has its own players");
  }
  if (options.tick && names_video(out)) {
    throw InputError("--tick is for one picture; a video takes --from and --to");
  }
  if (is_series || names_video(out)) {
    const FilmDef film{.picture = options.picture, .every = options.every, .out = out, .mute = options.mute};
    return names_recording(file) ? film_recording(context, options, film) : film_scene(context, options, film);
  }
  PictureDef picture = options.picture;
  picture.is_jpeg = names_jpeg(out);
  std::vector<Frame> earlier;
  const Frame frame =
      names_recording(file) ? recorded_frame(context, options, earlier) : simulated_frame(context, options, earlier);
  write_file(out, draw_picture(frame, picture, earlier));
  context.report.say(JsonEvent("picture").text("file", out).count("tick", frame.tick),
                     fmt::format("Wrote tick {} to {}", frame.tick, out));
  return Status::success;
}

}  // namespace

void add_render_command(CommandLine& line) {
  Command command = line.add("render", "Draw a scene or a recording into pictures or a video, with no display",
                             {"SCENE", "match.replay --tick 300 --size 640x360 --out moment.png",
                              "SCENE --camera 12,3,9 --look-at 3,1,-4 --out view.jpg", "yard.toml --to 120 --every 10",
                              "match.replay --follow 0 --out match.mp4"});
  auto& options = command.executes<RenderOptions>(execute);
  command.path("FILE", "", options.local.scene, "A scene (.toml or .mech), a snapshot or a recording").required();
  const Option tick = command.number("--tick", options.tick, "The tick of a single picture (default: the first)");
  command.number("--from", options.from, "The first tick of numbered pictures or a video").excludes(tick);
  command.number("--to", options.to, "The last (default: a recording's end)").excludes(tick);
  command.number("--every", options.every, "Ticks from one picture to the next", {1, longest_picture_gap})
      .excludes(tick);
  add_size(command, options.picture.size);
  add_view(command, options.picture.view);
  add_quality(command, options.picture);
  command.path("--out", "FILE", options.out,
               "A .png, .jpg, .mp4, .mkv, .mov, .webm or .gif (default: a new .png named after FILE)");
  add_bots(command, options.local, max_seats);
  command.flag("--mute", options.mute, "Leave the sound out of a video");
  command.simulates();
}

}  // namespace pawl::app
