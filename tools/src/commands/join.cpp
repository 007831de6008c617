#include "commands/commands.hpp"
#include "peer/participant.hpp"
#include "peer/setup.hpp"

namespace pawl::app {

Status execute(const Context& context, const JoinOptions& options) {
  Console console;
  const net::Address host = net::parse_address(options.address);
  PeerDef peer = define_peer(context, options.peer);
  peer.password = find_password(options.peer);
  const std::unique_ptr<GameScreen> screen = open_screen_for(context, options.peer);
  const std::optional<StoredKey> key = take_stored_key(context, options.peer, to_string(host), peer);
  context.report.say("Joining " + to_string(host));
  Match match = Match::join(net::open_enet({options.peer.bind, 0}), host, context.game, peer);
  Playlist playlist(context);
  const Status status = take_part(context, match,
                                  {.options = options.peer,
                                   .playlist = playlist,
                                   .screen = screen.get(),
                                   .console = &console,
                                   .has_password = !peer.password.empty()});
  // After a lost link, which throws, or an attempt that was called off, a seat may still wait for this key.
  if (key && match.simulation() != nullptr) {
    key->release();
  }
  return status;
}

}  // namespace pawl::app
