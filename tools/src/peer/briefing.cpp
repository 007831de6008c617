#include "peer/briefing.hpp"

namespace pawl::app {

void Briefing::note(const Match::Event& event) {
  if (const auto* waiting = std::get_if<Match::Waiting>(&event)) {
    kept_.missing_players = waiting->missing_players;
  } else if (const auto* pause = std::get_if<Match::PauseChanged>(&event)) {
    kept_.paused = pause->paused;
  } else if (std::holds_alternative<Match::Started>(event)) {
    kept_.in_lobby = false;
    kept_.missing_players = 0;
  } else if (std::holds_alternative<Match::SceneEnded>(event)) {
    kept_.in_lobby = true;
    kept_.paused = false;
  } else if (const auto* listening = std::get_if<Match::Listening>(&event)) {
    listen_at(listening->port);
  } else if (const auto* change = std::get_if<Match::HostChanged>(&event); change != nullptr && change->local) {
    listen_at(change->address.port);
  }
}

Standing Briefing::standing(const Match& match) const {
  Standing standing = kept_;
  standing.progress = match.progress();
  standing.hosting = match.hosting();
  standing.peers = match.peers();
  standing.statistics = match.statistics();
  return standing;
}

void Briefing::listen_at(std::uint16_t port) {
  kept_.addresses.clear();
  for (const std::string& address : addresses_) {
    kept_.addresses.push_back(to_string(net::Address{address, port}));
  }
}

}  // namespace pawl::app
