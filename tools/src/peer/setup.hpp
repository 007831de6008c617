// From the command line to what a match needs of this peer.
#pragma once

#include <memory>
#include <optional>

#include "app/context.hpp"
#include "app/options.hpp"
#include "pawl/net/match.hpp"
#include "peer/stored_key.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

/// With no key and no password. Throws InputError.
PeerDef define_peer(const Context& context, const PeerOptions& options);
/// From the option, the file or the environment; empty for none. Throws InputError.
std::string find_password(const PeerOptions& options);
/// Gives the peer a key. If none can be stored, it warns, and the match makes one for itself.
std::optional<StoredKey> take_stored_key(const Context& context, const PeerOptions& options, const std::string& address,
                                         PeerDef& peer);
/// Null if the peer is headless.
std::unique_ptr<GameScreen> open_screen_for(const Context& context, const PeerOptions& options);

}  // namespace pawl::app
