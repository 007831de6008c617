// What every peer knows of a match besides its ticks. None of it is hashed or recorded.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pawl/net/key.hpp"
#include "pawl/net/transport.hpp"
#include "pawl/sim/tick.hpp"

namespace pawl::net {

/// Besides the host.
inline constexpr std::size_t max_spectators = 64;
inline constexpr std::size_t max_roster_peers = max_seats + max_spectators + 1;
/// Beyond this many, the oldest kick is forgotten.
inline constexpr std::size_t max_kicked = 1024;

using Seats = std::bitset<max_seats>;

constexpr std::size_t index_of(Seat seat) { return static_cast<std::size_t>(seat); }

inline Seats to_seats(const std::vector<Seat>& list) {
  Seats seats;
  for (const Seat seat : list) {
    seats.set(index_of(seat));
  }
  return seats;
}

inline constexpr std::size_t max_numeric_host_bytes = 15;

/// A roster holds no host names, because looking one up would block.
inline bool is_numeric_host(const std::string& host) {
  return host.size() <= max_numeric_host_bytes && host.find_first_not_of("0123456789.") == std::string::npos;
}

/// The same for the whole of a scene, whoever hosts it.
struct Settings {
  std::uint32_t tick_rate = 60;
  /// Start once this many are ready.
  std::uint32_t players = 1;
  /// Seats from this number on are never given out.
  std::uint32_t player_limit = max_seats;
  std::optional<TickNumber> last_tick{};
  /// At the last tick, wait for the next scene.
  bool stay_open = false;
  bool strict = false;
  /// The host's own client plays the seats whose peers have gone.
  bool bots = false;

  friend bool operator==(const Settings&, const Settings&) = default;
};

struct Player {
  Seat seat{};
  std::string name{};

  friend bool operator==(const Player&, const Player&) = default;
};

enum class Presence : std::uint8_t {
  present,
  /// Its link is lost. Its players stay in the game, and nobody else gets their seats.
  away,
  /// Away for too long. Its players have left, and their seats are the last to be given out.
  lapsed,
};

struct RosterEntry {
  PublicKey key{};
  std::string name{};
  /// Its machine as the host sees it, and the port on which it says it listens. The host's own names no machine.
  Address address{};
  /// The port that the host sees, which differs behind a NAT.
  std::uint16_t seen_port = 0;
  /// None for a spectator.
  std::vector<Player> players{};
  Presence presence = Presence::present;
  bool ready = true;
  bool hosting = false;

  [[nodiscard]] Seats seats() const {
    Seats all;
    for (const Player& player : players) {
      all.set(index_of(player.seat));
    }
    return all;
  }

  friend bool operator==(const RosterEntry&, const RosterEntry&) = default;
};

struct Roster {
  /// In order of arrival.
  std::vector<RosterEntry> peers{};
  std::vector<PublicKey> kicked{};
  Seats bot_seats{};
  bool paused = false;

  /// Null if there is none.
  [[nodiscard]] const RosterEntry* find(const PublicKey& key) const {
    const auto found = std::find_if(peers.begin(), peers.end(), [&](const auto& peer) { return peer.key == key; });
    return found == peers.end() ? nullptr : &*found;
  }

  friend bool operator==(const Roster&, const Roster&) = default;
};

/// What holds a peer back. A frozen machine is as silent as a dead link, so it counts as `network` until it wakes.
enum class Lag : std::uint8_t { none, network, cpu };

/// How a peer has fared in the last second.
struct Standing {
  Duration round_trip{};
  /// As it reports them: its time for one tick, and the ticks that it has and has yet to simulate.
  Duration step_time{};
  TickNumber backlog = 0;
  /// Closed ticks that it has not confirmed.
  TickNumber behind = 0;
  std::uint32_t late_percent = 0;
  Lag lag = Lag::none;

  friend bool operator==(const Standing&, const Standing&) = default;
};

}  // namespace pawl::net
