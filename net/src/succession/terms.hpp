// What the hand-over takes from a match, and what it gives back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pawl/net/key.hpp"
#include "pawl/net/transport.hpp"
#include "pawl/sim/tick.hpp"

namespace pawl::net {

enum class Epoch : std::uint32_t;

/// Drawn by the first host. Successors keep it; a host that carries on without its majority draws another.
enum class MatchId : std::uint64_t {};

/// A member of the match, as the host last told of it.
struct Neighbour {
  PublicKey key{};
  /// Where it listens.
  Address address{};
  /// It holds a seat, so it votes and may be elected.
  bool plays = false;

  friend bool operator==(const Neighbour&, const Neighbour&) = default;
};

/// The ticks from `first` up to, but without, `end`.
struct LogExtent {
  /// Of the host that this history belongs to.
  Epoch epoch{};
  /// Ticks are numbered afresh in each scene.
  std::uint32_t scene = 0;
  TickNumber first = 0;
  TickNumber end = 0;

  [[nodiscard]] bool same_history(const LogExtent& other) const { return epoch == other.epoch && scene == other.scene; }

  friend bool operator==(const LogExtent&, const LogExtent&) = default;
};

/// The newest closed ticks that this peer has received.
class TickLog {
 public:
  virtual ~TickLog() = default;

  /// None while this peer has no state that it could host from.
  [[nodiscard]] virtual std::optional<LogExtent> extent() const = 0;
  [[nodiscard]] virtual Tick at(TickNumber tick) const = 0;
  /// It becomes tick `end`. It is within the limits of a tick.
  virtual void append(Tick tick) = 0;
};

/// The match has another host, or its host has another epoch. A Host of this peer's own must go.
struct Follow {
  PublicKey host{};
  Epoch epoch{};
  Address address{};
  /// The link to it. Only HandOver fills this in.
  PeerId peer{};
};

/// This peer is the host from now on. Its log has been made as long as any that it could reach.
struct TakeOver {
  Epoch epoch{};
};

/// This peer is the host no longer, and looks for the one that is.
struct Deposed {};

/// The host has lost its majority for good, and carries on as a new match with those who still hear it.
struct NewMatch {};

/// No host is left, and none could be elected.
struct GiveUp {
  enum class Reason : std::uint8_t { too_few_players, nobody_reachable, no_state, no_majority };

  Reason reason = Reason::no_majority;
};

/// For the user, with the lost host's address in front.
std::string explain(const GiveUp& failure, const Address& host);

}  // namespace pawl::net
