#include "council.hpp"

#include <gtest/gtest.h>

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_step = 20ms;

PublicKey key_of(std::size_t index) { return {{static_cast<std::uint8_t>(index)}}; }
std::size_t index_of(const PublicKey& key) { return key.bytes.front(); }

}  // namespace

Council::Council(std::uint64_t seed, std::size_t players, const Faults& faults) : network(seed), faults_(faults) {
  for (std::size_t index = 0; index <= players; ++index) {
    add(0);
  }
  run(1s + 24 * faults.delay);
}

std::size_t Council::add(std::size_t host, bool plays) {
  const std::size_t index = peers.size();
  peers.emplace_back().plays = plays;
  network.set_faults(port(index), faults_);
  start(index, host);
  return index;
}

void Council::start(std::size_t index, std::size_t host) {
  crash(index);
  Peer& peer = peers[index];
  peer.transport = network.open(port(index));
  peer.succession = std::make_unique<Succession>(key_of(index), ++runs_, peer.log);
  peer.log.epoch = peers[host].log.epoch;
  peer.host = host;
  peer.gave_up.reset();
  if (index == host) {
    peer.succession->host(peer.transport->now(), Epoch{});
  } else {
    peer.succession->join(key_of(host));
  }
  for (std::size_t other = 0; other < peers.size(); ++other) {
    send_roster(other);
  }
}

void Council::send_roster(std::size_t index) {
  std::vector<Neighbour> roster;
  for (std::size_t other = 0; other < peers.size(); ++other) {
    if (peers[other].alive()) {
      roster.push_back({key_of(other), {"127.0.0.1", port(other)}, peers[other].plays});
    }
  }
  if (peers[index].alive() && !peers[index].frozen) {
    peers[index].succession->set_roster(std::move(roster));
  }
}

void Council::crash(std::size_t index) {
  peers[index].succession.reset();
  peers[index].transport.reset();
  peers[index].frozen = false;
}

void Council::leave(std::size_t index) {
  peers[index].succession->resign(peers[index].transport->now());
  flush(peers[index]);
  crash(index);
}

void Council::cut_off(const std::vector<std::size_t>& side) {
  for (std::size_t other = 0; other < peers.size(); ++other) {
    for (const std::size_t index : side) {
      if (std::ranges::count(side, other) == 0) {
        block(index, other);
        block(other, index);
      }
    }
  }
}

void Council::poll(std::size_t index) {
  Peer& peer = peers[index];
  const Time now = peer.transport->now();
  for (Datagram& datagram : peer.transport->receive()) {
    const PublicKey from = key_of(peer.transport->address_of(datagram.peer).port - 1U);
    const auto way = static_cast<Letter::Way>(datagram.bytes.back());
    datagram.bytes.pop_back();
    if (way == Letter::Way::dial) {
      peer.callers[from] = datagram.peer;
    }
    peer.succession->receive(now, from, way, datagram.bytes);
  }
  peer.succession->update(now);
  flush(peer);
  for (const Succession::Change& change : peer.succession->take_changes()) {
    apply(index, change);
  }
}

void Council::flush(Peer& peer) {
  std::vector<Datagram> datagrams;
  for (Letter& letter : peer.succession->take_letters()) {
    letter.bytes.push_back(static_cast<std::uint8_t>(letter.way));
    const PeerId to = letter.way == Letter::Way::dial ? peer.transport->connect({.port = port(index_of(letter.to))})
                                                      : peer.callers.at(letter.to);
    datagrams.push_back({to, std::move(letter.bytes)});
  }
  peer.transport->send(datagrams);
}

void Council::apply(std::size_t index, const Succession::Change& change) {
  Peer& peer = peers[index];
  if (const auto* follow = std::get_if<Follow>(&change)) {
    peer.host = index_of(follow->host);
    peer.log.epoch = follow->epoch;
    send_roster(index);
  } else if (const auto* take_over = std::get_if<TakeOver>(&change)) {
    EXPECT_GT(take_over->epoch, peer.log.epoch);
    peer.host = index;
    peer.log.epoch = take_over->epoch;
    send_roster(index);
  } else if (const auto* give_up = std::get_if<GiveUp>(&change)) {
    peer.gave_up = give_up->reason;
  } else if (std::holds_alternative<Deposed>(change)) {
    peer.host.reset();
  } else {
    ++peer.new_matches;
  }
}

void Council::run(Duration duration) {
  for (const Time end = network.now() + duration; network.now() < end;) {
    network.advance(time_step);
    for (std::size_t index = 0; index < peers.size(); ++index) {
      if (peers[index].alive() && !peers[index].frozen) {
        poll(index);
      }
    }
    std::set<MatchId> matches;
    for (const std::size_t index : closers()) {
      ASSERT_TRUE(matches.insert(peers[index].succession->match()).second)
          << "two hosts of one match at " << network.now().count() << " us";
    }
  }
}

std::vector<std::size_t> Council::closers() const {
  std::vector<std::size_t> closers;
  for (std::size_t index = 0; index < peers.size(); ++index) {
    if (peers[index].alive() && peers[index].succession->may_close(peers[index].transport->now())) {
      closers.push_back(index);
    }
  }
  return closers;
}

bool Council::all_follow(std::size_t host) const {
  return std::ranges::all_of(peers,
                             [&](const Peer& peer) { return !peer.alive() || peer.frozen || peer.host == host; });
}

std::optional<Duration> Council::time_to_replace(std::size_t host) {
  for (Duration time{}; time < 30s; time += time_step) {
    if (const std::vector<std::size_t> now = closers(); now.size() == 1 && now[0] != host && all_follow(now[0])) {
      return time;
    }
    run(time_step);
  }
  return std::nullopt;
}

}  // namespace pawl::net
