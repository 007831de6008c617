#include "app/options.hpp"

#include <fmt/core.h>

#include "app/command_line.hpp"

namespace pawl::app {

void add_scene(Command& command, std::string& scene) {
  command.path("SCENE", "", scene,
               "A .toml, .mech or snapshot file, or the name of a scene that ships with the program");
}

void add_take_over(Command& command, std::optional<TickNumber>& from) {
  command.number("--from", from, "SCENE is a recording: take over at tick N, and play on");
}

void add_save(Command& command, std::string& path) {
  command.state_output("--save", path, "Save the last state as a snapshot file");
}

void add_seed(Command& command, std::uint64_t& seed) {
  command.number("--seed", seed, "Seeds the bots' choices (default 1)");
}

void add_bots(Command& command, LocalOptions& options, std::uint64_t most) {
  command.number("--bots", options.bots, "How many bots play (default 0)", {0, most});
  add_seed(command, options.seed);
}

void add_record(Command& command, std::string& path) { command.state_output("--record", path, "Record the match"); }

void add_trace(Command& command, TraceOptions& options) {
  const Option trace = command.path("--trace", "FILE", options.path, "Write the named bodies' motion as CSV");
  command.list("--only", "NAME,NAME", options.only, "Trace only these bodies").needs(trace);
  command.number("--every", options.every, "Trace only the ticks that N divides", {1}).needs(trace);
}

void add_peer(Command& command, PeerOptions& options) {
  command.text("--name", "TEXT", options.name, "Your player's name");
  command.flag("--headless", options.headless, "Open no window");
  command.sounds();
  const Option bot = command.flag("--bot", options.bot, "A bot plays for you");
  const Option guest = command.list("--guest", "NAME", options.guests, "Take one more seat, for a bot of this name");
  const Option unready = command.flag("--unready", options.unready, "Enter the lobby as not ready");
  command.flag("--spectate", options.spectate, "Watch without playing").excludes(bot).excludes(guest).excludes(unready);
  const Option password =
      command.text("--password", "TEXT", options.password, "The match's password (default: $PAWL_PASSWORD)");
  command.path("--password-file", "FILE", options.password_file, "Read the password from this file's first line")
      .excludes(password);
  add_seed(command, options.seed);
  add_record(command, options.record);
  command.path("--bind", "ADDRESS", options.bind, "Use only this address of this machine");
  command.number("--corrupt-at", options.corrupt_at, "A desync drill: flip one bit of a position at tick N");
}

void add_sync_test(Command& command, bool& sync_test) {
  command.flag("--sync-test", sync_test, "Also save, load and roll back each tick, to find state that is left out");
}

void add_size(Command& command, Size& size) {
  command.reader("--size", "WxH", "In pixels (default 1280x720)", [&size](std::string_view text) {
    const Range range{1, std::numeric_limits<std::uint32_t>::max()};
    const std::size_t cross = text.find_first_of("xX");
    const auto width = whole_number(text.substr(0, cross), range);
    const auto height = cross == std::string_view::npos ? std::nullopt : whole_number(text.substr(cross + 1), range);
    if (!width || !height) {
      throw InputError(fmt::format("--size takes a width and a height in pixels, such as 640x360, not '{}'", text));
    }
    size = {static_cast<std::uint32_t>(*width), static_cast<std::uint32_t>(*height)};
  });
}

}  // namespace pawl::app
