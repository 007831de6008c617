// A Host and its Clients on the faulty network. In place of a simulation, a peer's state is a digest of its ticks.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "pawl/net/faulty_network.hpp"
#include "pawl/sim/random.hpp"
#include "protocol/client.hpp"
#include "protocol/host.hpp"

namespace pawl::net {

using namespace std::chrono_literals;

inline const Build test_build{.physics = 3, .game = "test", .rules = 2};

/// 150 ms there and back before jitter.
inline constexpr Faults bad_link{.delay = 75ms, .jitter = 40ms, .loss_percent = 10, .duplicate_percent = 2};
inline constexpr Faults good_link{.delay = 10ms};
inline constexpr Faults dead_link{.loss_percent = 100};

/// Stops at the first seed that fails, and names it.
void for_seeds(std::uint64_t count, const std::function<void(std::uint64_t)>& test);

struct Peer {
  Client client;
  std::unique_ptr<Transport> transport{};
  Time born{};
  /// Its number, which its inputs and commands carry.
  std::uint8_t mark = 0;

  bool frozen = false;
  /// It goes on talking, but simulates no more than this many ticks a second.
  std::optional<std::uint32_t> speed{};
  /// Each of these states is spoilt, once. Peers with the same `flaw` go wrong in the same way.
  std::vector<TickNumber> corrupt_at{};
  std::uint64_t flaw = 1;
  /// It ignores verdicts.
  bool mute = false;
  /// How much faster its clock runs than the host's.
  int drift_percent = 0;
  /// Every intent is as large as can be.
  bool chatty = false;

  TickNumber tick = 0;
  std::uint64_t digest = 0;
  Time stepped_at{};
  /// The digests of the states that are not yet agreed.
  std::map<TickNumber, std::uint64_t> states{};
  /// Of this scene.
  std::map<TickNumber, Tick> log{};
  std::vector<Welcome::Reason> snapshots{};
  /// By seat.
  std::map<Seat, std::vector<Bytes>> commands{};
  std::vector<Verdict> verdicts{};
  std::vector<Testimony> testimonies{};
  std::vector<Chat> chat{};
  std::size_t bytes_received = 0;

  [[nodiscard]] const PublicKey& key() const { return client.key(); }
  [[nodiscard]] std::optional<Seat> seat() const {
    return client.seats().empty() ? std::nullopt : std::optional(client.seats().front());
  }
  [[nodiscard]] std::optional<Ending::Kind> ending() const {
    return client.ending() ? std::optional(client.ending()->kind) : std::nullopt;
  }
  [[nodiscard]] std::string explanation() const;
};

/// What happened in one seat, as the host's log has it.
struct Stay {
  /// Of the first intent.
  TickNumber first_tick = 0;
  std::vector<SeatIntent> intents{};
  std::vector<SeatChange> changes{};

  [[nodiscard]] std::size_t replaced() const;
  /// How many inputs in a row at the end came from this peer, and on time.
  [[nodiscard]] std::size_t last_played_by(const Peer& peer) const;
};

class Cluster {
 public:
  /// The host's own client spectates unless `host_plays`.
  Cluster(std::uint64_t seed, const Settings& settings, bool host_plays = false);

  /// What `hello` leaves open is filled in. With no key, the peer gets a new one.
  Peer& join(const Faults& faults = {}, Hello hello = {}, std::optional<PublicKey> key = {});
  Peer& watch(const Faults& faults = {}) { return join(faults, {.spectate = true}); }
  void set_faults(const Peer& peer, const Faults& faults) { network.set_faults(peer.transport->port(), faults); }
  /// The host dies. The successor fetches what it lacks from `source`, if any, and all others follow it.
  void hand_over(Peer& successor, const Peer* source = nullptr);
  static SceneDef scene(const Settings& settings);

  void run(Duration duration);
  /// False if it has not happened in that time.
  bool run_until(const std::function<bool()>& condition, Duration limit = 60s);
  void run_to_tick(TickNumber tick);
  /// Until the host and every peer that is not frozen are done.
  bool finish();

  /// Every living peer's log is a part of the host's; inputs are for their tick; commands come in order and at most
  /// once.
  void expect_agreement() const;
  /// All but those of the last moments.
  void expect_every_command_applied(const Peer& peer) const;
  /// It reached the last tick with the host's state.
  void expect_finished(const Peer& peer) const;
  [[nodiscard]] Stay stay(Seat seat) const;
  [[nodiscard]] Stay stay(const Peer& peer) const { return stay(peer.seat().value()); }

  [[nodiscard]] Time now() const { return network.now(); }
  /// On that peer's clock.
  [[nodiscard]] Time now(const Peer& peer) const { return (now() - peer.born) * (100 + peer.drift_percent) / 100; }
  Peer& own() { return *own_; }
  Host& host() { return *host_; }

  FaultyNetwork network;
  std::deque<Peer> peers;
  std::vector<Loss> losses;
  /// When each tick of the first scene was closed.
  std::vector<Time> closed_at;
  /// Incompressible bytes added to each snapshot.
  std::size_t snapshot_padding = 0;
  /// Sees every datagram as it arrives, and may change it.
  std::function<void(Bytes&)> tamper;
  Random random;

 private:
  Peer& add(Hello hello, std::optional<PublicKey> key, bool local);
  void poll_host();
  void poll_peer(Peer& peer);
  void play(Peer& peer);
  void testify(Peer& peer);
  Bytes snapshot_of(const Peer& peer);
  Intent make_intent(Peer& peer, Seat seat, TickNumber tick);
  [[nodiscard]] std::vector<Bytes> applied_commands(const Peer& peer, Seat seat) const;

  Peer* own_ = nullptr;
  std::optional<Host> host_;
};

}  // namespace pawl::net
