// The datagrams between a host and its clients. docs/protocol.md gives the bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "secure/secure_transport.hpp"
#include "wire/pieces.hpp"
#include "wire/roster.hpp"

namespace pawl::net {

// Bounds on what is decoded. They keep all arithmetic on ticks and times far from overflow.
inline constexpr std::uint64_t max_number = std::uint64_t{1} << 40;
inline constexpr Duration max_time{std::int64_t{1} << 50};
inline constexpr std::uint32_t max_tick_rate = 1000;
inline constexpr std::size_t max_game_name_bytes = 128;
/// All the names of one peer together, so that its Hello is one datagram.
inline constexpr std::size_t max_hello_name_bytes = 800;
inline constexpr std::size_t max_receipt_bytes = 64;
inline constexpr std::size_t chunk_bytes = 1024;

/// One host's reign over a match.
enum class Epoch : std::uint32_t {};

/// One life of a Client. It tells a restarted program from its forerunner, which had the same key.
enum class Run : std::uint64_t {};

/// What must be equal on all peers. The secure layer has checked the protocol's version.
struct Build {
  std::uint32_t physics = 0;
  std::string game{};
  std::uint32_t rules = 0;

  friend bool operator==(const Build&, const Build&) = default;
};

/// Where a log ends. It is the start of the log that this epoch's host has for this scene.
struct Position {
  Epoch epoch{};
  std::uint32_t scene = 0;
  TickNumber tick = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

struct Hello {
  Build build{};
  std::string name{};
  /// Further players at this machine.
  std::vector<std::string> guests{};
  bool spectate = false;
  bool ready = true;
  /// Where it listens.
  std::uint16_t port = 0;
  Run run{};
  /// Rises whenever the client starts to ask anew.
  std::uint32_t attempt = 0;
  /// It has a state, and can go on from here without a snapshot.
  std::optional<Position> position{};

  friend bool operator==(const Hello&, const Hello&) = default;
};

struct Refusal {
  enum class Reason : std::uint8_t { other_build, no_seat, no_room, over, kicked, replaced, hosts_key, sent_away };

  Run run{};
  Build build{};
  Reason reason = Reason::other_build;

  friend bool operator==(const Refusal&, const Refusal&) = default;
};

/// Starts a feed: a snapshot, unless the client's own state will do, and every tick from there on.
struct Welcome {
  enum class Reason : std::uint8_t { join, rejoin, repair, next_scene };

  Run run{};
  std::uint32_t attempt = 0;
  Reason reason = Reason::join;
  /// Its own player's, then its guests'.
  std::vector<Seat> seats{};
  std::uint32_t scene = 0;
  Settings settings{};
  /// The state that the feed starts from, and the seats that are taken in it.
  TickNumber tick = 0;
  Seats seated{};
  /// No command of an earlier visit is in this tick or a later one.
  TickNumber open_tick = 0;
  /// Compressed; 0 for none.
  std::size_t snapshot_bytes = 0;

  friend bool operator==(const Welcome&, const Welcome&) = default;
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

/// Each is reliable and in order, and none holds up another.
enum class LaneId : std::uint8_t { notes, evidence, snapshot };

struct Chunk {
  LaneId lane = LaneId::notes;
  std::uint64_t number = 0;
  /// It completes its parcel.
  bool last = true;
  Bytes bytes{};

  friend bool operator==(const Chunk&, const Chunk&) = default;
};

struct ChunkReceipt {
  LaneId lane = LaneId::notes;
  Receipt receipt{};

  friend bool operator==(const ChunkReceipt&, const ChunkReceipt&) = default;
};

/// Measures the round trip without a shared clock.
struct Stamp {
  Time sent{};
  /// The newest `sent` heard from the other side, and how long ago that was.
  std::optional<Time> echo{};
  Duration held{};

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// Some or all of one peer's intents for a tick.
struct TimedPiece {
  TickNumber tick = 0;
  SharedPiece piece{};

  friend bool operator==(const TimedPiece&, const TimedPiece&) = default;
};

/// From a client, all through the match. Its lists are in rising order of number.
struct Report {
  Stamp stamp{};
  Duration step_time{};
  TickNumber backlog = 0;
  Receipt pieces{};
  std::vector<Numbered<TimedPiece>> intents{};
  /// Number 0 is of the feed's first state.
  std::vector<Numbered<Hash>> hashes{};

  friend bool operator==(const Report&, const Report&) = default;
};

/// `between` scenes, peers stay together. A match that has `ended` reached its last tick.
enum class Phase : std::uint8_t { waiting, running, between, ended, stopped };

struct Status {
  Phase phase = Phase::waiting;
  std::uint32_t missing_players = 0;
  /// The next to close; once the scene is over, its last state.
  TickNumber open_tick = 0;
  /// How many of the states up to that one may still be disputed.
  TickNumber unsettled = 0;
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
  enum class Reason : std::uint8_t { left, ended, stopped, diverged, too_slow, kicked };

  Run run{};
  Reason reason = Reason::left;
  /// The last state, or the first that differs.
  TickNumber tick = 0;

  friend bool operator==(const Goodbye&, const Goodbye&) = default;
};

/// The host does not know the visit in the header, so the client should say Hello again.
struct Forgotten {
  friend bool operator==(const Forgotten&, const Forgotten&) = default;
};

/// The order is part of the format. Kinds from 32 on belong to other layers.
using Message = std::variant<Hello, Refusal, Welcome, Chunk, Report, Update, Goodbye, ChunkReceipt, Forgotten>;

/// Says which numbering a message's items and receipts belong to.
struct Header {
  Epoch epoch{};
  /// One conversation with one peer, counted from 1 by the host. Intents, notes and evidence are numbered within it.
  std::uint32_t visit = 0;
  /// Counted within the visit. The snapshot's chunks, ticks and hashes are numbered within it.
  std::uint32_t feed = 0;

  friend auto operator<=>(const Header&, const Header&) = default;
};

struct Envelope {
  Header header{};
  Message message{};
};

/// A Report or an Update may take several datagrams. Each is a whole message with a part of the lists.
std::vector<Bytes> encode(const Header& header, const Message& message);
/// Nothing if the bytes are malformed or beyond a bound.
std::optional<Envelope> decode(ByteView datagram);

}  // namespace pawl::net
