// The only file that includes CLI11, which is slow to compile.
#include "app/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>
#include <limits>
#include <memory>

#include "pawl/net/transport.hpp"

namespace pawl::app {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

struct Range {
  std::uint64_t least = 0;
  std::uint64_t most = unlimited;
};

/// Only decimal digits: CLI11's own reading takes 010 for 8, and wraps -1 round.
std::optional<std::uint64_t> whole_number(std::string_view text, Range range) {
  std::uint64_t value = 0;
  const char* begin = std::to_address(text.begin());
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(begin, end, value);
  const bool valid = error == std::errc{} && stop == end && value >= range.least && value <= range.most;
  return valid ? std::optional(value) : std::nullopt;
}

CLI::Option* add_reader(CLI::App& command, const std::string& name, const std::string& type, const std::string& help,
                        const std::function<void(const std::string&)>& read) {
  return command.add_option_function<std::string>(name, read, help)->type_name(type);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, const std::string& type, std::string& target,
                      const std::string& help) {
  return add_reader(command, name, type, help, [&target, name](const std::string& text) {
    if (text.empty()) {
      throw InputError(name + " is empty");
    }
    if (text == "-") {
      throw InputError(name + " cannot be '-': no command uses standard input or output as a file");
    }
    target = text;
  });
}

template <class Number>
void store(Number& target, std::uint64_t value) {
  target = static_cast<Number>(value);
}

template <class Number>
void store(std::optional<Number>& target, std::uint64_t value) {
  target = static_cast<Number>(value);
}

template <class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, const std::string& help,
                        Range range = {}) {
  return add_reader(command, name, "N", help, [&target, name, range](const std::string& text) {
    const auto value = whole_number(text, range);
    if (!value) {
      const std::string top = range.most == unlimited ? "upwards" : fmt::format("to {}", range.most);
      throw InputError(fmt::format("{} takes a whole number from {} {}, not '{}'", name, range.least, top, text));
    }
    store(target, *value);
  });
}

Size read_size(std::string_view text) {
  const Range range{1, std::numeric_limits<std::uint32_t>::max()};
  const std::size_t cross = text.find_first_of("xX");
  const auto width = whole_number(text.substr(0, cross), range);
  const auto height = cross == std::string_view::npos ? std::nullopt : whole_number(text.substr(cross + 1), range);
  if (!width || !height) {
    throw InputError(fmt::format("--size takes a width and a height in pixels, such as 640x360, not '{}'", text));
  }
  return {static_cast<std::uint32_t>(*width), static_cast<std::uint32_t>(*height)};
}

void add_scene(CLI::App& command, std::string& scene) {
  add_text(command, "SCENE", "", scene, "A .toml or .mech file, or the name of a scene that ships with the program");
}

void add_seed(CLI::App& command, std::uint64_t& seed) {
  add_number(command, "--seed", seed, "Seeds the bots' choices (default 1)");
}

void add_bots(CLI::App& command, LocalOptions& options, std::uint64_t most) {
  add_number(command, "--bots", options.bots, "How many bots play (default 0)", {0, most});
  add_seed(command, options.seed);
}

void add_record(CLI::App& command, std::string& path) {
  add_text(command, "--record", "FILE", path, "Record the match");
}

void add_trace(CLI::App& command, TraceOptions& options) {
  CLI::Option* trace = add_text(command, "--trace", "FILE", options.path, "Write the named bodies' motion as CSV");
  command.add_option("--only", options.only, "Trace only these bodies")
      ->type_name("NAME,NAME")
      ->allow_extra_args(false)
      ->needs(trace);
  add_number(command, "--every", options.every, "Trace only the ticks that N divides", {1})->needs(trace);
}

void add_peer(CLI::App& command, PeerOptions& options) {
  add_reader(command, "--name", "TEXT", "Your player's name", [&](const std::string& name) { options.name = name; });
  command.add_flag("--headless", options.headless, "Open no window");
  CLI::Option* bot = command.add_flag("--bot", options.bot, "A bot plays for you");
  CLI::Option* guest = command.add_option("--guest", options.guests, "Take one more seat, for a bot of this name")
                           ->type_name("NAME")
                           ->allow_extra_args(false);
  CLI::Option* unready = command.add_flag("--unready", options.unready, "Enter the lobby as not ready");
  command.add_flag("--spectate", options.spectate, "Watch without playing")->excludes(bot, guest, unready);
  CLI::Option* password = add_reader(command, "--password", "TEXT", "The match's password (default: $PAWL_PASSWORD)",
                                     [&](const std::string& text) { options.password = text; });
  add_text(command, "--password-file", "FILE", options.password_file, "Read the password from this file's first line")
      ->excludes(password);
  add_seed(command, options.seed);
  add_record(command, options.record);
  add_text(command, "--bind", "ADDRESS", options.bind, "Use only this address of this machine");
  add_number(command, "--corrupt-at", options.corrupt_at, "A desync drill: flip one bit of a position at tick N");
}

void add_options(CLI::App& command, RunOptions& options) {
  add_scene(command, options.local.scene);
  add_number(command, "--ticks", options.ticks, "How many ticks to simulate (default 600)");
  add_bots(command, options.local, max_seats);
  add_record(command, options.local.record);
  add_trace(command, options.trace);
}

void add_options(CLI::App& command, PlayOptions& options) {
  add_scene(command, options.local.scene);
  add_number(command, "--ticks", options.ticks, "End at tick N");
  add_bots(command, options.local, max_seats - 1);
  add_record(command, options.local.record);
}

void add_options(CLI::App& command, HostOptions& options) {
  add_scene(command, options.scene);
  add_number(command, "--port", options.port, fmt::format("UDP port (default {}); 0 takes any", net::default_port),
             {0, std::numeric_limits<std::uint16_t>::max()});
  add_number(command, "--players", options.players, "Start once N are ready, you included (default 1)", {0, max_seats});
  add_number(command, "--max-players", options.max_players, fmt::format("Refuse more (default {})", max_seats),
             {1, max_seats});
  add_number(command, "--ticks", options.ticks, "End each scene at tick N");
  command.add_option("--next", options.next_scenes, "A scene to play afterwards, with the same peers")
      ->type_name("SCENE")
      ->allow_extra_args(false);
  command.add_flag("--repeat", options.repeat, "After the last scene, start again with the first");
  command.add_flag("--stand-ins", options.stand_ins, "A bot plays on for a player who has gone");
  command.add_flag("--strict", options.strict, "Wait for every input instead of replacing late ones");
  add_peer(command, options.peer);
}

void add_options(CLI::App& command, JoinOptions& options) {
  add_text(command, "HOST:PORT", "", options.address, "The host's name or address; the port may be left out")
      ->required();
  add_peer(command, options.peer);
}

void add_options(CLI::App& command, ReplayOptions& options) {
  add_text(command, "FILE", "", options.file, "A recording")->required();
  command.add_flag("--headless", options.headless, "Simulate it again with no window, as --trace also does");
  add_number(command, "--from", options.from, "Start at tick N");
  add_number(command, "--to", options.to, "Stop at tick N");
  add_trace(command, options.trace);
}

void add_options(CLI::App& command, VerifyOptions& options) {
  command.add_option("FILE", options.files, "Recordings")->type_name("")->required();
}

void add_options(CLI::App& command, InfoOptions& options) {
  add_text(command, "FILE", "", options.file, "A scene (.toml or .mech), a recording, or an OBJ or STL mesh")
      ->required();
}

void add_options(CLI::App& command, RenderOptions& options) {
  add_text(command, "FILE", "", options.local.scene, "A scene (.toml or .mech) or a recording")->required();
  add_number(command, "--tick", options.tick, "The tick to show (default: the first)");
  add_reader(command, "--size", "WxH", "In pixels (default 1280x720)",
             [&](const std::string& text) { options.size = read_size(text); });
  add_text(command, "--out", "FILE", options.out, "The PNG file (default: named after FILE, in this folder)");
  add_bots(command, options.local, max_seats);
}

void add_options(CLI::App& command, OdeOptions& options) {
  const auto add_word = [&](const std::string& name, const std::string& type, auto& target, const std::string& help) {
    return add_reader(command, name, type, help, [&target](const std::string& text) { target = text; });
  };
  command.add_option("EQUATION", options.equations, "One for each variable, such as \"y' = -y + sin(t)\"")
      ->type_name("")
      ->required();
  command.add_option("--init", options.init, "The values at the start")
      ->type_name("NAME=VALUE,...")
      ->allow_extra_args(false);
  add_word("--from", "TIME", options.from, "The time at the start (default 0)");
  add_word("--until", "TIME", options.until, "The time at the end")->required();
  add_word("--dt", "STEP", options.dt, "Such as 0.1 or 1/60 (default: a hundredth of the whole)");
  add_word("--method", "NAME", options.method, "euler, midpoint, symplectic, verlet or rk4 (default)");
  command.add_option("--exact", options.exact, "The true solution in t, to measure errors by")
      ->type_name("NAME=FORMULA,...")
      ->allow_extra_args(false);
  CLI::Option* convergence =
      command.add_flag("--convergence", options.convergence, "Halve the step again and again, and list the errors");
  add_number(command, "--halvings", options.halvings, "How often (default 5)", {1, 20})->needs(convergence);
  add_number(command, "--every", options.every, "Print only every Nth step, and the last", {1})->excludes(convergence);
  command.add_flag("--csv", options.csv, "Print CSV instead of a table");
  add_text(command, "--plot", "FILE", options.plot, "Draw the solution, or the errors, as SVG");
}

void add_options(CLI::App& command, BenchOptions& options) {
  command.add_option("CASE", options.cases, "pyramid, pile, sleeping or projectiles (default: all)")->type_name("");
  add_number(command, "--steps", options.steps, "Steps in each run (default 300)", {1, 1'000'000});
  add_number(command, "--runs", options.runs, "Take the best of N runs of a stack (default 3)", {1, 1000});
}

void add_options(CLI::App& command, DemoOptions& options) {
  command.add_flag("--headless", options.headless, "Open no window, even with a display");
  add_number(command, "--ticks", options.ticks, "End at tick N (default: with the window, or else after 6 seconds)");
  add_seed(command, options.seed);
  add_text(command, "--out", "FOLDER", options.out, "For the recording and the picture (default: your data folder)")
      ->take_last();
}

class Parser {
 public:
  explicit Parser(const AppDef& app) : name_(app.name), root_(app.summary, app.name) {
    root_.set_version_flag("--version",
                           fmt::format("{} {} (physics revision {})", name_, program_version(), physics_revision));
    add_json(root_);
    root_.require_subcommand(0, 1);
    root_.footer(examples({"demo", "host --players 2", "run --help"}));
    add<DemoOptions>("demo", "Show a real match: a host and three bots on this machine", {"", "--headless --out demo"});
    add<PlayOptions>("play", "Play in a window, with no network", {"--bots 3", "yard.toml --record yard.replay"});
    add<HostOptions>("host", "Host a match",
                     {"--players 2 --record match.replay", "yard.toml --headless --port 4000 --strict",
                      "arena --next towers --repeat --ticks 18000 --headless --password-file secret.txt"});
    add<JoinOptions>("join", "Join a match", {"192.168.1.20 --name blue", "localhost:4000 --headless --bot"});
    add<ReplayOptions>("replay", "Watch a recording",
                       {"match.replay", "match.replay --from 60 --to 120 --trace part.csv"});
    add<VerifyOptions>("verify", "Simulate recordings again and compare every hash", {"match.replay"});
    add<RunOptions>(
        "run", "Simulate as fast as possible, with no window",
        {"--ticks 600 --bots 4 --record bots.replay", "yard.toml --trace yard.csv --only crate --every 10"});
    add<InfoOptions>("info", "Describe a scene, a recording or a mesh",
                     {"yard.toml", "match.replay --json", "part.stl"});
    add<RenderOptions>("render", "Draw a scene or a recording into a PNG file, with no display",
                       {"yard.toml", "match.replay --tick 300 --size 640x360 --out moment.png"});
    add<OdeOptions>("ode", "Integrate a system of differential equations",
                    {R"("x' = v" "v' = -x" --init x=1,v=0 --until 10 --dt 0.1 --method verlet --plot spring.svg)",
                     R"("y' = -y" --init y=1 --until 2 --dt 0.5 --method euler --convergence --exact "y = e^-t")"});
    add<BenchOptions>("bench", "Time the simulation", {"", "pyramid --runs 5"});
  }

  Request read(int argc, const char* const* argv) {
    try {
      root_.parse(argc, argv);
    } catch (const CLI::Success& answer) {
      root_.exit(answer);
      return {};
    } catch (const CLI::ParseError& error) {
      throw InputError(fmt::format("{}. {}", error.what(), choices()));
    }
    if (!request_.command) {
      std::fputs(root_.help().c_str(), stderr);
      throw InputError("name a command");
    }
    return request_;
  }

 private:
  template <class Options>
  void add(const std::string& name, const std::string& summary, std::vector<std::string> arguments) {
    CLI::App& command = *root_.add_subcommand(name, summary);
    const auto options = std::make_shared<Options>();
    add_options(command, *options);
    add_json(command);
    for (std::string& example : arguments) {
      example = example.empty() ? name : fmt::format("{} {}", name, example);
    }
    command.footer(examples(arguments));
    command.callback([this, options] { request_.command.emplace(*options); });
  }

  void add_json(CLI::App& command) { command.add_flag("--json", request_.json, "Print JSON Lines"); }

  [[nodiscard]] std::string examples(const std::vector<std::string>& lines) const {
    std::string text = "Examples:";
    for (const std::string& line : lines) {
      text += fmt::format("\n  {} {}", name_, line);
    }
    return text;
  }

  /// What would have been valid.
  [[nodiscard]] std::string choices() const {
    std::string names;
    const auto chosen = root_.get_subcommands();
    if (chosen.empty()) {
      for (const CLI::App* command : root_.get_subcommands({})) {
        names += fmt::format(" {}", command->get_name());
      }
      return "The commands are:" + names;
    }
    for (const CLI::Option* option : chosen.front()->get_options()) {
      names += fmt::format(" {}", option->get_name());
    }
    return fmt::format("{} {} takes:{}", name_, chosen.front()->get_name(), names);
  }

  std::string name_;
  CLI::App root_;
  Request request_;
};

}  // namespace

Request read_command_line(const AppDef& app, int argc, const char* const* argv) { return Parser(app).read(argc, argv); }

}  // namespace pawl::app
