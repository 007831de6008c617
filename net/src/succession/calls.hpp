// What peers say to each other about who hosts. A Call goes only over a link that its sender dialled, and votes go
// only in Calls, so nobody is elected whom a majority cannot reach.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "succession/electorate.hpp"
#include "succession/terms.hpp"

namespace pawl::net {

/// The first bytes of payloads from here up to twice this are the hand-over's.
inline constexpr std::uint8_t first_succession_kind = 32;

/// Opens every Call and Reply.
struct Stance {
  MatchId match{};
  std::uint64_t run = 0;
  /// On the sender's clock.
  Time sent{};
  /// The highest that the sender has voted in or seen won.
  Term term = 0;
  Edition edition{};
  /// Of that edition; empty if the other side is known to have it.
  std::vector<Voter> voters{};

  friend bool operator==(const Stance&, const Stance&) = default;
};

/// From a follower to its host.
struct Pledge {
  /// Of the newest Reply.
  Time echo{};
  Duration length{};
  /// The sender votes for nobody else until `length` after that Reply arrived.
  bool binding = false;
  /// It has voted for another since the host was elected, so only a new election can make its pledges count.
  bool spent = false;

  friend bool operator==(const Pledge&, const Pledge&) = default;
};

/// To the host all through the match, and to every player while the host is silent.
struct Call {
  Stance stance{};
  /// No pledge binds the sender.
  bool free = false;
  /// Its vote in its term is for the receiver.
  bool votes = false;
  /// It will never vote again.
  bool resigns = false;
  std::optional<LogExtent> log{};
  std::optional<Pledge> pledge{};

  friend bool operator==(const Call&, const Call&) = default;
};

/// From a peer that has won an election, or began the match.
struct Claim {
  Epoch epoch{};
  bool asks_pledge = false;
  bool has_lease = false;
  /// It admits clients. A winner first gets its lease and the longest log.
  bool serves = false;

  friend bool operator==(const Claim&, const Claim&) = default;
};

struct Reply {
  Stance stance{};
  /// Of the Call that it answers. None if it is news.
  std::optional<Time> echo{};
  /// It would host.
  bool willing = false;
  /// Somebody whom it never dialled has reached it.
  bool open = false;
  /// It asks for votes in its term.
  bool stands = false;
  std::optional<Claim> claim{};
  /// The host that it hears, for a caller that has missed an election.
  std::optional<Neighbour> referral{};

  friend bool operator==(const Reply&, const Reply&) = default;
};

/// From a winner to a caller with a longer log.
struct LogRequest {
  LogExtent wanted{};

  friend bool operator==(const LogRequest&, const LogRequest&) = default;
};

/// Equal requests get equal parts, so repeats fill each other's gaps.
struct LogPart {
  LogExtent wanted{};
  std::uint32_t index = 0;
  std::uint32_t count = 1;
  Bytes bytes{};

  friend bool operator==(const LogPart&, const LogPart&) = default;
};

/// That it arrives is all that it says.
struct Probe {
  friend bool operator==(const Probe&, const Probe&) = default;
};

/// The order is part of the format.
using Dispatch = std::variant<Call, Reply, LogRequest, LogPart, Probe>;

/// It fits in one payload.
Bytes encode_dispatch(const Dispatch& dispatch);
/// Nothing if the bytes are malformed or beyond a bound.
std::optional<Dispatch> decode_dispatch(ByteView payload);

}  // namespace pawl::net
