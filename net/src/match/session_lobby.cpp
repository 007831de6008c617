// What the caller is told of the match and its peers.
#include <utility>

#include "match/definitions.hpp"
#include "match/session.hpp"

namespace pawl::net {
namespace {

const char* describe(Loss::Cause cause) {
  switch (cause) {
    case Loss::Cause::too_slow:
      return "it could not keep up";
    case Loss::Cause::diverged:
      return "it diverged again after its last repair";
    case Loss::Cause::kicked:
      return "it was kicked";
    case Loss::Cause::silent:
      break;
  }
  return "it stopped answering";
}

Match::Lag public_form(Lag lag) {
  return lag == Lag::none ? Match::Lag::none : (lag == Lag::cpu ? Match::Lag::cpu : Match::Lag::network);
}

}  // namespace

void Session::announce_welcome() {
  if (client_.welcome() == welcome_) {
    return;
  }
  const std::optional<Welcome> before = std::exchange(welcome_, client_.welcome());
  const Welcome& welcome = *welcome_;
  const std::optional<Seat> seat = welcome.seats.empty() ? std::nullopt : std::optional(welcome.seats.front());
  if (before ? before->seats != welcome.seats : !host_ || seat) {
    events_.emplace_back(Match::Joined{seat, welcome.tick});
  }
  if (!std::exchange(changing_host_, false) && simulation() != nullptr && welcome.reason == Welcome::Reason::rejoin) {
    events_.emplace_back(Match::Rejoined{welcome.tick});
  }
  if (welcome.snapshot_bytes == 0 && simulation() != nullptr) {
    confirmed_.resume();
  }
}

void Session::announce_news() {
  // Until its own snapshot is confirmed, this peer would count itself as missing.
  if (client_.ready() && client_.status() && !client_.ending()) {
    const std::uint32_t missing = client_.status()->missing_players;
    if (std::exchange(missing_players_, missing) != missing && missing > 0) {
      events_.emplace_back(Match::Waiting{missing});
    }
  }
  for (Chat& line : client_.take_chat()) {
    confirmed_.record_chat(line.name, line.text);
    events_.emplace_back(Match::Chat{line.key, std::move(line.name), std::move(line.text)});
  }
  for (Loss& loss : host_ ? host_->take_losses() : std::vector<Loss>{}) {
    events_.emplace_back(Match::Dropped{std::move(loss.name), describe(loss.cause)});
  }
}

MatchDef Session::definition() const { return welcome_ ? definition_of(welcome_->settings) : MatchDef{}; }

Match::Progress Session::progress() const {
  using Stage = Match::Progress::Stage;
  const std::optional<Welcome>& welcome = client_.welcome();
  if (!welcome || host_lost_ || changing_host_) {
    return {};
  }
  if (!client_.has_state()) {
    return {Stage::downloading, client_.downloaded_bytes(), welcome->snapshot_bytes};
  }
  const TickNumber tick = simulation()->tick();
  const TickNumber target = std::max(tick + client_.backlog(), client_.status() ? client_.status()->open_tick : 0);
  if (target - tick > TickRate{welcome->settings.tick_rate}.ticks_in(tuning::noticeable_backlog)) {
    return {Stage::catching_up, tick - caught_up_at_, target - caught_up_at_};
  }
  return {.stage = Stage::complete};
}

std::vector<Match::Peer> Session::peers() const {
  std::vector<Match::Peer> peers;
  for (const RosterEntry& entry : client_.roster().peers) {
    if (entry.presence == Presence::lapsed) {
      continue;
    }
    const Standing standing = client_.standing(entry.key);
    Match::Peer& peer = peers.emplace_back(Match::Peer{.key = entry.key,
                                                       .name = entry.name,
                                                       .ready = entry.ready,
                                                       .hosting = entry.hosting,
                                                       .away = entry.presence == Presence::away,
                                                       .local = entry.key == client_.key(),
                                                       .round_trip = standing.round_trip,
                                                       .step_time = standing.step_time,
                                                       .behind = standing.behind,
                                                       .lag = public_form(standing.lag)});
    for (const Player& player : entry.players) {
      peer.players.push_back({player.seat, player.name});
    }
  }
  return peers;
}

Match::Statistics Session::statistics() const {
  Match::Statistics statistics = statistics_;
  if (host_) {
    statistics.round_trip = host_->longest_round_trip();
  } else if (client_.status()) {
    statistics.round_trip = client_.round_trip();
  }
  if (prediction_) {
    statistics.input_delay = prediction_->input_delay();
    statistics.rollback_depth = prediction_->rollback_depth();
  }
  const SecureTransport::Statistics traffic = transport_.statistics();
  statistics.bytes_sent = traffic.bytes_sent;
  statistics.bytes_received = traffic.bytes_received;
  return statistics;
}

}  // namespace pawl::net
