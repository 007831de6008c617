#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "app/files.hpp"
#include "app/first_state.hpp"
#include "app/local_match.hpp"
#include "commands/commands.hpp"
#include "pawl/replay/playback.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

struct RenderOptions {
  /// Its scene may be a recording.
  LocalOptions local{};
  std::optional<TickNumber> tick{};
  Size size{};
  std::string out{};
};

/// Effects fade over a second, so a picture needs those of the ticks before it.
TickNumber a_second_before(TickNumber tick, std::uint32_t tick_rate) {
  return tick - std::min<TickNumber>(tick, tick_rate);
}

Frame effects_of(const Frame& frame) { return {.tick = frame.tick, .effects = frame.effects}; }

Frame recorded_frame(const Context& context, const RenderOptions& options, std::vector<Frame>& earlier) {
  if (options.local.bots > 0) {
    throw InputError("--bots needs a scene: a recording has its own players");
  }
  const Recording recording = open_recording(context, options.local.scene);
  const TickNumber tick = options.tick.value_or(recording.info().first_tick);
  check_tick(recording, "--tick", tick);
  FramePlayback playback = open_frames(context, recording);
  playback.seek(std::max(a_second_before(tick, recording.info().tick_rate), recording.info().first_tick));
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
  const TickNumber first_seen = a_second_before(tick, match.simulation().world().definition().tick_rate);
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

Status execute(const Context& context, const RenderOptions& options) {
  const std::string& file = options.local.scene;
  const std::string out = options.out.empty() ? std::filesystem::path(file).stem().string() + ".png" : options.out;
  if (extension_of(out) != ".png") {
    throw InputError(fmt::format("--out {}: the picture is a PNG, so its name must end in .png", out));
  }
  std::vector<Frame> earlier;
  const Frame frame =
      names_recording(file) ? recorded_frame(context, options, earlier) : simulated_frame(context, options, earlier);
  write_file(out, draw_picture(frame, frame, options.size, earlier));
  context.report.say(JsonEvent("picture").text("file", out).count("tick", frame.tick),
                     fmt::format("Wrote tick {} to {}", frame.tick, out));
  return Status::success;
}

}  // namespace

void add_render_command(CommandLine& line) {
  Command command = line.add("render", "Draw a scene or a recording into a PNG file, with no display",
                             {"yard.toml", "match.replay --tick 300 --size 640x360 --out moment.png"});
  auto& options = command.executes<RenderOptions>(execute);
  command.path("FILE", "", options.local.scene, "A scene (.toml or .mech), a snapshot or a recording").required();
  command.number("--tick", options.tick, "The tick to show (default: the first)");
  add_size(command, options.size);
  command.path("--out", "FILE", options.out, "The PNG file (default: named after FILE, in this folder)");
  add_bots(command, options.local, max_seats);
  command.simulates();
}

}  // namespace pawl::app
