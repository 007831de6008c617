#include <fmt/core.h>

#include "app/bot_client.hpp"
#include "app/files.hpp"
#include "commands/commands.hpp"
#include "pawl/replay/verify.hpp"
#include "peer/participant.hpp"
#include "peer/setup.hpp"
#include "text/escape.hpp"

namespace pawl::app {
namespace {

struct DemoOptions {
  bool headless = false;
  std::optional<TickNumber> ticks{};
  std::uint64_t seed = 1;
  std::string out{};
};

constexpr std::uint32_t bot_count = 3;
constexpr TickNumber headless_seconds = 6;
constexpr const char* loopback = "127.0.0.1";

struct Ending {
  std::string peer;
  TickNumber tick = 0;
  Hash hash{};
};

std::filesystem::path prepare_folder(const Context& context, const DemoOptions& options) {
  const std::optional<std::filesystem::path> folder = options.out.empty() ? data_folder(context.app) : options.out;
  if (!folder) {
    throw InputError("neither XDG_DATA_HOME nor HOME is set, so name a folder with --out");
  }
  make_folder(*folder);
  return *folder;
}

std::unique_ptr<GameScreen> try_screen(const Context& context) {
  try {
    return open_game_screen(context, {.playing = true, .shared = true});
  } catch (const Error& error) {
    context.report.say(fmt::format("No window: {}.", error.what()));
    return nullptr;
  }
}

/// The host's ending comes first.
std::vector<Ending> play(const Context& context, const DemoOptions& options, const std::string& record,
                         GameScreen* screen) {
  Playlist playlist(context, {std::string()}, false);
  const Simulation& first = playlist.first();
  MatchDef rules{.players = bot_count + (screen != nullptr ? 1 : 0), .last_tick = options.ticks};
  if (screen == nullptr && !rules.last_tick) {
    rules.last_tick = headless_seconds * first.world().definition().tick_rate;
  }
  const PeerOptions you{.bind = loopback, .name = "you", .spectate = screen == nullptr, .record = record};
  auto transport = net::open_enet({loopback, 0});
  const net::Address address{loopback, transport->port()};
  Match match = Match::host(std::move(transport), first, rules, define_peer(context, you));

  context.report.say(fmt::format("A host and {} bot clients are playing over ENet at {}.{}", bot_count,
                                 to_string(address), screen != nullptr ? " Close the window to end the match." : ""));
  std::vector<std::unique_ptr<BotClient>> bots;
  for (std::uint32_t bot = 1; bot <= bot_count; ++bot) {
    bots.push_back(std::make_unique<BotClient>(context, address, fmt::format("bot {}", bot), options.seed));
  }
  std::vector<Ending> endings;
  const auto listener = [&](const Match::Event& event) {
    if (const auto* end = std::get_if<Match::Finished>(&event)) {
      endings.push_back({"host", end->tick, end->hash});
    } else if (const auto* failure = std::get_if<Match::RecordingFailed>(&event)) {
      throw InputError(failure->message);
    }
  };
  take_part(context, match,
            {.options = you, .playlist = playlist, .screen = screen, .quiet = true, .listener = listener});
  for (const std::unique_ptr<BotClient>& bot : bots) {
    const Match::Finished end = bot->wait();
    endings.push_back({bot->name(), end.tick, end.hash});
  }
  return endings;
}

void compare(const Context& context, const std::vector<Ending>& endings) {
  bool agreed = true;
  for (const Ending& end : endings) {
    context.report.say(
        JsonEvent("ended").text("peer", end.peer).count("tick", end.tick).text("hash", to_string(end.hash)),
        fmt::format("  {:<10} {}", end.peer, describe_state(end.tick, end.hash)));
    agreed = agreed && end.tick == endings.front().tick && end.hash == endings.front().hash;
  }
  if (!agreed) {
    throw CheckError("the peers and the recording did not all end in the same state");
  }
  context.report.say("Every peer ended on the same hash, and the recording verifies.");
}

void write_picture(const Context& context, const Recording& recording, const std::filesystem::path& path) {
  Highlight highlight;
  Bytes png;
  try {
    highlight = find_highlight(recording);
    png = draw_picture(highlight.frame, {.view = highlight.view});
  } catch (const Error& error) {
    context.report.warn(fmt::format("no picture: {}", error.what()));
    return;
  }
  write_file(path, png);
  context.report.say(JsonEvent("picture").text("file", path.string()).count("tick", highlight.frame.tick),
                     fmt::format("A picture of tick {} is in {}", highlight.frame.tick, path.string()));
}

void print_next_steps(const Context& context, const std::string& record, bool has_window) {
  const std::string program = for_shell(context.program_path);
  const char* bot = has_window ? "" : " --headless --bot";
  context.report.say("");
  context.report.say("Host a match for two:");
  context.report.say(
      fmt::format("  {} host --players 2{}", program, has_window ? "" : " --ticks 600 --headless --bot"));
  context.report.say("Join it from a second terminal, or from another machine with this one's address:");
  context.report.say(fmt::format("  {} join {}:{}{}", program, loopback, net::default_port, bot));
  context.report.say("Replay the match that has just ended:");
  context.report.say(fmt::format("  {} replay {}{}", program, for_shell(record), has_window ? "" : " --headless"));
}

Status execute(const Context& context, const DemoOptions& options) {
  const std::filesystem::path folder = prepare_folder(context, options);
  const std::string record = (folder / "demo.replay").string();
  std::unique_ptr<GameScreen> screen = options.headless ? nullptr : try_screen(context);
  const bool has_window = screen != nullptr;
  std::vector<Ending> endings = play(context, options, record, screen.get());
  screen.reset();

  const Recording recording(record);
  const Verified verified = verify(recording, context.game, context.execution);
  endings.push_back({"recording", verified.tick, verified.hash});
  compare(context, endings);
  if (!has_window) {
    write_picture(context, recording, folder / "demo.png");
  }
  print_next_steps(context, record, has_window);
  context.report.say(finished_event(verified.tick, verified.hash).text("file", record));
  return Status::success;
}

}  // namespace

void add_demo_command(CommandLine& line) {
  Command command =
      line.add("demo", "Show a real match: a host and three bots on this machine", {"", "--headless --out demo"});
  auto& options = command.executes<DemoOptions>(execute);
  command.flag("--headless", options.headless, "Open no window, even with a display");
  command.number("--ticks", options.ticks, "End at tick N (default: with the window, or else after 6 seconds)");
  add_seed(command, options.seed);
  command.path("--out", "FOLDER", options.out, "For the recording and the picture (default: your data folder)")
      .take_last();
  command.sounds();
  command.simulates();
}

}  // namespace pawl::app
