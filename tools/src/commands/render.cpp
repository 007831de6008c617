#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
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
  PictureDef picture{};
  std::string out{};
};

/// Effects fade slowly, so a picture needs those of the ticks before it.
TickNumber first_remembered(TickNumber tick, std::uint32_t tick_rate) {
  return tick - std::min<TickNumber>(tick, TickNumber{remembered_seconds} * tick_rate);
}

Vector3 read_point(std::string_view option, std::string_view text) {
  constexpr double farthest = 2e6;
  Vector3 point;
  std::string_view rest = text;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view number = rest.substr(0, axis < 2 ? rest.find(',') : rest.size());
    rest.remove_prefix(std::min(number.size() + 1, rest.size()));
    double metres = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), metres);
    if (error != std::errc{} || end != number.data() + number.size() || !(std::abs(metres) <= farthest)) {
      throw InputError(fmt::format("{} takes x, y and z in metres, such as 4,1.5,-2, not '{}'", option, text));
    }
    point[axis] = Fixed::from_raw(std::llround(metres * 0x1p32));
  }
  return point;
}

void add_view(Command& command, PictureDef& picture) {
  Option camera =
      command.reader("--camera", "X,Y,Z", "Where the camera stands (default: the overview)",
                     [&picture](const std::string& text) { picture.camera = read_point("--camera", text); });
  Option look_at = command.reader("--look-at", "X,Y,Z", "What it looks at", [&picture](const std::string& text) {
    picture.look_at = read_point("--look-at", text);
  });
  camera.needs(look_at);
  look_at.needs(camera);
  command.number("--follow", picture.followed, "Look from behind the player in this seat", {0, max_seats - 1})
      .excludes(camera);
  command.reader("--quality", "LEVEL", "low, medium or high (default)", [&picture](const std::string& text) {
    picture.quality = static_cast<std::size_t>(std::ranges::find(quality_names, text) - quality_names.begin());
    if (picture.quality == quality_names.size()) {
      throw InputError(fmt::format("--quality takes low, medium or high, not '{}'", text));
    }
  });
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

Status execute(const Context& context, const RenderOptions& options) {
  const std::string& file = options.local.scene;
  const std::string out = options.out.empty() ? std::filesystem::path(file).stem().string() + ".png" : options.out;
  PictureDef picture = options.picture;
  picture.is_jpeg = extension_of(out) == ".jpg" || extension_of(out) == ".jpeg";
  if (!picture.is_jpeg && extension_of(out) != ".png") {
    throw InputError(
        fmt::format("--out {}: the picture is a PNG or a JPEG, so its name must end in .png or .jpg", out));
  }
  std::vector<Frame> earlier;
  const Frame frame =
      names_recording(file) ? recorded_frame(context, options, earlier) : simulated_frame(context, options, earlier);
  write_file(out, draw_picture(frame, frame, picture, earlier));
  context.report.say(JsonEvent("picture").text("file", out).count("tick", frame.tick),
                     fmt::format("Wrote tick {} to {}", frame.tick, out));
  return Status::success;
}

}  // namespace

void add_render_command(CommandLine& line) {
  Command command = line.add("render", "Draw a scene or a recording into a picture, with no display",
                             {"yard.toml", "match.replay --tick 300 --size 640x360 --out moment.png",
                              "arena --camera 12,3,9 --look-at 3,1,-4 --out yard.jpg"});
  auto& options = command.executes<RenderOptions>(execute);
  command.path("FILE", "", options.local.scene, "A scene (.toml or .mech), a snapshot or a recording").required();
  command.number("--tick", options.tick, "The tick to show (default: the first)");
  add_size(command, options.picture.size);
  add_view(command, options.picture);
  command.path("--out", "FILE", options.out, "The .png or .jpg file (default: named after FILE, in this folder)");
  add_bots(command, options.local, max_seats);
  command.simulates();
}

}  // namespace pawl::app
