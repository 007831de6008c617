#include <fmt/core.h>

#include "app/first_state.hpp"
#include "commands/commands.hpp"
#include "peer/default_recording.hpp"
#include "peer/participant.hpp"
#include "peer/setup.hpp"

namespace pawl::app {
namespace {

struct HostOptions {
  std::string scene{};
  std::vector<std::string> next_scenes{};
  bool repeat = false;
  PeerOptions peer{};
  std::optional<std::uint16_t> port{};
  std::uint32_t players = 1;
  std::optional<std::uint32_t> max_players{};
  std::optional<TickNumber> ticks{};
  bool strict = false;
  bool stand_ins = false;
  std::optional<TickNumber> from{};
  bool no_record = false;
};

bool is_dedicated(const PeerOptions& options) { return options.spectate || (options.headless && !options.bot); }

void check(const HostOptions& options) {
  const std::size_t limit = options.max_players.value_or(max_seats);
  if (options.players > limit) {
    throw InputError(fmt::format("--players is {}, but --max-players is {}", options.players, limit));
  }
  if (is_dedicated(options.peer) && (!options.peer.guests.empty() || options.peer.unready)) {
    throw InputError("a dedicated server has no player, so --guest and --unready need --bot or a window");
  }
  if (options.peer.guests.size() >= limit) {
    throw InputError(
        fmt::format("--guest asks for {} seats in all, and the limit is {}", options.peer.guests.size() + 1, limit));
  }
  if (options.no_record && !options.peer.record.empty()) {
    throw InputError("--no-record excludes --record");
  }
  if (options.repeat && options.ticks == 0) {
    throw InputError("--repeat needs --ticks to be 1 or more");
  }
}

Status execute(const Context& context, const HostOptions& options) {
  Console console;
  check(options);
  std::vector<std::string> scenes{options.scene};
  scenes.insert(scenes.end(), options.next_scenes.begin(), options.next_scenes.end());
  Playlist playlist(context, scenes, options.repeat, options.from);
  check_not_past(playlist.first(), "--ticks", options.ticks);
  PeerDef peer = define_peer(context, options.peer);
  peer.password = find_password(options.peer);
  if (is_dedicated(options.peer)) {
    peer.spectate = true;
    peer.name = options.peer.name.value_or("server");
  }
  const std::unique_ptr<GameScreen> screen = open_screen_for(context, options.peer);
  auto transport = net::open_enet({options.peer.bind, options.port.value_or(net::default_port)});
  const std::optional<StoredKey> key = take_stored_key(context, options.peer, {}, peer);
  std::optional<DefaultRecording> recording;
  if (options.peer.record.empty() && !options.no_record) {
    peer.record = recording.emplace(context).path();
    peer.record_is_optional = true;
  }
  Match match = Match::host(std::move(transport), playlist.first(),
                            {.players = options.players,
                             .player_limit = options.max_players.value_or(max_seats),
                             .last_tick = options.ticks,
                             .stay_open = playlist.has_next(),
                             .strict = options.strict,
                             .bots = options.stand_ins},
                            peer);
  const Status status = take_part(context, match,
                                  {.options = options.peer,
                                   .playlist = playlist,
                                   .screen = screen.get(),
                                   .console = &console,
                                   .has_password = !peer.password.empty()});
  // A server keeps its key, so that players know it again by its fingerprint.
  if (key && !peer.spectate) {
    key->release();
  }
  return status;
}

}  // namespace

void add_host_command(CommandLine& line) {
  Command command = line.add("host", "Host a match",
                             {"--players 2 --record match.replay", "yard.toml --headless --port 4000 --strict",
                              "SCENE --next yard.toml --repeat --ticks 18000 --headless --password-file secret.txt"});
  auto& options = command.executes<HostOptions>(execute);
  add_scene(command, options.scene);
  command.number("--port", options.port, fmt::format("UDP port (default {}); 0 takes any", net::default_port),
                 {0, std::numeric_limits<std::uint16_t>::max()});
  command.number("--players", options.players, "Start once N are ready, you included (default 1)", {0, max_seats});
  command.number("--max-players", options.max_players, fmt::format("Refuse more (default {})", max_seats),
                 {1, max_seats});
  command.number("--ticks", options.ticks, "End each scene at tick N");
  command.list("--next", "SCENE", options.next_scenes, "A scene to play afterwards, with the same peers");
  command.flag("--repeat", options.repeat, "After the last scene, start again with the first");
  command.flag("--stand-ins", options.stand_ins, "A bot plays on for a player who has gone");
  command.flag("--strict", options.strict, "Wait for every input instead of replacing late ones");
  add_take_over(command, options.from);
  add_peer(command, options.peer);
  command.flag("--no-record", options.no_record, "Do not record the match into your data folder");
  command.simulates();
}

}  // namespace pawl::app
