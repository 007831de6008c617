#include "peer/playlist.hpp"

#include <algorithm>

#include "app/first_state.hpp"

namespace pawl::app {
namespace {

std::uint32_t players_present(const Match& match) {
  std::size_t count = 0;
  for (const Match::Peer& peer : match.peers()) {
    count += peer.players.size();
  }
  return static_cast<std::uint32_t>(std::max<std::size_t>(count, 1));
}

}  // namespace

Playlist::Playlist(const Context& context, const std::vector<std::string>& names, bool repeat,
                   std::optional<TickNumber> from)
    : context_(context), repeat_(repeat), next_(1) {
  scenes_.reserve(names.size());
  for (const std::string& name : names) {
    scenes_.push_back(open_first_state(context, name, scenes_.empty() ? from : std::nullopt));
  }
  current_ = first();
}

void Playlist::note(const Match& match, const Match::Event& event) {
  if (const auto* ended = std::get_if<Match::SceneEnded>(&event)) {
    ended_at_ = ended->tick;
    if (!match.hosting()) {
      current_.reset();
    }
  } else if (std::holds_alternative<Match::Started>(event)) {
    ended_at_.reset();
  }
}

void Playlist::steer(Match& match) {
  const Simulation* confirmed = match.simulation();
  if (!current_ && confirmed != nullptr && confirmed->tick() == 0) {
    current_ = *confirmed;
  }
  if (ended_at_ && match.hosting() && confirmed != nullptr && confirmed->tick() == *ended_at_ &&
      ended_at_ == match.definition().last_tick) {
    ended_at_.reset();
    has_next() ? open(match, take_next(), max_seats) : match.leave();
  }
}

const Simulation& Playlist::take_next() {
  if (!has_next()) {
    throw InputError("no scene is next on the list, so name one");
  }
  next_ %= scenes_.size();
  return scenes_[next_++];
}

void Playlist::play_next(Match& match) { open(match, take_next(), players_present(match)); }

void Playlist::play_again(Match& match) {
  if (!current_) {
    throw InputError("this peer never saw the start of the scene, so name it with `next SCENE`");
  }
  open(match, *current_, players_present(match));
}

void Playlist::play(Match& match, const std::string& name) {
  open(match, open_first_state(context_, name), players_present(match));
}

void Playlist::open(Match& match, const Simulation& scene, std::uint32_t most_awaited) {
  MatchDef rules = match.definition();
  players_ = players_.value_or(rules.players);
  rules.players = std::min(*players_, most_awaited);
  rules.stay_open = has_next();
  if (match.next_scene(scene, rules)) {
    current_ = scene;
  }
}

}  // namespace pawl::app
