#include "net/protocol/cluster.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "net/garbage.hpp"
#include "wire/bytes.hpp"
#include "wire/records.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

constexpr std::uint16_t first_port = 1000;
/// An input or a command is its tick in a word, then its peer's mark.
constexpr std::size_t mark_place = 8;

PeerId id_of(const Peer& peer) { return PeerId{peer.transport->port()}; }

Bytes word_of(std::uint64_t value) {
  Bytes bytes;
  put_word(bytes, value);
  return bytes;
}

Bytes input_of(const Peer& peer, TickNumber tick) {
  Bytes input = word_of(tick);
  input.push_back(peer.mark);
  input.resize(peer.chatty ? max_input_bytes : input.size(), static_cast<std::uint8_t>(peer.mark + tick));
  return input;
}

void confirm(Peer& peer) {
  peer.digest += peer.flaw * std::erase(peer.corrupt_at, peer.tick);
  peer.states[peer.tick] = peer.digest;
  peer.client.confirm(Hash{peer.digest});
}

}  // namespace

void for_seeds(std::uint64_t count, const std::function<void(std::uint64_t)>& test) {
  for (std::uint64_t seed = 1; seed <= count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    test(seed);
  }
}

std::string Peer::explanation() const {
  return client.ending() ? explain(*client.ending(), client.hello().build, {"far", 7}) : "it has not ended";
}

std::size_t Stay::replaced() const {
  return static_cast<std::size_t>(
      std::count_if(intents.begin(), intents.end(), [](const SeatIntent& intent) { return intent.replaced; }));
}

std::size_t Stay::last_played_by(const Peer& peer) const {
  const auto other = std::find_if(intents.rbegin(), intents.rend(), [&](const SeatIntent& intent) {
    return intent.replaced || intent.intent.input.at(mark_place) != peer.mark;
  });
  return static_cast<std::size_t>(other - intents.rbegin());
}

Cluster::Cluster(std::uint64_t seed, const Settings& settings, bool host_plays) : network(seed), random(seed) {
  own_ = &add({.name = "host", .spectate = !host_plays}, {}, true);
  host_.emplace(test_build, own_->key(), scene(settings));
}

SceneDef Cluster::scene(const Settings& settings) {
  return {.settings = settings, .compressed = compress_snapshot(word_of(0))};
}

Peer& Cluster::add(Hello hello, std::optional<PublicKey> key, bool local) {
  const auto mark = static_cast<std::uint8_t>(peers.size());
  hello.build = hello.build == Build{} ? test_build : hello.build;
  hello.name = hello.name.empty() ? "peer " + std::to_string(mark) : hello.name;
  hello.port = static_cast<std::uint16_t>(first_port + mark);
  hello.run = Run{random.next()};
  peers.push_back({.client = Client(key.value_or(PublicKey{{mark, 1}}), hello, local),
                   .transport = network.open(hello.port),
                   .born = now(),
                   .mark = mark});
  return peers.back();
}

Peer& Cluster::join(const Faults& faults, Hello hello, std::optional<PublicKey> key) {
  Peer& peer = add(std::move(hello), key, false);
  set_faults(peer, faults);
  return peer;
}

void Cluster::hand_over(Peer& successor, const Peer* source) {
  while (source != nullptr && successor.client.log().end() < source->client.log().end()) {
    successor.client.append(source->client.log().at(successor.client.log().end()));
  }
  const Epoch epoch{static_cast<std::uint32_t>(host_->epoch()) + 2};
  own_->frozen = true;
  own_->log.clear();
  own_ = &successor;
  set_faults(successor, {});
  host_.emplace(now(successor), epoch, successor.client.inheritance());
  for (Peer& peer : peers) {
    peer.client.follow(now(peer), epoch, &peer == own_);
  }
}

void Cluster::run(Duration duration) {
  run_until([] { return false; }, duration);
}

bool Cluster::run_until(const std::function<bool()>& condition, Duration limit) {
  for (const Time end = now() + limit; now() < end && !condition();) {
    for (Peer& peer : peers) {
      if (!peer.frozen && &peer == own_) {
        poll_host();
      } else if (!peer.frozen && !peer.client.done()) {
        poll_peer(peer);
      }
    }
    network.advance(1ms + Duration(static_cast<Duration::rep>(random.below(4000))));
  }
  return condition();
}

void Cluster::run_to_tick(TickNumber tick) {
  ASSERT_TRUE(run_until([&] { return own_->tick >= tick; }));
}

bool Cluster::finish() {
  return run_until([&] {
    return host_->done() &&
           std::all_of(peers.begin(), peers.end(), [](const Peer& peer) { return peer.frozen || peer.client.done(); });
  });
}

void Cluster::poll_host() {
  const Time time = now(*own_);
  for (Datagram& datagram : own_->transport->receive()) {
    if (tamper) {
      tamper(datagram.bytes);
    }
    const auto port = static_cast<std::uint16_t>(datagram.peer);
    host_->receive(time, {datagram.peer, peers.at(port - first_port).key(), {"10.0.0.1", port}}, datagram.bytes);
  }
  play(*own_);
  for (const Bytes& bytes : own_->client.update(time)) {
    host_->receive(time, {own_peer, own_->key()}, bytes);
  }
  if (host_->wants_snapshot(time)) {
    host_->offer_snapshot(time, own_->tick, snapshot_of(*own_));
  }
  std::vector<Datagram> outgoing;
  for (Datagram& datagram : host_->update(time)) {
    EXPECT_LE(datagram.bytes.size(), max_payload_bytes);
    if (datagram.peer == own_peer) {
      own_->client.receive(time, datagram.bytes);
    } else {
      outgoing.push_back(std::move(datagram));
    }
  }
  own_->transport->send(outgoing);
  closed_at.resize(std::max(closed_at.size(), static_cast<std::size_t>(host_->open_tick())), now());
  for (Loss& loss : host_->take_losses()) {
    losses.push_back(std::move(loss));
  }
}

Bytes Cluster::snapshot_of(const Peer& peer) {
  Bytes snapshot = word_of(peer.digest);
  const Bytes padding = random_bytes(random, snapshot_padding);
  snapshot.insert(snapshot.end(), padding.begin(), padding.end());
  return compress_snapshot(snapshot);
}

void Cluster::poll_peer(Peer& peer) {
  for (Datagram& datagram : peer.transport->receive()) {
    peer.bytes_received += datagram.bytes.size();
    if (tamper) {
      tamper(datagram.bytes);
    }
    peer.client.receive(now(peer), datagram.bytes);
  }
  play(peer);
  std::vector<Datagram> outgoing;
  for (Bytes& bytes : peer.client.update(now(peer))) {
    EXPECT_LE(bytes.size(), max_payload_bytes);
    outgoing.push_back({id_of(*own_), std::move(bytes)});
  }
  peer.transport->send(outgoing);
}

void Cluster::testify(Peer& peer) {
  Client& client = peer.client;
  peer.states.erase(peer.states.begin(), peer.states.lower_bound(client.agreed_tick()));
  for (const Verdict& verdict : client.take_verdicts()) {
    const bool answered = !peer.verdicts.empty() && peer.verdicts.back().tick == verdict.tick;
    if (!answered && !peer.mute) {
      const auto state = peer.states.find(verdict.tick);
      client.testify(verdict.tick, state == peer.states.end() ? Bytes() : word_of(state->second));
    }
    peer.verdicts.push_back(verdict);
  }
  if (client.wants_snapshot() && !peer.mute) {
    client.offer_snapshot(peer.tick, snapshot_of(peer));
  }
  for (Testimony& testimony : client.take_testimonies()) {
    peer.testimonies.push_back(std::move(testimony));
  }
}

void Cluster::play(Peer& peer) {
  Client& client = peer.client;
  testify(peer);
  for (Chat& line : client.take_chat()) {
    peer.chat.push_back(std::move(line));
  }
  if (const std::optional<Bytes> snapshot = client.take_snapshot()) {
    peer.snapshots.push_back(client.welcome()->reason);
    peer.tick = client.welcome()->tick;
    peer.digest = Reader(*snapshot).word();
    // It may have had ticks that the present host does not have.
    peer.log.erase(&peer == own_ ? peer.log.lower_bound(peer.tick) : peer.log.begin(), peer.log.end());
    confirm(peer);
  }
  while (!peer.speed || now() >= peer.stepped_at + TickRate{*peer.speed}.duration_of(1)) {
    std::optional<Tick> tick = client.take_tick();
    if (!tick) {
      break;
    }
    for (const std::uint8_t byte : encode_tick(*tick)) {
      peer.digest = peer.digest * 1'000'003 + byte + 1;
    }
    peer.log[peer.tick++] = std::move(*tick);
    peer.stepped_at = now();
    confirm(peer);
  }
  while (const std::optional<TickNumber> tick = client.wanted_input(now(peer))) {
    std::vector<SeatIntent> intents;
    for (const std::vector<Seat>& seats : {client.seats(), client.bot_seats()}) {
      for (const Seat seat : seats) {
        intents.push_back({seat, make_intent(peer, seat, *tick)});
      }
    }
    client.submit(now(peer), std::move(intents));
  }
}

Intent Cluster::make_intent(Peer& peer, Seat seat, TickNumber tick) {
  Intent intent{.input = input_of(peer, tick)};
  const std::size_t occasional = pick(random, 6) == 0 ? 1 + pick(random, max_commands) : 0;
  std::vector<Bytes>& made = peer.commands[seat];
  for (std::size_t count = peer.chatty ? max_commands : occasional; count > 0; --count) {
    Bytes command = word_of(made.size());
    command.push_back(peer.mark);
    command.resize(intent.input.size());
    intent.commands.push_back(made.emplace_back(std::move(command)));
  }
  return intent;
}

Stay Cluster::stay(Seat seat) const {
  Stay found;
  for (const auto& [number, tick] : own_->log) {
    std::copy_if(tick.changes.begin(), tick.changes.end(), std::back_inserter(found.changes),
                 [&](const SeatChange& change) { return change.seat == seat; });
    found.first_tick = found.intents.empty() ? number : found.first_tick;
    std::copy_if(tick.intents.begin(), tick.intents.end(), std::back_inserter(found.intents),
                 [&](const SeatIntent& intent) { return intent.seat == seat; });
  }
  return found;
}

std::vector<Bytes> Cluster::applied_commands(const Peer& peer, Seat seat) const {
  std::vector<Bytes> applied;
  for (const SeatIntent& intent : stay(seat).intents) {
    std::copy_if(intent.intent.commands.begin(), intent.intent.commands.end(), std::back_inserter(applied),
                 [&](const Bytes& command) { return command.at(mark_place) == peer.mark; });
  }
  return applied;
}

void Cluster::expect_agreement() const {
  for (const auto& [number, tick] : own_->log) {
    for (const SeatIntent& intent : tick.intents) {
      ASSERT_TRUE(intent.replaced || Reader(intent.intent.input).word() == number) << "tick " << number;
    }
  }
  for (const Peer& peer : peers) {
    SCOPED_TRACE(peer.client.hello().name);
    for (const auto& [number, tick] : peer.log) {
      const auto hosts = own_->log.find(number);
      ASSERT_TRUE(peer.frozen || hosts == own_->log.end() || hosts->second == tick) << "tick " << number << " differs";
    }
    for (const auto& [seat, made] : peer.commands) {
      const std::vector<Bytes> applied = applied_commands(peer, seat);
      const auto out_of_order = [](const Bytes& a, const Bytes& b) { return Reader(a).word() >= Reader(b).word(); };
      EXPECT_EQ(std::adjacent_find(applied.begin(), applied.end(), out_of_order), applied.end())
          << "a command came twice or too late";
    }
  }
}

void Cluster::expect_every_command_applied(const Peer& peer) const {
  // A second of them.
  const std::size_t in_flight = peer.chatty ? 60 * max_commands : 60;
  for (const Seat seat : peer.client.seats()) {
    const std::vector<Bytes> applied = applied_commands(peer, seat);
    const std::vector<Bytes>& made = peer.commands.at(seat);
    ASSERT_LE(applied.size(), made.size());
    EXPECT_TRUE(std::equal(applied.begin(), applied.end(), made.begin())) << "a command was skipped";
    EXPECT_GE(applied.size() + in_flight, made.size());
  }
}

void Cluster::expect_finished(const Peer& peer) const {
  SCOPED_TRACE(peer.client.hello().name);
  EXPECT_EQ(peer.ending(), Ending::Kind::last_tick) << peer.explanation();
  EXPECT_EQ(peer.tick, own_->tick);
  EXPECT_EQ(peer.digest, own_->digest);
}

}  // namespace pawl::net
