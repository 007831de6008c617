#include "match/session.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace pawl {
namespace {

/// A poll that has a backlog steps for as long as the caller took since the last one, within these bounds. So the
/// caller stays responsive, and a slow caller still catches up.
constexpr net::Duration shortest_stepping = std::chrono::milliseconds(25);
constexpr net::Duration longest_stepping = net::tuning::catch_up;

void check_length(const char* what, const std::string& text, std::size_t limit) {
  if (text.size() > limit) {
    throw InputError(std::string(what) + " has " + std::to_string(text.size()) + " bytes, and the limit is " +
                     std::to_string(limit));
  }
}

net::Hello make_hello(const GameIdentity& game, const PeerDef& peer) {
  check_length("the player's name", peer.name, max_name_bytes);
  check_length("the game's name", game.name, net::max_game_name_bytes);
  return {.build = {.physics = physics_revision, .game = game.name, .rules = game.rules_version},
          .name = peer.name,
          .spectate = peer.spectate};
}

net::HostDef make_host(const net::Build& build, const Simulation& first, const MatchDef& match) {
  if (match.players > max_seats) {
    throw InputError("a match has at most " + std::to_string(max_seats) + " players, not " +
                     std::to_string(match.players));
  }
  if (first.tick() > net::max_number / 2) {
    throw InputError("cannot host from tick " + std::to_string(first.tick()) + ": the limit is " +
                     std::to_string(net::max_number / 2));
  }
  if (match.last_tick && *match.last_tick < first.tick()) {
    throw InputError("the match cannot end at tick " + std::to_string(*match.last_tick) + ": it starts at tick " +
                     std::to_string(first.tick()));
  }
  net::HostDef host{.build = build,
                    .rate = {first.world().definition().tick_rate},
                    .first_tick = first.tick(),
                    .players = match.players,
                    .last_tick = match.last_tick,
                    .strict = match.strict};
  for (const Occupant& occupant : first.occupants()) {
    host.abandoned_seats.push_back(occupant.seat);
  }
  return host;
}

}  // namespace

Match::Session::Session(std::unique_ptr<net::Transport> transport, const Game& game, const PeerDef& peer, bool hosting)
    : transport_(std::move(transport)),
      created_(transport_->now()),
      game_(game.clone()),
      peer_(peer),
      client_(make_hello(game.identity(), peer), hosting) {
  if (!peer.record.empty()) {
    Recorder::check_path(peer.record);
  }
}

void Match::Session::host(const Simulation& first, const MatchDef& match) {
  host_.emplace(make_host(client_.hello().build, first, match));
  host_->offer_snapshot(now(), first.tick(), first.save());
  events_.emplace_back(Listening{transport_->port()});
  // The host's client joins like any other, but at once, so that it gets the first seat and has a state to show.
  while (!confirmed_) {
    exchange(now());
    announce_admission();
    load_snapshot();
    if (client_.ending()) {
      throw Error("cannot host: the first state does not load from its own snapshot");
    }
  }
}

void Match::Session::join(const net::Address& address) {
  host_address_ = address;
  host_peer_ = transport_->connect(address);
}

std::vector<Match::Event> Match::Session::poll(const IntentSource& player) {
  if (settled()) {
    if (failure_) {
      fail();
    }
    return {};
  }
  receive();
  announce_admission();
  load_snapshot();
  if (!host_) {
    take_ticks();
  }
  // One time for both, so that the host never closes a tick without having asked its own player.
  const net::Time time = now();
  take_intents(time, player);
  exchange(time);
  if (host_) {
    take_ticks();
    exchange(time);
    announce_losses();
  }
  conclude();
  polled_ = now();
  return std::exchange(events_, {});
}

void Match::Session::receive() {
  const std::vector<net::Datagram> datagrams = transport_->receive();
  const net::Time time = now();
  for (const net::Datagram& datagram : datagrams) {
    statistics_.bytes_received += datagram.bytes.size();
    if (host_) {
      host_->receive(time, datagram);
    } else if (datagram.peer == host_peer_) {
      client_.receive(time, datagram.bytes);
    }
  }
}

void Match::Session::exchange(net::Time time) {
  std::vector<net::Datagram> outgoing;
  for (Bytes& bytes : client_.update(time)) {
    if (host_) {
      host_->receive(time, {net::own_peer, std::move(bytes)});
    } else {
      outgoing.push_back({host_peer_, std::move(bytes)});
    }
  }
  if (host_) {
    if (confirmed_ && host_->wants_snapshot(time)) {
      host_->offer_snapshot(time, simulation()->tick(), simulation()->save());
    }
    for (net::Datagram& datagram : host_->update(time)) {
      if (datagram.peer == net::own_peer) {
        client_.receive(time, datagram.bytes);
      } else {
        outgoing.push_back(std::move(datagram));
      }
    }
  }
  for (const net::Datagram& datagram : outgoing) {
    statistics_.bytes_sent += datagram.bytes.size();
  }
  transport_->send(outgoing);
}

void Match::Session::load_snapshot() {
  const std::optional<Bytes> snapshot = client_.take_snapshot();
  if (!snapshot) {
    return;
  }
  std::optional<Simulation> first;
  try {
    first = Simulation::load(*snapshot, *game_);
  } catch (const InputError&) {
    if (host_) {
      throw;
    }
  }
  const net::Welcome& welcome = *client_.welcome();
  if (!first || first->tick() != welcome.tick || first->world().definition().tick_rate != welcome.tick_rate) {
    client_.reject(now());
    return;
  }
  confirmed_.emplace(std::move(*first), peer_, events_);
  client_.confirm(simulation()->hash());
}

void Match::Session::take_ticks() {
  const net::Time start = now();
  const net::Time deadline = start + std::clamp(start - polled_, shortest_stepping, longest_stepping);
  while (now() < deadline) {
    const std::optional<Tick> tick = client_.take_tick();
    if (!tick) {
      return;
    }
    confirmed_->step(*tick, events_);
    client_.confirm(simulation()->hash());
    playout_.add(start, *simulation());
    for (const SeatIntent& intent : tick->intents) {
      if (intent.seat == seat()) {
        ++statistics_.inputs;
        statistics_.replaced_inputs += intent.replaced ? 1 : 0;
      }
    }
  }
}

void Match::Session::take_intents(net::Time time, const IntentSource& player) {
  while (client_.wanted_input(time)) {
    client_.submit(time, player ? player(*simulation(), *seat()) : Intent{});
  }
}

void Match::Session::announce_admission() {
  if (client_.welcome() && !std::exchange(joined_, true) && (!host_ || seat())) {
    events_.emplace_back(Joined{seat(), client_.welcome()->tick});
  }
  // Until its own snapshot is confirmed, this peer would count itself as missing.
  if (client_.ready() && !concluded_) {
    const std::uint32_t missing = client_.status()->missing_players;
    if (std::exchange(missing_players_, missing) != missing && missing > 0) {
      events_.emplace_back(Waiting{missing});
    }
  }
}

void Match::Session::announce_losses() {
  for (net::Loss& loss : host_->take_losses()) {
    if (loss.cause == net::Loss::Cause::diverged) {
      events_.emplace_back(Desync{loss.tick, std::move(loss.name), loss.seat});
    } else {
      const bool silent = loss.cause == net::Loss::Cause::silent;
      events_.emplace_back(Dropped{std::move(loss.name), silent ? "it stopped answering" : "it could not keep up"});
    }
  }
}

void Match::Session::conclude() {
  if (!client_.ending() || std::exchange(concluded_, true)) {
    return;
  }
  using Kind = net::Ending::Kind;
  const net::Ending& ending = *client_.ending();
  if (confirmed_) {
    confirmed_->finish_recording(events_);
  }
  if (ending.kind == Kind::diverged) {
    events_.emplace_back(Desync{ending.tick, peer_.name, seat()});
  }
  if (ending.kind != Kind::last_tick && ending.kind != Kind::host_stopped && ending.kind != Kind::left) {
    failure_ = ending;
  } else if (confirmed_) {
    const Finished::Reason reason = ending.kind == Kind::last_tick ? Finished::Reason::last_tick
                                    : ending.kind == Kind::left    ? Finished::Reason::left
                                                                   : Finished::Reason::host_stopped;
    events_.emplace_back(Finished{simulation()->tick(), simulation()->hash(), reason});
  }
}

void Match::Session::fail() {
  const net::Ending ending = *std::exchange(failure_, std::nullopt);
  const std::string message = net::explain(ending, client_.hello().build, host_address_);
  if (ending.kind == net::Ending::Kind::diverged) {
    throw CheckError(message);
  }
  throw NetworkError(message);
}

void Match::Session::wait(net::Duration longest) {
  if (settled() || !events_.empty()) {
    return;
  }
  const net::Time client_work = client_.done() ? net::max_time : client_.next_update();
  const net::Time work = host_ ? std::min(host_->next_update(), client_work) : client_work;
  transport_->wait(std::max(std::min(work - now(), longest), net::Duration(0)));
}

void Match::Session::leave() {
  if (host_) {
    host_->stop();
  } else {
    client_.leave(now());
  }
}

std::optional<Match::View> Match::Session::view() {
  return confirmed_ ? std::optional(playout_.view(now(), *simulation())) : std::nullopt;
}

Match::Statistics Match::Session::statistics() const {
  Statistics statistics = statistics_;
  if (host_) {
    statistics.round_trip = host_->longest_round_trip();
  } else if (client_.status()) {
    statistics.round_trip = client_.round_trip();
  }
  return statistics;
}

}  // namespace pawl
