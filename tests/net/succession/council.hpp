// Successions alone on a faulty network: no encryption, clients or game. Peer n listens on port n + 1.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "pawl/net/faulty_network.hpp"
#include "succession/succession.hpp"

namespace pawl::net {

struct VectorLog final : TickLog {
  Epoch epoch{};
  TickNumber first = 0;
  std::vector<Tick> ticks;

  [[nodiscard]] std::optional<LogExtent> extent() const override {
    return LogExtent{.epoch = epoch, .first = first, .end = ticks.size()};
  }
  [[nodiscard]] Tick at(TickNumber tick) const override { return ticks.at(static_cast<std::size_t>(tick)); }
  void append(Tick tick) override { ticks.push_back(std::move(tick)); }
};

class Council {
 public:
  struct Peer {
    bool plays = true;
    bool frozen = false;
    VectorLog log{};
    /// Both are null once it has crashed.
    std::unique_ptr<Transport> transport{};
    std::unique_ptr<Succession> succession{};
    std::map<PublicKey, PeerId> callers{};

    /// Whom its client would talk to; itself if it hosts.
    std::optional<std::size_t> host{};
    std::optional<GiveUp::Reason> gave_up{};
    int new_matches = 0;

    [[nodiscard]] bool alive() const { return succession && !gave_up; }
  };

  /// Peer 0 hosts, and that many players join it and become voters.
  Council(std::uint64_t seed, std::size_t players, const Faults& faults = {});

  std::size_t add(std::size_t host, bool plays = true);
  /// A new run with the same key.
  void start(std::size_t index, std::size_t host);
  void crash(std::size_t index);
  void leave(std::size_t index);
  void block(std::size_t from, std::size_t to) { network.block(port(from), port(to)); }
  /// Both ways, between these and all others.
  void cut_off(const std::vector<std::size_t>& side);

  /// Fails the test if two hosts of one match may ever close ticks at once.
  void run(Duration duration);
  /// Until a peer other than this one may close ticks and all who live follow it. None after 30 s.
  std::optional<Duration> time_to_replace(std::size_t host);
  /// Who may close ticks now.
  [[nodiscard]] std::vector<std::size_t> closers() const;
  [[nodiscard]] bool all_follow(std::size_t host) const;

  static std::uint16_t port(std::size_t index) { return static_cast<std::uint16_t>(index + 1); }

  FaultyNetwork network;
  std::deque<Peer> peers;

 private:
  void poll(std::size_t index);
  void flush(Peer& peer);
  void apply(std::size_t index, const Succession::Change& change);
  void send_roster(std::size_t index);

  Faults faults_;
  std::uint64_t runs_ = 0;
};

}  // namespace pawl::net
