#include <fmt/core.h>

#include "app/files.hpp"
#include "app/local_match.hpp"
#include "commands/commands.hpp"
#include "pawl/replay/playback.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

Frame recorded_frame(const Context& context, const RenderOptions& options) {
  if (options.local.bots > 0) {
    throw InputError("--bots needs a scene: a recording has its own players");
  }
  const Recording recording = open_recording(context, options.local.scene);
  const TickNumber tick = options.tick.value_or(recording.info().first_tick);
  check_tick(recording, "--tick", tick);
  FramePlayback playback(recording);
  playback.seek(tick);
  return playback.frame();
}

Frame simulated_frame(const Context& context, const RenderOptions& options) {
  LocalMatch match(context, options.local, false);
  while (match.simulation().tick() < options.tick.value_or(0)) {
    match.step();
  }
  Frame frame;
  match.simulation().present(frame);
  return frame;
}

}  // namespace

Status execute(const Context& context, const RenderOptions& options) {
  const std::string& file = options.local.scene;
  const std::string out = options.out.empty() ? std::filesystem::path(file).stem().string() + ".png" : options.out;
  if (extension_of(out) != ".png") {
    throw InputError(fmt::format("--out {}: the picture is a PNG, so its name must end in .png", out));
  }
  const Frame frame = names_recording(file) ? recorded_frame(context, options) : simulated_frame(context, options);
  write_file(out, draw_picture(frame, frame, options.size));
  context.report.say(JsonEvent("picture").text("file", out).count("tick", frame.tick),
                     fmt::format("Wrote tick {} to {}", frame.tick, out));
  return Status::success;
}

}  // namespace pawl::app
