#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "wire/messages.hpp"

namespace pawl::net {

/// The host's roster: which key has which seats, and what that means for the players in the game.
class Seating {
 public:
  Seating() = default;
  /// A successor's. The old host is away from now on. `playing` are the seats that are taken in the game.
  Seating(Time now, const PublicKey& host, Roster roster, Seats playing);

  [[nodiscard]] const Roster& roster() const { return roster_; }
  /// The same pointer for as long as nothing changes.
  std::shared_ptr<const Roster> published();
  /// Some player of this peer is in the game.
  [[nodiscard]] bool in_game(const RosterEntry& entry) const { return (entry.seats() & seated_).any(); }

  [[nodiscard]] std::optional<Refusal::Reason> objection(const PublicKey& key, const Hello& hello, bool hosting,
                                                         std::uint32_t player_limit) const;
  /// If there is no objection. A key that has been here gets its seats back.
  const RosterEntry& enter(const PublicKey& key, const Address& seen, const Hello& hello, bool hosting,
                           std::uint32_t player_limit);
  /// Its seats are free at once.
  void remove(const PublicKey& key);
  /// Its seats are kept.
  void lose(Time now, const PublicKey& key);
  void kick(const PublicKey& key);
  /// Call it regularly.
  void expire(Time now);

  void set_ready(const PublicKey& key, bool ready);
  void set_paused(bool paused);

  /// Nobody is in the new game yet, but for the players in its first state, whom peers take over as they are.
  void open_scene(std::vector<Player> saved_players);
  /// Seats in which the game still has the player of its first state.
  [[nodiscard]] Seats unclaimed() const { return unclaimed_; }
  /// Who joins and leaves the game in a tick, if these seats are taken in it and their owners play the `active` ones.
  std::vector<SeatChange> close(Seats playing, Seats active, bool bots);

 private:
  RosterEntry* edit(const PublicKey& key);
  /// Those that this key may have, best first.
  [[nodiscard]] std::vector<Seat> offers(const PublicKey& key, std::uint32_t player_limit) const;
  [[nodiscard]] bool awaits(const Player& player) const;

  Roster roster_;
  std::shared_ptr<const Roster> published_;
  /// Seats in which the game has the player that the roster names.
  Seats seated_;
  std::vector<Player> saved_players_;
  Seats unclaimed_;
  std::map<PublicKey, Time> away_since_;
};

}  // namespace pawl::net
