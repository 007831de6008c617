// Datagrams in and out, and who the host is.
#include <utility>
#include <variant>

#include "match/session.hpp"

namespace pawl::net {

void Session::receive() {
  const std::vector<Datagram> datagrams = transport_.receive();
  const Time time = now();
  for (const Datagram& datagram : datagrams) {
    if (HandOver::owns(datagram.bytes)) {
      hand_over_.receive(time, datagram);
    } else if (datagram.peer == host_link_) {
      client_.receive(time, datagram.bytes);
    } else if (const std::optional<PublicKey> key = host_ ? transport_.public_key_of(datagram.peer) : std::nullopt) {
      host_->receive(time, {datagram.peer, *key, transport_.address_of(datagram.peer)}, datagram.bytes);
    }
  }
  // Once a host has let this peer in, a failed handshake is from whatever has its address now, and counts as silence.
  for (const SecureFailure& failure : transport_.take_failures()) {
    if (failure.peer == host_link_ && !client_.welcome()) {
      give_up(time, explain(failure, host_address_));
    }
  }
}

void Session::exchange(Time time) {
  share_snapshot(time);
  std::vector<Datagram> outgoing;
  for (Bytes& bytes : client_.update(time)) {
    if (host_) {
      host_->receive(time, {own_peer, client_.key()}, bytes);
    } else if (host_link_) {
      outgoing.push_back({*host_link_, std::move(bytes)});
    }
  }
  if (host_) {
    host_->hold(!hand_over_.may_close(time));
    for (Datagram& datagram : host_->update(time)) {
      if (datagram.peer == own_peer) {
        client_.receive(time, datagram.bytes);
      } else {
        outgoing.push_back(std::move(datagram));
      }
    }
  }
  transport_.send(outgoing);
}

void Session::watch_host(Time time) {
  share_roster();
  for (const HandOver::Change& change : hand_over_.update(time)) {
    std::visit([&](const auto& each) { apply(time, each); }, change);
  }
  if (leaving_ && !host_) {
    client_.leave(time);  // A host that was ending the match may have been deposed meanwhile.
  }
  if (client_.ending()) {
    return;
  }
  if (hand_over_.seeking() && !host_) {
    client_.hold();
    seeking_since_ = seeking_since_.value_or(time);
  } else {
    seeking_since_.reset();
  }
  const bool lost =
      seeking_since_ && (host_lost_ || time > *seeking_since_ + tuning::host_lost_grace + client_.round_trip());
  if (simulation() == nullptr || natural_end() || std::exchange(host_lost_, lost) == lost) {
    return;
  }
  events_.push_back(lost ? Match::Event(Match::HostLost{}) : Match::Rejoined{simulation()->tick()});
}

void Session::share_roster() {
  if (std::exchange(roster_changes_, client_.roster_changes()) == client_.roster_changes()) {
    return;
  }
  std::vector<Neighbour> neighbours;
  for (const RosterEntry& entry : client_.roster().peers) {
    if (entry.presence == Presence::present) {
      const bool linked = host_link_ && transport_.public_key_of(*host_link_) == entry.key;
      neighbours.push_back({.key = entry.key,
                            .address = linked ? transport_.address_of(*host_link_) : entry.address,
                            .plays = !entry.players.empty()});
    }
  }
  hand_over_.set_roster(std::move(neighbours));
}

std::optional<LogExtent> Session::extent() const {
  if (!client_.has_state() || client_.ending()) {
    return std::nullopt;
  }
  return LogExtent{
      .epoch = client_.log_epoch(), .scene = scene_, .first = client_.log().first(), .end = client_.log().end()};
}

void Session::apply(Time time, const Follow& follow) {
  apply(time, Deposed{});
  host_link_ = follow.peer;
  host_address_ = follow.address;
  client_.follow(time, follow.epoch, false);
  announce_host(follow.host);
}

void Session::apply(Time time, const TakeOver& take_over) {
  apply(time, Deposed{});
  host_.emplace(time, take_over.epoch, client_.inheritance());
  client_.follow(time, take_over.epoch, true);
  announce_host(client_.key());
}

void Session::apply(Time /*time*/, const Deposed& /*deposed*/) {
  host_.reset();
  host_link_.reset();
  snapshot_job_.cancel();
}

void Session::apply(Time /*time*/, const NewMatch& /*new_match*/) {
  if (!client_.ending() && !natural_end()) {
    events_.emplace_back(Match::Split{});
  }
}

void Session::apply(Time time, const GiveUp& give_up) { this->give_up(time, explain(give_up, host_address_)); }

void Session::announce_host(const PublicKey& key) {
  const RosterEntry* entry = client_.roster().find(key);
  const bool local = key == client_.key();
  host_lost_ = false;
  seeking_since_.reset();
  changing_host_ = true;
  if (welcome_ && !client_.ending()) {
    events_.emplace_back(Match::HostChanged{
        .tick = client_.log().end(),
        .name = entry == nullptr ? "" : entry->name,
        .address = local ? Address{entry == nullptr ? "" : entry->address.host, transport_.port()} : host_address_,
        .local = local});
  }
}

}  // namespace pawl::net
