#include "net/cluster.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "net/garbage.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

constexpr std::uint16_t host_port = 1000;
constexpr PeerId host_peer{host_port};

void mix(std::uint64_t& digest, std::uint64_t value) { digest = digest * 1'000'003 + value + 1; }

void mix(std::uint64_t& digest, const Bytes& bytes) {
  for (const std::uint8_t byte : bytes) {
    mix(digest, byte);
  }
}

void mix(std::uint64_t& digest, const Tick& tick) {
  mix(digest, tick.changes.size());
  for (const SeatIntent& intent : tick.intents) {
    mix(digest, intent.intent.input);
    mix(digest, intent.intent.commands.size());
  }
}

/// It names its tick, and fills the rest as the peer's name does.
Bytes input_of(const Peer& peer, TickNumber tick) {
  Bytes input;
  put_word(input, tick);
  input.resize(
      peer.chatty ? max_input_bytes : input.size() + 1,
      static_cast<std::uint8_t>(static_cast<std::uint8_t>(peer.client.hello().name.back()) + (peer.chatty ? tick : 0)));
  return input;
}

HostDef with_build(HostDef definition) {
  definition.build = test_build;
  return definition;
}

}  // namespace

std::size_t Stay::replaced() const {
  return static_cast<std::size_t>(
      std::count_if(intents.begin(), intents.end(), [](const SeatIntent& intent) { return intent.replaced; }));
}

Cluster::Cluster(std::uint64_t seed, HostDef definition, bool host_plays)
    : host(with_build(std::move(definition))), random(seed), network_(seed), transport_(network_.open(host_port)) {
  peers.push_back({.client = Client({test_build, "host", !host_plays}, true)});
}

Peer& Cluster::join(const Faults& faults, bool spectate, const Build& build) {
  const Hello hello{build, "peer " + std::to_string(peers.size()), spectate};
  peers.push_back({.client = Client(hello, false), .transport = network_.open(), .born = now()});
  peers.back().transport->connect({.port = host_port});
  set_faults(peers.back(), faults);
  return peers.back();
}

void Cluster::run(Duration duration) {
  run_until([] { return false; }, duration);
}

bool Cluster::run_until(const std::function<bool()>& condition, Duration limit) {
  for (const Time end = now() + limit; now() < end && !condition();) {
    if (!host_frozen) {
      poll_host();
    }
    for (Peer& peer : peers) {
      if (peer.transport && !peer.frozen && !peer.client.done()) {
        poll_peer(peer);
      }
    }
    network_.advance(1ms + Duration(static_cast<Duration::rep>(random.below(4000))));
  }
  return condition();
}

bool Cluster::finish() {
  return run_until([&] {
    return host.done() &&
           std::all_of(peers.begin(), peers.end(), [](const Peer& peer) { return peer.frozen || peer.client.done(); });
  });
}

void Cluster::poll_host() {
  for (Datagram& datagram : transport_->receive()) {
    if (tamper) {
      tamper(datagram.bytes);
    }
    host.receive(now(), datagram);
  }
  play(own(), now());
  for (Bytes& bytes : own().client.update(now())) {
    host.receive(now(), {own_peer, std::move(bytes)});
  }
  if (host.wants_snapshot(now())) {
    offer_snapshot();
  }
  const std::vector<Datagram> outgoing = host.update(now());
  for (const Datagram& datagram : outgoing) {
    EXPECT_LE(datagram.bytes.size(), max_datagram_bytes);
    if (datagram.peer == own_peer) {
      own().client.receive(now(), datagram.bytes);
    }
  }
  transport_->send(outgoing);
  if (own().client.status()) {
    closed_at.resize(static_cast<std::size_t>(own().client.status()->open_tick), now());
  }
  for (Loss& loss : host.take_losses()) {
    losses.push_back(std::move(loss));
  }
}

void Cluster::offer_snapshot() {
  Bytes snapshot;
  put_word(snapshot, own().digest);
  const Bytes padding = random_bytes(random, snapshot_padding);
  snapshot.insert(snapshot.end(), padding.begin(), padding.end());
  host.offer_snapshot(now(), own().tick(), snapshot);
}

void Cluster::poll_peer(Peer& peer) {
  const Time time = (now() - peer.born) * (100 + peer.drift_percent) / 100;
  for (Datagram& datagram : peer.transport->receive()) {
    peer.bytes_received += datagram.bytes.size();
    if (tamper) {
      tamper(datagram.bytes);
    }
    peer.client.receive(time, datagram.bytes);
  }
  play(peer, time);
  std::vector<Datagram> outgoing;
  for (Bytes& bytes : peer.client.update(time)) {
    EXPECT_LE(bytes.size(), max_datagram_bytes);
    outgoing.push_back({host_peer, std::move(bytes)});
  }
  peer.transport->send(outgoing);
}

void Cluster::play(Peer& peer, Time time) {
  if (const std::optional<Bytes> snapshot = peer.client.take_snapshot()) {
    peer.first_tick = peer.client.welcome()->tick;
    peer.digest = Reader(*snapshot).word();
    peer.client.confirm(Hash{peer.digest});
  }
  while (std::optional<Tick> tick = peer.client.take_tick()) {
    mix(peer.digest, *tick);
    peer.log.push_back(std::move(*tick));
    // Only the hash is wrong, and only once: the hardest fault to notice.
    peer.client.confirm(Hash{peer.digest ^ (peer.corrupt_at == peer.tick() ? 1U : 0U)});
  }
  while (const std::optional<TickNumber> tick = peer.client.wanted_input(time)) {
    peer.client.submit(time, make_intent(peer, *tick));
  }
}

Intent Cluster::make_intent(Peer& peer, TickNumber tick) {
  Intent intent{.input = input_of(peer, tick)};
  const std::size_t occasional = pick(random, 6) == 0 ? 1 + pick(random, max_commands) : 0;
  for (std::size_t count = peer.chatty ? max_commands : occasional; count > 0; --count) {
    intent.commands.push_back(input_of(peer, tick));
    intent.commands.back().back() = static_cast<std::uint8_t>(count);
    peer.commands.push_back(intent.commands.back());
  }
  return intent;
}

Stay Cluster::stay(const Peer& peer) const {
  Stay found;
  bool seated = false;
  const std::vector<Tick>& log = peers.front().log;
  for (std::size_t number = 0; number < log.size(); ++number) {
    for (const SeatChange& change : log[number].changes) {
      if (change.kind == SeatChange::Kind::joined && change.name == peer.client.hello().name) {
        seated = true;
        found.first_tick = number;
      } else if (seated && change.seat == peer.seat()) {
        seated = false;
        found.left = true;
      }
    }
    std::copy_if(log[number].intents.begin(), log[number].intents.end(), std::back_inserter(found.intents),
                 [&](const SeatIntent& intent) { return seated && intent.seat == peer.seat(); });
  }
  return found;
}

void Cluster::expect_agreement() const {
  const Peer& reference = peers.front();
  for (const Peer& peer : peers) {
    SCOPED_TRACE(peer.client.hello().name);
    ASSERT_LE(peer.tick(), reference.tick());
    const auto start = reference.log.begin() + static_cast<std::ptrdiff_t>(peer.first_tick.value_or(0));
    EXPECT_TRUE(std::equal(peer.log.begin(), peer.log.end(), start)) << "the logs differ";

    const Stay seated = stay(peer);
    std::vector<Bytes> applied;
    TickNumber tick = seated.first_tick;
    for (const SeatIntent& intent : seated.intents) {
      ASSERT_EQ(intent.replaced, intent.intent.input != input_of(peer, tick)) << "tick " << tick;
      for (const Bytes& command : intent.intent.commands) {
        ASSERT_LE(Reader(command).word(), tick) << "a command came early";
        applied.push_back(command);
      }
      ++tick;
    }
    // Only the commands of the last moments of a stay may have come too late for it.
    ASSERT_LE(applied.size(), peer.commands.size());
    EXPECT_TRUE(std::equal(applied.begin(), applied.end(), peer.commands.begin())) << "the commands differ";
    if (!seated.left && !seated.intents.empty() && applied.size() < peer.commands.size()) {
      EXPECT_GE(Reader(peer.commands[applied.size()]).word() + 120, tick) << "a command was never applied";
    }
  }
}

}  // namespace pawl::net
