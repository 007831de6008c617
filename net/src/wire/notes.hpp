// What peers tell each other reliably and in order. Each note is one parcel of a lane.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "wire/roster.hpp"

namespace pawl::net {

inline constexpr std::size_t max_chat_bytes = 256;
/// Compressed.
inline constexpr std::size_t max_testimony_bytes = std::size_t{64} << 20;

/// A roster, as its differences from the one before.
struct RosterChange {
  /// A number is the place of an unchanged entry in the one before.
  std::vector<std::variant<std::size_t, RosterEntry>> peers{};
  /// None if unchanged.
  std::optional<std::vector<PublicKey>> kicked{};
  Seats bot_seats{};
  bool paused = false;

  friend bool operator==(const RosterChange&, const RosterChange&) = default;
};

RosterChange difference(const Roster& before, const Roster& after);
/// Nothing if the change does not fit, or if a key or a seat would be there twice.
std::optional<Roster> changed(const Roster& before, const RosterChange& change);

/// One for each entry of the newest roster.
struct Standings {
  std::vector<Standing> peers{};

  friend bool operator==(const Standings&, const Standings&) = default;
};

/// The host fills in who said it.
struct Chat {
  PublicKey key{};
  std::string name{};
  std::string text{};

  friend bool operator==(const Chat&, const Chat&) = default;
};

struct Wish {
  enum class Kind : std::uint8_t { ready, not_ready, pause, resume };

  Kind kind = Kind::ready;

  friend bool operator==(const Wish&, const Wish&) = default;
};

/// Goes to the odd peer and to the witness, which is the host unless the host was outvoted.
struct Verdict {
  /// The first state that differs.
  TickNumber tick = 0;
  PublicKey odd{};
  PublicKey witness{};
  /// The host and each peer with a seat have one vote.
  std::uint32_t votes_for_witness = 0;
  std::uint32_t votes_against = 0;
  /// No state had a majority, so the host's stands.
  bool tie = false;
  /// Otherwise the odd peer has had its share of repairs, and is sent away.
  bool repair = true;
  /// The odd peer is the host, to be repaired from the witness's newest state.
  bool wants_snapshot = false;

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// Whatever one party to a verdict has to show the other. On the wire it is compressed.
struct Testimony {
  TickNumber tick = 0;
  /// The host fills it in.
  PublicKey from{};
  Bytes bytes{};

  friend bool operator==(const Testimony&, const Testimony&) = default;
};

/// A witness's newest state, for an outvoted host.
struct Donation {
  TickNumber tick = 0;
  Bytes compressed{};

  friend bool operator==(const Donation&, const Donation&) = default;
};

/// The order is part of the format.
using Note = std::variant<RosterChange, Standings, Chat, Wish, Verdict, Testimony, Donation>;

Bytes encode_note(const Note& note);
/// Nothing if the bytes are malformed or beyond a bound.
std::optional<Note> decode_note(ByteView parcel);

}  // namespace pawl::net
