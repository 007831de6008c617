#include "protocol/seating.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/tuning.hpp"

namespace pawl::net {
namespace {

std::size_t seats_wanted(const Hello& hello) { return hello.spectate ? 0 : 1 + hello.guests.size(); }

}  // namespace

Seating::Seating(Time now, const PublicKey& host, Roster roster, Seats playing) : roster_(std::move(roster)) {
  std::vector<PublicKey> absent;
  for (RosterEntry& entry : roster_.peers) {
    seated_ |= entry.seats() & playing;
    if (entry.key != host && (entry.hosting || entry.presence == Presence::away)) {
      absent.push_back(entry.key);
    }
    entry.hosting = entry.key == host;
  }
  for (const PublicKey& key : absent) {
    lose(now, key);
  }
}

std::shared_ptr<const Roster> Seating::published() {
  if (!published_) {
    published_ = std::make_shared<const Roster>(roster_);
  }
  return published_;
}

RosterEntry* Seating::edit(const PublicKey& key) {
  const RosterEntry* entry = roster_.find(key);
  if (entry == nullptr) {
    return nullptr;
  }
  published_.reset();
  return &roster_.peers[static_cast<std::size_t>(entry - roster_.peers.data())];
}

std::vector<Seat> Seating::offers(const PublicKey& key, std::uint32_t player_limit) const {
  std::vector<Seat> seats;
  Seats held;
  Seats lapsed;
  for (const RosterEntry& entry : roster_.peers) {
    (entry.presence == Presence::lapsed && entry.key != key ? lapsed : held) |= entry.seats();
    for (const Player& player : entry.players) {
      if (entry.key == key) {
        seats.push_back(player.seat);
      }
    }
  }
  for (const Seats choice : {~held & ~lapsed & unclaimed_, ~held & ~lapsed & ~unclaimed_, lapsed}) {
    for (std::size_t seat = 0; seat < std::min<std::size_t>(player_limit, max_seats); ++seat) {
      if (choice[seat]) {
        seats.push_back(static_cast<Seat>(seat));
      }
    }
  }
  return seats;
}

bool Seating::awaits(const Player& player) const {
  return unclaimed_[index_of(player.seat)] && std::ranges::find(saved_players_, player) != saved_players_.end();
}

std::optional<Refusal::Reason> Seating::objection(const PublicKey& key, const Hello& hello, bool hosting,
                                                  std::uint32_t player_limit) const {
  if (std::find(roster_.kicked.begin(), roster_.kicked.end(), key) != roster_.kicked.end()) {
    return Refusal::Reason::kicked;
  }
  if (offers(key, player_limit).size() < seats_wanted(hello)) {
    return Refusal::Reason::no_seat;
  }
  const auto spectators = std::count_if(roster_.peers.begin(), roster_.peers.end(), [&](const RosterEntry& entry) {
    return entry.players.empty() && !entry.hosting && entry.key != key;
  });
  if (hello.spectate && !hosting && static_cast<std::size_t>(spectators) >= max_spectators) {
    return Refusal::Reason::no_room;
  }
  return std::nullopt;
}

const RosterEntry& Seating::enter(const PublicKey& key, const Address& seen, const Hello& hello, bool hosting,
                                  std::uint32_t player_limit) {
  RosterEntry entry{.key = key,
                    .name = hello.name,
                    .address = {is_numeric_host(seen.host) ? seen.host : "", hello.port},
                    .seen_port = hosting ? hello.port : seen.port,
                    .ready = hello.ready,
                    .hosting = hosting};
  const RosterEntry* known = roster_.find(key);
  std::vector<Seat> seats = offers(key, player_limit);
  for (std::size_t index = 0; index < seats_wanted(hello); ++index) {
    const std::string& name = index == 0 ? hello.name : hello.guests[index - 1];
    // Friends who go on from a saved match each get their own player back.
    const auto namesake = std::ranges::find_if(seats, [&](Seat seat) { return awaits({seat, name}); });
    const Seat seat = known == nullptr && namesake != seats.end() ? *namesake : seats.at(0);
    entry.players.push_back({seat, name});
    std::erase(seats, seat);
  }
  seated_ &= ~(entry.seats() ^ (known != nullptr ? known->seats() : Seats()));

  // A lapsed peer that loses one seat loses its claim to all.
  std::vector<PublicKey> displaced;
  for (const RosterEntry& other : roster_.peers) {
    if (other.key != key && (other.seats() & entry.seats()).any()) {
      displaced.push_back(other.key);
    }
  }
  for (const PublicKey& other : displaced) {
    remove(other);
  }
  away_since_.erase(key);
  published_.reset();
  RosterEntry* place = edit(key);
  return (place != nullptr ? *place : roster_.peers.emplace_back()) = std::move(entry);
}

void Seating::remove(const PublicKey& key) {
  if (const RosterEntry* entry = edit(key)) {
    seated_ &= ~entry->seats();
    away_since_.erase(key);
    roster_.peers.erase(roster_.peers.begin() + (entry - roster_.peers.data()));
  }
}

void Seating::lose(Time now, const PublicKey& key) {
  RosterEntry* entry = edit(key);
  if (entry == nullptr || entry->players.empty()) {
    remove(key);
  } else if (in_game(*entry)) {
    entry->presence = Presence::away;
    away_since_.try_emplace(key, now);
  } else {
    entry->presence = Presence::lapsed;
  }
}

void Seating::kick(const PublicKey& key) {
  if (roster_.kicked.size() >= max_kicked) {
    roster_.kicked.erase(roster_.kicked.begin());
  }
  roster_.kicked.push_back(key);
  published_.reset();
  remove(key);
}

void Seating::expire(Time now) {
  for (auto away = away_since_.begin(); away != away_since_.end();) {
    if (now - away->second >= tuning::seat_hold) {
      edit(away->first)->presence = Presence::lapsed;
      away = away_since_.erase(away);
    } else {
      ++away;
    }
  }
}

void Seating::set_ready(const PublicKey& key, bool ready) {
  if (const RosterEntry* entry = roster_.find(key); entry != nullptr && entry->ready != ready) {
    edit(key)->ready = ready;
  }
}

void Seating::set_paused(bool paused) {
  if (std::exchange(roster_.paused, paused) != paused) {
    published_.reset();
  }
}

void Seating::open_scene(std::vector<Player> saved_players) {
  saved_players_ = std::move(saved_players);
  unclaimed_.reset();
  for (const Player& player : saved_players_) {
    unclaimed_.set(index_of(player.seat));
  }
  seated_.reset();
  roster_.bot_seats.reset();
  roster_.paused = false;
  published_.reset();
}

std::vector<SeatChange> Seating::close(Seats playing, Seats active, bool bots) {
  Seats held;
  std::array<const Player*, max_seats> owners{};
  for (const RosterEntry& entry : roster_.peers) {
    for (const Player& player : entry.players) {
      owners.at(index_of(player.seat)) = &player;
      held[index_of(player.seat)] = entry.presence != Presence::lapsed;
    }
  }
  seated_ |= active & held & unclaimed_;
  const Seats joining = active & held & ~seated_;
  const Seats leaving = playing & (bots ? joining : ~(held & seated_));

  std::vector<SeatChange> changes;
  for (std::size_t index = 0; index < max_seats; ++index) {
    const auto seat = static_cast<Seat>(index);
    if (leaving[index]) {
      changes.push_back({.kind = SeatChange::Kind::left, .seat = seat});
    }
    if (joining[index]) {
      changes.push_back({.kind = SeatChange::Kind::joined, .seat = seat, .name = owners.at(index)->name});
    }
  }
  seated_ = (seated_ & ~leaving) | joining;
  unclaimed_ &= ~(seated_ | leaving);
  const Seats bot_seats = bots ? playing & ~active : Seats();
  if (std::exchange(roster_.bot_seats, bot_seats) != bot_seats) {
    published_.reset();
  }
  return changes;
}

}  // namespace pawl::net
