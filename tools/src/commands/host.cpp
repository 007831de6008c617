#include <fmt/core.h>

#include "app/files.hpp"
#include "app/match_loop.hpp"
#include "commands/commands.hpp"

namespace pawl::app {

Status execute(const Context& context, const HostOptions& options) {
  const Simulation first(open_scene(context, options.scene), context.game);
  PeerDef peer = define_peer(context, options.peer);
  peer.spectate = peer.spectate || (options.peer.headless && !options.peer.bot);
  const std::unique_ptr<GameScreen> screen = open_screen_for(context, options.peer);
  Match match = Match::host(net::open_enet({options.peer.bind, options.port.value_or(net::default_port)}), first,
                            {.players = options.players, .last_tick = options.ticks, .strict = options.strict}, peer);
  Commentary commentary(context);
  const auto listener = [&](const Match::Event& event) {
    commentary(event);
    if (const auto* listening = std::get_if<Match::Listening>(&event)) {
      const std::string address = options.peer.bind.empty() ? "THIS_MACHINE" : options.peer.bind;
      context.report.say(fmt::format("Others join with: {} join {}:{}", context.app.name, address, listening->port));
    }
  };
  take_part(match, options.peer, screen.get(), listener, std::ref(commentary));
  return commentary.status();
}

}  // namespace pawl::app
