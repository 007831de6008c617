#pragma once

#include <string>
#include <vector>

#include "pawl/net/match.hpp"

namespace pawl::app {

/// What a window shows of a match, beyond its frames. A match with no network has only a step time.
struct Standing {
  Match::Progress progress{.stage = Match::Progress::Stage::complete};
  bool in_lobby = false;
  std::uint32_t missing_players = 0;
  bool paused = false;
  bool hosting = false;
  /// On a host: where others can join, likeliest first.
  std::vector<std::string> addresses{};
  std::vector<Match::Peer> peers{};
  Match::Statistics statistics{};

  /// Null until this machine is admitted.
  [[nodiscard]] const Match::Peer* local_peer() const {
    for (const Match::Peer& peer : peers) {
      if (peer.local) {
        return &peer;
      }
    }
    return nullptr;
  }
};

}  // namespace pawl::app
