#include "peer/overlay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "peer/peer_tuning.hpp"
#include "peer/wording.hpp"

namespace pawl::app {

void Overlay::note(const Match::Event& event) {
  if (const auto* waiting = std::get_if<Match::Waiting>(&event)) {
    missing_players_ = waiting->missing_players;
  } else if (const auto* pause = std::get_if<Match::PauseChanged>(&event)) {
    paused_ = pause->paused;
  } else if (std::holds_alternative<Match::Started>(event)) {
    in_lobby_ = false;
    missing_players_ = 0;
  } else if (std::holds_alternative<Match::SceneEnded>(event)) {
    in_lobby_ = true;
    paused_ = false;
  }
}

std::vector<std::string> Overlay::read(const Match& match, const GameScreen::Typed& typed) {
  std::vector<std::string> orders;
  orders.reserve(typed.lines.size());
  for (const std::string& line : typed.lines) {
    orders.push_back(line.starts_with('/') ? line : "say " + line);
  }
  if (typed.pause) {
    orders.emplace_back(paused_ ? "resume" : "pause");
  }
  if (typed.ready && in_lobby_) {
    const bool ready =
        std::ranges::any_of(match.peers(), [](const Match::Peer& peer) { return peer.local && peer.ready; });
    orders.emplace_back(ready ? "unready" : "ready");
  }
  show_peers_ = show_peers_ != typed.peers;
  return orders;
}

std::string Overlay::headline(const Match& match) const {
  if (const Match::Progress progress = match.progress(); progress.stage != Match::Progress::Stage::complete) {
    return describe(progress);
  }
  if (in_lobby_) {
    return (missing_players_ > 0 ? describe_waiting(missing_players_) : "Waiting for the host") +
           (match.seats().empty() ? "" : ". F2 switches between ready and not ready");
  }
  return paused_ ? "Paused. P resumes" : "";
}

std::vector<std::string> Overlay::lines(const Match& match, std::vector<std::string> notices) const {
  std::vector<std::string> result;
  if (std::string line = headline(match); !line.empty()) {
    result.push_back(std::move(line));
  }
  if (in_lobby_ || show_peers_) {
    std::vector<Match::Peer> peers = match.peers();
    const std::size_t listed = std::min(peers.size(), tuning::most_listed_peers);
    if (listed < peers.size()) {
      // Those whom others wait for come first.
      std::ranges::partition(peers, [&](const Match::Peer& peer) {
        return peer.local || peer.lag != Match::Lag::none || (in_lobby_ && !peer.ready);
      });
    }
    for (const Match::Peer& peer : std::span(peers).first(listed)) {
      result.push_back("  " + describe(peer, in_lobby_));
    }
    if (listed < peers.size()) {
      result.push_back(fmt::format("  and {} more", peers.size() - listed));
    }
  }
  if (show_peers_) {
    result.push_back("  " + describe(match.statistics()));
  }
  std::ranges::move(notices, std::back_inserter(result));
  return result;
}

}  // namespace pawl::app
