// What peers say to each other. docs/protocol.md gives the bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pawl/net/transport.hpp"
#include "wire/pieces.hpp"
#include "wire/version.hpp"

namespace pawl::net {

// Bounds on what is decoded. They keep all arithmetic on ticks and times far from overflow.
inline constexpr std::uint64_t max_number = std::uint64_t{1} << 40;
inline constexpr Duration max_time{std::int64_t{1} << 50};
inline constexpr std::uint32_t max_tick_rate = 1000;
inline constexpr std::size_t max_game_name_bytes = 128;
inline constexpr std::size_t max_receipt_bytes = 64;
inline constexpr std::size_t chunk_bytes = 1024;

/// One host's reign over a match.
enum class Epoch : std::uint32_t {};

/// What must be equal on all peers. Its place in Hello and Refusal is the same in every protocol version.
struct Build {
  std::uint32_t protocol = protocol_version;
  std::uint32_t physics = 0;
  std::string game{};
  std::uint32_t rules = 0;

  friend bool operator==(const Build&, const Build&) = default;
};

struct Hello {
  Build build{};
  std::string name{};
  bool spectate = false;

  friend bool operator==(const Hello&, const Hello&) = default;
};

struct Refusal {
  enum class Reason : std::uint8_t { other_build, no_seat, no_room, over };

  Build build{};
  Reason reason = Reason::other_build;

  friend bool operator==(const Refusal&, const Refusal&) = default;
};

struct Welcome {
  std::optional<Seat> seat{};
  /// Of the snapshot.
  TickNumber tick = 0;
  std::uint32_t tick_rate = 60;
  /// Compressed.
  std::size_t snapshot_bytes = 0;

  friend bool operator==(const Welcome&, const Welcome&) = default;
};

struct Chunk {
  std::uint64_t number = 0;
  Bytes bytes{};

  friend bool operator==(const Chunk&, const Chunk&) = default;
};

template <class Item>
struct Numbered {
  std::uint64_t number = 0;
  Item item{};

  friend bool operator==(const Numbered&, const Numbered&) = default;
};

/// Which numbered items have arrived.
struct Receipt {
  /// All before this one.
  std::uint64_t next = 0;
  /// Bit n stands for item next + 1 + n.
  Bytes later{};

  friend bool operator==(const Receipt&, const Receipt&) = default;
};

/// Measures the round trip without a shared clock.
struct Stamp {
  Time sent{};
  /// The newest `sent` heard from the other side, and how long ago that was.
  std::optional<Time> echo{};
  Duration held{};

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

struct TimedIntent {
  TickNumber tick = 0;
  Intent intent{};

  friend bool operator==(const TimedIntent&, const TimedIntent&) = default;
};

/// From a client, all through the match. Its lists are in rising order of number.
struct Report {
  Stamp stamp{};
  Receipt chunks{};
  Receipt pieces{};
  std::vector<Numbered<TimedIntent>> intents{};
  /// Number 0 is the snapshot's.
  std::vector<Numbered<Hash>> hashes{};

  friend bool operator==(const Report&, const Report&) = default;
};

enum class Phase : std::uint8_t { waiting, running, ended, stopped };

struct Status {
  Phase phase = Phase::waiting;
  std::uint32_t missing_players = 0;
  /// The next to close; once the match is over, its last state.
  TickNumber open_tick = 0;
  /// How long before the open tick's closing time the echoed report arrived.
  Duration margin{};
  /// For how long the host's clock has stood still in all. Margins are comparable once this is taken off.
  Duration slipped{};

  friend bool operator==(const Status&, const Status&) = default;
};

/// From the host, all through the match.
struct Update {
  Stamp stamp{};
  Status status{};
  Receipt intents{};
  Receipt hashes{};
  std::vector<Numbered<SharedPiece>> pieces{};

  friend bool operator==(const Update&, const Update&) = default;
};

/// Repeated until it is answered by another.
struct Goodbye {
  enum class Reason : std::uint8_t { left, ended, stopped, diverged, too_slow, unknown_peer };

  Reason reason = Reason::left;
  /// The last state, or the first that differs.
  TickNumber tick = 0;

  friend bool operator==(const Goodbye&, const Goodbye&) = default;
};

/// The order is part of the format.
using Message = std::variant<Hello, Refusal, Welcome, Chunk, Report, Update, Goodbye>;

struct Envelope {
  Epoch epoch{};
  Message message{};
};

/// A Report or an Update may take several datagrams. Each is a whole message with a part of the lists.
std::vector<Bytes> encode(Epoch epoch, const Message& message);
/// Nothing if the bytes are malformed or beyond a bound.
std::optional<Envelope> decode(ByteView datagram);

}  // namespace pawl::net
