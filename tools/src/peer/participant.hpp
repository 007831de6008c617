// What `host`, `join` and `demo` share: taking part in a match until it ends.
#pragma once

#include <functional>

#include "app/context.hpp"
#include "app/options.hpp"
#include "pawl/net/match.hpp"
#include "peer/console.hpp"
#include "peer/playlist.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

struct Participant {
  const PeerOptions& options;
  Playlist& playlist;
  /// Either may be null.
  GameScreen* screen = nullptr;
  Console* console = nullptr;
  bool has_password = false;
  /// Print only warnings.
  bool quiet = false;
  /// Hears every event first.
  std::function<void(const Match::Event&)> listener{};
  /// Asked before each poll. If it says so, `take_part` returns at once, with no goodbye.
  std::function<bool()> abandon{};
};

/// Returns when the match is over, or has been left by `quit`, Ctrl-C, SIGTERM or closing the window.
Status take_part(const Context& context, Match& match, const Participant& participant);

}  // namespace pawl::app
