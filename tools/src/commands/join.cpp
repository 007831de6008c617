#include "app/match_loop.hpp"
#include "commands/commands.hpp"

namespace pawl::app {

Status execute(const Context& context, const JoinOptions& options) {
  const net::Address host = net::parse_address(options.address);
  const PeerDef peer = define_peer(context, options.peer);
  const std::unique_ptr<GameScreen> screen = open_screen_for(context, options.peer);
  context.report.say("Connecting to " + to_string(host));
  Match match = Match::join(net::open_enet({options.peer.bind, 0}), host, context.game, peer);
  Commentary commentary(context);
  take_part(match, options.peer, screen.get(), std::ref(commentary), std::ref(commentary));
  return commentary.status();
}

}  // namespace pawl::app
