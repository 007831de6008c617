// A Host and its Clients on the faulty network. In place of a simulation, a peer's state is a digest of its ticks.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "pawl/net/faulty_network.hpp"
#include "pawl/sim/random.hpp"
#include "protocol/client.hpp"
#include "protocol/host.hpp"

namespace pawl::net {

inline const Build test_build{.physics = 3, .game = "test", .rules = 2};

struct Peer {
  Client client;
  /// Null for the host's own.
  std::unique_ptr<Transport> transport{};
  Time born{};

  bool frozen = false;
  std::optional<TickNumber> corrupt_at{};
  /// How much faster its clock runs than the host's.
  int drift_percent = 0;
  /// Every intent is as large as can be.
  bool chatty = false;

  std::optional<TickNumber> first_tick{};
  std::uint64_t digest = 0;
  std::vector<Tick> log{};
  std::vector<Bytes> commands{};
  std::size_t bytes_received = 0;

  [[nodiscard]] std::optional<Seat> seat() const { return client.welcome() ? client.welcome()->seat : std::nullopt; }
  [[nodiscard]] TickNumber tick() const { return first_tick.value_or(0) + log.size(); }
  [[nodiscard]] std::optional<Ending::Kind> ending() const {
    return client.ending() ? std::optional(client.ending()->kind) : std::nullopt;
  }
};

/// One stay in a seat, as the host's log has it.
struct Stay {
  TickNumber first_tick = 0;
  std::vector<SeatIntent> intents{};
  bool left = false;

  [[nodiscard]] std::size_t replaced() const;
};

class Cluster {
 public:
  /// The host's own client spectates unless `host_plays`.
  Cluster(std::uint64_t seed, HostDef definition, bool host_plays = false);

  Peer& join(const Faults& faults = {}, bool spectate = false, const Build& build = test_build);
  void set_faults(const Peer& peer, const Faults& faults) { network_.set_faults(peer.transport->port(), faults); }

  void run(Duration duration);
  /// False if it has not happened in that time.
  bool run_until(const std::function<bool()>& condition, Duration limit = std::chrono::seconds(60));
  /// Until the host and every peer that is not frozen are done.
  bool finish();

  /// Every peer's log is a stretch of the host's; inputs are the player's own; commands come once and in order.
  void expect_agreement() const;
  [[nodiscard]] Stay stay(const Peer& peer) const;

  [[nodiscard]] Time now() const { return network_.now(); }
  Peer& own() { return peers.front(); }

  Host host;
  std::deque<Peer> peers;
  std::vector<Loss> losses;
  /// When each tick was closed.
  std::vector<Time> closed_at;
  bool host_frozen = false;
  /// Incompressible bytes added to each snapshot.
  std::size_t snapshot_padding = 0;
  /// Sees every datagram as it arrives, and may change it.
  std::function<void(Bytes&)> tamper;
  Random random;

 private:
  void poll_host();
  void poll_peer(Peer& peer);
  void play(Peer& peer, Time time);
  void offer_snapshot();
  Intent make_intent(Peer& peer, TickNumber tick);

  FaultyNetwork network_;
  std::unique_ptr<Transport> transport_;
};

}  // namespace pawl::net
