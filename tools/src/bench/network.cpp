#include "bench/network.hpp"

#include <algorithm>
#include <vector>

#include "bench/cases.hpp"
#include "pawl/net/faulty_network.hpp"
#include "pawl/net/match.hpp"

namespace pawl::bench {
namespace {

using namespace std::chrono_literals;

constexpr std::uint16_t host_port = 1;
constexpr std::uint32_t tick_rate = 60;
constexpr net::Duration poll_gap = 4ms;
/// Long enough for the snapshots, rosters and probes of the start to be over.
constexpr TickNumber joining_ticks = 120;

/// Like a person with a mouse: the view turns in every tick, keys change twice a second, and a command comes as often.
class Fidget final : public Bot {
 public:
  explicit Fidget(std::uint64_t seed) : random_(seed) {}

  Intent play(const Simulation& /*simulation*/) override {
    constexpr std::size_t view_bytes = 4;
    for (std::size_t place = 0; place < input_.size(); ++place) {
      if ((place < view_bytes && place % 2 == 0) || random_.below(tick_rate / 2) == 0) {
        input_[place] = static_cast<std::uint8_t>(random_.next());
      }
    }
    return {.input = input_, .commands = std::vector<Bytes>(random_.below(tick_rate / 2) == 0 ? 1 : 0, Bytes{1})};
  }

 private:
  Random random_;
  Bytes input_ = Bytes(7);
};

/// What is sent depends on the intents alone, so rules would only cost time.
class NoRules final : public Game {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {"bandwidth"}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<NoRules>(); }
  void fields(Fields& /*field*/) override {}
  void join(World& /*world*/, Seat /*seat*/) override {}
  void leave(World& /*world*/, Seat /*seat*/) override {}
  void step(World& /*world*/, std::span<const SeatIntent> /*intents*/) override {}
  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t seed) const override {
    return std::make_unique<Fidget>(seed);
  }
};

Simulation spinning_cubes(std::uint32_t bodies) {
  World world({.gravity = {}, .tick_rate = tick_rate, .sleep = false});
  for (std::uint32_t body = 0; body < bodies; ++body) {
    world.add({.position = {3 * static_cast<int>(body), 0, 0}, .velocity = {0, 1, 0}, .angular_velocity = {1, 0, 0}});
  }
  return {std::move(world), NoRules()};
}

class NetworkTrial {
 public:
  NetworkTrial(std::uint32_t players, std::uint32_t bodies) {
    network_.set_faults(host_port, {.delay = 50ms});
    peers_.reserve(players + 1);
    peers_.push_back(
        {Match::host(network_.open(host_port), spinning_cubes(bodies), {.players = players}, {.spectate = true})});
    for (std::uint32_t player = 0; player < players; ++player) {
      peers_.push_back({Match::join(network_.open(port_of(peers_.size())), {"127.0.0.1", host_port}, NoRules(), {}),
                        bot_intents(player)});
    }
  }

  /// Until the host has taken this many more ticks.
  void play(TickNumber ticks) {
    const Simulation* state = peers_.front().match.simulation();
    const TickNumber last = state->tick() + ticks;
    const net::Time deadline = network_.now() + 10s + std::chrono::seconds(ticks / tick_rate);
    for (; state->tick() < last; state = peers_.front().match.simulation()) {
      if (network_.now() > deadline) {
        throw CheckError("the benchmark's match has stalled");
      }
      network_.advance(poll_gap);
      for (Peer& peer : peers_) {
        peer.match.poll(peer.player);
      }
    }
  }

  /// Bytes so far, not yet per second.
  [[nodiscard]] Bandwidth totals() const {
    const auto players = static_cast<double>(peers_.size() - 1);
    Bandwidth totals{.host_up = static_cast<double>(network_.traffic(host_port).bytes_sent)};
    for (std::size_t peer = 1; peer < peers_.size(); ++peer) {
      const net::FaultyNetwork::Traffic traffic = network_.traffic(port_of(peer));
      totals.player_down += static_cast<double>(traffic.bytes_received) / players;
      totals.player_up += static_cast<double>(traffic.bytes_sent) / players;
    }
    return totals;
  }

 private:
  struct Peer {
    Match match;
    IntentSource player{};
  };

  static std::uint16_t port_of(std::size_t peer) { return static_cast<std::uint16_t>(host_port + peer); }

  net::FaultyNetwork network_{1};
  std::vector<Peer> peers_;
};

}  // namespace

Bandwidth measure_bandwidth(std::uint32_t players, std::uint32_t bodies, std::uint32_t ticks) {
  NetworkTrial trial(players, bodies);
  trial.play(joining_ticks);
  const Bandwidth before = trial.totals();
  trial.play(ticks);
  const Bandwidth after = trial.totals();
  const double seconds = static_cast<double>(ticks) / tick_rate;
  return {.player_down = (after.player_down - before.player_down) / seconds,
          .player_up = (after.player_up - before.player_up) / seconds,
          .host_up = (after.host_up - before.host_up) / seconds};
}

Result measure_network(const Setup& setup) {
  Result result;
  for (const std::uint32_t players : {2U, 8U, 64U}) {
    for (const std::uint32_t bodies : {1U, 100U}) {
      const Bandwidth bandwidth = measure_bandwidth(players, bodies, setup.steps.value_or(default_steps));
      result.rows.push_back({{"players", std::uint64_t{players}},
                             {"bodies", std::uint64_t{bodies}},
                             {"player_down", bandwidth.player_down},
                             {"player_up", bandwidth.player_up},
                             {"host_up", bandwidth.host_up}});
    }
  }
  return result;
}

}  // namespace pawl::bench
