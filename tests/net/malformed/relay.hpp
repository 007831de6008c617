// A whole match in memory, in which one admitted player talks to the host through a relay. The relay has both of
// their keys, so it can replace what either says, beneath the encryption.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pawl/net/faulty_network.hpp"
#include "pawl/net/match.hpp"
#include "secure/secure_transport.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// What every real player sends in these matches.
inline constexpr std::uint8_t honest_input = 7;

/// Takes any input from any seat, and remembers the seats that did anything but send honest_input.
class TallyGame final : public Game {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {"tally", 1}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<TallyGame>(*this); }
  void fields(Fields& field) override { field("odd_seats", odd_seats_); }
  void join(World& /*world*/, Seat /*seat*/) override {}
  void leave(World& /*world*/, Seat /*seat*/) override {}
  void step(World& world, std::span<const SeatIntent> intents) override;
  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat seat, std::uint64_t seed) const override;

  [[nodiscard]] Seats odd_seats() const { return odd_seats_; }

 private:
  std::uint64_t odd_seats_ = 0;
};

/// A ball and a box that fall on the ground.
Simulation tally_yard();

/// A match with all that it has said. Any exception but the two that a match may end with fails the test.
struct Party {
  void poll();

  template <class Event>
  [[nodiscard]] std::vector<Event> all() const {
    std::vector<Event> found;
    for (const Match::Event& event : events) {
      if (const auto* wanted = std::get_if<Event>(&event)) {
        found.push_back(*wanted);
      }
    }
    return found;
  }

  Match match;
  std::vector<Match::Event> events{};
  std::string error{};
};

class Relay {
 public:
  /// What goes on in place of a payload.
  using Filter = std::function<std::vector<Bytes>(const Bytes&)>;

  static constexpr std::uint64_t host_seed = 1;
  static constexpr std::uint64_t honest_seed = 2;
  static constexpr std::uint64_t relayed_seed = 3;

  /// The host has seat 0, and the honest player seat 1. The match starts with those two.
  explicit Relay(TickNumber last_tick, bool relayed_spectates = false);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  void run(Duration duration);
  /// Both have reached the last tick in time, in one state, and each of their seats did only what its player sent.
  void expect_host_and_honest_player_unharmed();

  Filter towards_host;
  Filter towards_player;

 private:
  [[nodiscard]] PeerDef peer(const char* name, std::uint64_t seed, bool spectate = false) const;
  void forward();

  TickNumber last_tick_;
  std::filesystem::path reports_;
  FaultyNetwork network_{1};
  SecureTransport as_host_;
  SecureTransport as_player_;
  PeerId host_link_;
  PeerId player_link_{};

 public:
  Party host;
  Party honest;
  Party relayed;
};

/// A filter that sees only the protocol's messages of one kind, and gives the messages that replace each.
template <class Kind>
Relay::Filter replacing(std::function<std::vector<Message>(Kind)> replace) {
  return [replace = std::move(replace)](const Bytes& payload) {
    const std::optional<Envelope> envelope = decode(payload);
    if (!envelope || !std::holds_alternative<Kind>(envelope->message)) {
      return std::vector<Bytes>{payload};
    }
    std::vector<Bytes> payloads;
    for (const Message& message : replace(std::get<Kind>(envelope->message))) {
      const std::vector<Bytes> encoded = encode(envelope->header, message);
      payloads.insert(payloads.end(), encoded.begin(), encoded.end());
    }
    return payloads;
  };
}

}  // namespace pawl::net
