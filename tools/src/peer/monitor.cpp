#include "peer/monitor.hpp"

#include <fmt/core.h>

#include <utility>

#include "peer/peer_tuning.hpp"
#include "peer/wording.hpp"

namespace pawl::app {

void Monitor::look(const Match& match) {
  const Clock::time_point now = Clock::now();
  if (!match.hosting()) {
    tell_progress(match.progress(), now);
  }
  if (now >= next_peers_ || peers_.empty()) {
    next_peers_ = now + tuning::lag_look_gap;
    tell_peers(match);
  }
  last_status_ = last_status_.value_or(now);
  if (now - *last_status_ >= tuning::status_gap) {
    last_status_ = now;
    tell_status(journal_, match);
  }
}

void Monitor::tell_progress(const Match::Progress& progress, Clock::time_point now) {
  using Stage = Match::Progress::Stage;
  const bool measurable = progress.stage == Stage::downloading || progress.stage == Stage::catching_up;
  if (std::exchange(stage_, progress.stage) != progress.stage || (measurable && now >= next_progress_)) {
    next_progress_ = now + tuning::progress_gap;
    journal_.log(JsonEvent("progress")
                     .text("stage", name_of(progress.stage))
                     .count("done", progress.done)
                     .count("total", progress.total),
                 describe(progress));
  }
}

void Monitor::tell_peers(const Match& match) {
  std::map<net::PublicKey, Known> gone = std::exchange(peers_, {});
  for (const Match::Peer& peer : match.peers()) {
    if (auto known = gone.extract(peer.key)) {
      tell_changes(peers_.insert(std::move(known)).position->second, peer);
      continue;
    }
    peers_[peer.key].told = peer;
    peers_[peer.key].told.lag = Match::Lag::none;
    if (peer.hosting) {
      journal_.log(peer_event("host", peer), fmt::format("The host's key is {}", fingerprint(peer.key)));
    } else if (match.hosting()) {
      journal_.log(peer_event("peer_connected", peer), "Connected: " + describe(peer, false));
    }
  }
  for (const auto& [key, known] : gone) {
    if (match.hosting()) {
      journal_.log(peer_event("peer_disconnected", known.told),
                   fmt::format("Disconnected: {}  '{}'", fingerprint(key), known.told.name));
    }
  }
}

void Monitor::tell_changes(Known& known, const Match::Peer& peer) {
  const bool steady = std::exchange(known.last_seen, peer.lag) == peer.lag;
  if (!steady || std::exchange(known.told.lag, peer.lag) == peer.lag) {
    return;
  }
  const char* state = peer.lag == Match::Lag::none      ? "keeps up again"
                      : peer.lag == Match::Lag::network ? "lags because of its network"
                                                        : "lags because its machine is too slow or busy";
  journal_.say(peer_event("lag", peer),
               fmt::format("'{}' {} (round trip {} ms)", peer.name, state, in_milliseconds(peer.round_trip)));
}

void tell_status(Journal& journal, const Match& match) {
  const Match::Statistics statistics = match.statistics();
  const Simulation* confirmed = match.simulation();
  const TickNumber tick = confirmed != nullptr ? confirmed->tick() : 0;
  const std::size_t players = confirmed != nullptr ? confirmed->occupants().size() : 0;
  const std::size_t peers = match.peers().size();
  journal.say(JsonEvent("status")
                  .count("tick", tick)
                  .count("players", players)
                  .count("peers", peers)
                  .count("round_trip_ms", in_milliseconds(statistics.round_trip))
                  .number("step_ms", std::chrono::duration<double, std::milli>(statistics.step_time).count())
                  .count("input_delay", statistics.input_delay)
                  .count("rollback_depth", statistics.rollback_depth)
                  .count("inputs", statistics.inputs)
                  .count("late_inputs", statistics.replaced_inputs)
                  .count("bytes_sent", statistics.bytes_sent)
                  .count("bytes_received", statistics.bytes_received),
              fmt::format("Tick {}: {} players, {} peers, {}, {} kB sent, {} kB received", tick, players, peers,
                          describe(statistics), statistics.bytes_sent / 1000, statistics.bytes_received / 1000));
}

}  // namespace pawl::app
